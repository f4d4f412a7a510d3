// Each word that a pattern of one of $kinds leads from, with the kind, the other word and the count of each.
MATCH (word:Word WHERE EXISTS { (word)-[:PATTERN]->() })
RETURN word.name AS word, [(word)-[edge:PATTERN WHERE edge.kind IN $kinds]->(other:Word)
  | [edge.kind, other.name, coalesce(edge.count, 1)]] AS edges
