// A word's stored antonyms, hypernyms and hyponyms, each as [relation, word, probability]: those that the build
// made, and those that a user has added, which have no source.
MATCH (word:Word {name: $word})
CALL (word) {
  MATCH (word)-[edge:OPPOSITE]->(other) RETURN 'antonym' AS relation, other, edge
  UNION ALL
  MATCH (word)-[edge:BROADER]->(other) RETURN 'hypernym' AS relation, other, edge
  UNION ALL
  MATCH (word)<-[edge:BROADER]-(other) RETURN 'hyponym' AS relation, other, edge
}
WITH relation, other, edge ORDER BY relation, edge.weight DESC, other.name
WITH edge, [relation, other.name, coalesce(edge.weight, 1.0)] AS row
RETURN collect(CASE WHEN edge.source IS NOT NULL THEN row END) AS built, collect(CASE WHEN edge.source IS NULL THEN row END) AS added
