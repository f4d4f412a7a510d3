// Replace the edges that `link` made from a $property of a user's nodes.
// Each of $rows has a node's ID, its pairs of a sense's id and a weight, and its pairs of a word and a weight.
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
CALL (node) {
  MATCH (node)-[old:MENTIONS {property: $property}]->(:Sense|Word) DELETE old
}
CALL (node, row) {
  UNWIND row[1] AS pair MATCH (sense:Sense {id: pair[0]})
  CREATE (node)-[:MENTIONS {weight: pair[1], property: $property}]->(sense)
}
CALL (node, row) {
  UNWIND row[2] AS pair MATCH (word:Word {name: pair[0]})
  CREATE (node)-[:MENTIONS {weight: pair[1], property: $property}]->(word)
}
