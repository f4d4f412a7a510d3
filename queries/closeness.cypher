// Weigh each member by S(i, x) (Eq. 3.2): its cosine with each of the phrase's words, by that word's share in $shares.
UNWIND range(0, size($phrases) - 1) AS at
CALL (*) {
  WITH COLLECT { UNWIND $phrases[at] AS name MATCH (word:Word {name: name}) RETURN word.LAYER } AS vectors
  UNWIND activations[at] AS name
  MATCH (member:Word {name: name})
  WITH name, vectors, member.LAYER AS vector
  WITH name, reduce(sum = 0.0, word IN range(0, size(vectors) - 1) |
    sum + $shares[at][word] * (2 * vector.similarity.cosine(vectors[word], vector) - 1)) AS weight
  WHERE weight IS NOT NULL
  WITH name, round(weight, 6) AS weight ORDER BY weight DESC, name LIMIT $size
  RETURN collect(name) AS members, collect(weight) AS closeness
}
RETURN collect(members) AS activations, collect(closeness) AS weights
