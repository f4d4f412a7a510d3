// Variable intersection: grow every word's list until the lists share at least $size words.
// A shared word's depth is its worst rank. Words as deep as the last one needed are kept too.
// If the stored lists run out first, the result is short.
UNWIND $phrases AS phrase
CALL (phrase) {
  UNWIND phrase AS name
  MATCH (:Word {name: name})-[edge:ASSOCIATION|ASSOCIATION_FAR]->(member)
  WITH member, collect(edge) AS edges
  WHERE size(edges) = size(phrase)
  UNWIND edges AS edge
  WITH member, max(edge.rank) AS depth
  ORDER BY depth
  WITH collect(member) AS shared, collect(depth) AS depths
  WITH shared, depths, depths[..$size][-1] AS deepest
  RETURN [place IN range(0, size(shared) - 1) WHERE depths[place] <= deepest | shared[place].name] AS members
}
RETURN collect(members) AS activations
