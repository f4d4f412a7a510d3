// Head edge (Eq. 3.3) on a layer of vectors: the head's $size nearest words, and each of a modifier's $size nearest
// that is at least as close to the head as that modifier is. The head is a phrase's last word.
UNWIND $phrases AS phrase
CALL (phrase) {
  MATCH (head:Word {name: phrase[-1]})
  WITH head, head.LAYER AS vector
  UNWIND phrase AS name
  MATCH (word:Word {name: name})
  WITH *, vector.similarity.cosine(word.LAYER, vector) AS link
  MATCH (word)-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= $size]->(member)
  WITH * WHERE word = head OR vector.similarity.cosine(member.LAYER, vector) >= link
  RETURN collect(DISTINCT member.name) AS members
}
RETURN collect(members) AS activations
