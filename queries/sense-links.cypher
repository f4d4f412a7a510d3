// For each of $pairs, two lists of sense ids: the short chains of links from a sense of the first to one of the second.
// Each is [its senses' ids, their first words, its types, whether each link points forwards].
UNWIND $pairs AS pair
CALL (pair) {
  MATCH (first:Sense WHERE first.id IN pair[0]), (second:Sense WHERE second.id IN pair[1])
  CALL (first, second) {
    MATCH path = allShortestPaths((first)-[:HYPERNYM|INSTANCE_OF|SIMILAR_TO|VERB_GROUP|SEE_ALSO|DERIVATION|PERTAINYM
      |PART_OF|MEMBER_OF|SUBSTANCE_OF|ENTAILS|CAUSES|ATTRIBUTE|TOPIC|ANTONYM*0..3]-(second))
    RETURN path
    UNION
    MATCH (first)-[:HYPERNYM|INSTANCE_OF*0..7]->(top)
    WITH first, second, collect(DISTINCT top) AS above
    MATCH (second)-[:HYPERNYM|INSTANCE_OF*0..7]->(top WHERE top IN above)
    WITH DISTINCT first, second, top
    MATCH path = (first)-[:HYPERNYM|INSTANCE_OF*0..7]->(top)<-[:HYPERNYM|INSTANCE_OF*0..7]-(second)
    WHERE length(path) <= 7
    RETURN path
  }
  WITH nodes(path) AS senses, relationships(path) AS links
  RETURN collect([
    [sense IN senses | sense.id], [sense IN senses | sense.words[0]], [link IN links | type(link)],
    [at IN range(0, size(links) - 1) | startNode(links[at]) = senses[at]]
  ]) AS found
}
RETURN collect(found) AS chains
