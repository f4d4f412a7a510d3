// Projection: the centres of the domains that hold every word of the phrase.
// A domain is a word, its centre, with that word's $size nearest. Python embeds each and picks one.
UNWIND $phrases AS phrase
CALL (phrase) {
  UNWIND phrase AS name
  MATCH (word:Word {name: name})
  UNWIND [word] + [(centre WHERE centre <> word)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(word) WHERE edge.rank <= $size | centre] AS centre
  WITH centre, count(*) AS held
  WHERE held = size(phrase)
  RETURN collect(centre.name) AS found
}
RETURN collect(found) AS centres
