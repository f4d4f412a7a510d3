// The $size nearest words of each of $words, nearest first, with their weights. A $size of null takes them all.
UNWIND $words AS name
CALL (name) {
  MATCH (:Word {name: name})-[edge:ASSOCIATION|ASSOCIATION_FAR]->(near:Word)
  WHERE $size IS NULL OR edge.rank <= $size
  WITH edge, near ORDER BY edge.rank
  RETURN collect(near.name) AS names, collect(coalesce(edge.weight, 0)) AS weights
}
RETURN collect(names) AS neighbours, collect(weights) AS weights
