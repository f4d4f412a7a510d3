// Head edge (Eq. 3.3): the head's $size nearest words, and each of a modifier's $size nearest
// that is at least as close to the head as that modifier is. The head is a phrase's last word.
// Where the head's edges reach neither a modifier nor its candidate, edges cannot decide:
// the two come back in `undecided`, as [modifier, candidate], for exact similarity to settle.
UNWIND $phrases AS phrase
CALL (phrase) {
  OPTIONAL MATCH (head:Word {name: phrase[-1]})
  CALL (head) {
    MATCH (head)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(near)
    RETURN collect(CASE WHEN edge.rank <= $size THEN near.name END) AS nearest,
           collect(near) AS reached, collect(edge.weight) AS weights, min(edge.weight) AS weakest
  }
  CALL (phrase, head, reached, weights, weakest) {
    UNWIND phrase[..-1] AS name
    MATCH (modifier:Word {name: name})
    WITH *, [at IN range(0, size(reached) - 1) WHERE reached[at] = modifier | weights[at]][0] AS link
    WITH *, [at IN range(0, size(reached) - 1) WHERE link IS NULL OR weights[at] >= link | reached[at]] AS within
    MATCH (modifier)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(candidate)
    WHERE edge.rank <= $size
    WITH name, candidate, CASE
      WHEN candidate = head OR candidate IN within THEN true
      // Beyond the head's last edge, a candidate can at most tie with that edge.
      WHEN link IS NULL OR link = weakest THEN null
      ELSE false
    END AS admitted
    RETURN collect(DISTINCT CASE WHEN admitted THEN candidate.name END) AS added,
           collect(CASE WHEN admitted IS NULL THEN [name, candidate.name] END) AS open
  }
  RETURN nearest + [name IN added WHERE NOT name IN nearest] AS members, open
}
RETURN collect(members) AS activations, collect(open) AS undecided
