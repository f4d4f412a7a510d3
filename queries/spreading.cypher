// Spreading: each word of a phrase starts with 100. For two steps, every word keeps half of what it has and shares
// the rest among its edges; a word with no edges keeps all. The members are the $size others with the greatest
// geometric mean of what they have from each of the phrase's words.
// A given edge's share follows its weight. In any other layer the first 20 edges have a share, which falls with
// rank, rises with the frequency of the word that is reached, and is cut to a tenth if the two words begin alike.
UNWIND $phrases AS phrase
CALL (phrase) {
  WITH [name IN phrase WHERE EXISTS { (:Word {name: name})-[:ASSOCIATION|ASSOCIATION_FAR]->() }] AS cues
  UNWIND cues AS cue
  MATCH (start:Word {name: cue})
  MATCH (start)-[hop:ASSOCIATION|ASSOCIATION_FAR WHERE hop.rank <= 20 OR type(hop) =~ '(RESPONSE|EDGES).*']->{0,1}(word)
  MATCH (word)-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= 20 OR type(edge) =~ '(RESPONSE|EDGES).*']->(next)
  WITH cues, cue, start, word, next, CASE
    WHEN type(edge) =~ '(RESPONSE|EDGES).*' THEN edge.weight
    ELSE CASE WHEN next.frequency < 1e-6 THEN 1e-6 WHEN next.frequency > 1e-4 THEN 1e-4 ELSE next.frequency END
         * CASE WHEN left(word.name, 4) = left(next.name, 4) THEN 0.1 ELSE 1.0 END / edge.rank
  END AS strength
  WITH cues, cue, start, word, collect({word: next, strength: strength}) AS edges, sum(strength) AS total
  WITH cues, cue, start, collect({word: word, shares: [edge IN edges | [edge.word, edge.strength / total]]}) AS sources
  UNWIND [source IN sources WHERE source.word = start][0].shares AS first
  WITH cues, cue, first, [source IN sources WHERE source.word = first[0]][0].shares AS onward
  // The cue sends 50 and then 25. A neighbour keeps 25 of that 50 and passes on 25, if it has edges.
  UNWIND [[first[0], first[1] * CASE WHEN onward IS NULL THEN 75 ELSE 50 END]]
         + [second IN coalesce(onward, []) | [second[0], 25 * first[1] * second[1]]] AS arrival
  WITH cues, cue, arrival[0].name AS member, sum(arrival[1]) AS activation
  WHERE NOT member IN phrase
  WITH member, sum(log(1 + activation / 0.01) / size(cues)) AS mean
  WITH member, 0.01 * (exp(mean) - 1) AS weight
  ORDER BY round(weight, 9) DESC, member LIMIT $size
  RETURN collect(member) AS members, collect(weight) AS weights
}
RETURN collect(members) AS activations, collect(weights) AS weights
