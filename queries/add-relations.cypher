// Run once, by a build. Each entry of $broader and of $opposite is [id, id, weight, source].
CALL () {
  UNWIND $broader AS pair
  MATCH (narrow:Word {id: pair[0]}), (broad:Word {id: pair[1]})
  CREATE (narrow)-[:BROADER {weight: pair[2], source: pair[3]}]->(broad)
}
CALL () {
  UNWIND $opposite AS pair
  MATCH (first:Word {id: pair[0]}), (second:Word {id: pair[1]})
  CREATE (first)-[:OPPOSITE {weight: pair[2], source: pair[3]}]->(second),
    (second)-[:OPPOSITE {weight: pair[2], source: pair[3]}]->(first)
}
