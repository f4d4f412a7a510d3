// A word's stored antonyms, hypernyms and hyponyms, each as [relation, word, probability].
MATCH (word:Word {name: $word})
CALL (word) {
  MATCH (word)-[edge:OPPOSITE]->(other) RETURN 'antonym' AS relation, other, edge
  UNION ALL
  MATCH (word)-[edge:BROADER]->(other) RETURN 'hypernym' AS relation, other, edge
  UNION ALL
  MATCH (word)<-[edge:BROADER]-(other) RETURN 'hyponym' AS relation, other, edge
}
WITH relation, other, edge ORDER BY relation, edge.weight DESC, other.name
RETURN collect([relation, other.name, edge.weight]) AS relations
