// Fixed intersection (Eq. 3.1): the words that are among the $size nearest of every word in the phrase.
// $phrases is a list of phrases, each a list of distinct words.
UNWIND $phrases AS phrase
CALL (phrase) {
  UNWIND phrase AS name
  MATCH (:Word {name: name})-[edge:ASSOCIATION|ASSOCIATION_FAR]->(member)
  WHERE edge.rank <= $size
  WITH member, count(*) AS lists
  WHERE lists = size(phrase)
  RETURN collect(member.name) AS members
}
RETURN collect(members) AS activations
