// The $size nearest words of each of $words, nearest first, with their weights.
UNWIND $words AS name
CALL (name) {
  MATCH (:Word {name: name})-[edge:ASSOCIATION|ASSOCIATION_FAR]->(near)
  WHERE edge.rank <= $size
  WITH edge, near ORDER BY edge.rank
  RETURN collect(near.name) AS names, collect(edge.weight) AS weights
}
RETURN collect(names) AS neighbours, collect(weights) AS weights
