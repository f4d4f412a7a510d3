// Only Python has this layer's exact S. A member has a weight here if each of the words has an edge to it.
// The members are in the order of the sums of the edges that they do have.
CALL (words, activations) {
  UNWIND activations[0] AS member
  WITH DISTINCT member, [name IN words | CASE name WHEN member THEN 1.0
    ELSE COLLECT { MATCH (:Word {name: name})-[edge:ASSOCIATION|ASSOCIATION_FAR]->(:Word {name: member}) RETURN edge.weight }[0] END] AS edges
  WITH member, reduce(sum = 0.0, weight IN edges | sum + weight) / size(edges) AS weight,
    reduce(sum = 0.0, weight IN edges | sum + coalesce(weight, 0)) AS known
  ORDER BY round(known, 6) DESC, member
  WITH collect([member, weight]) AS ranked
  RETURN [[row IN ranked | row[0]]] AS members, [[row IN ranked | row[1]]] AS weights
}
WITH *, members AS activations
