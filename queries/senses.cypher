// Senses: activation spreads from the senses that a text's words have there, as in personalised PageRank.
// $phrases is a list of phrases, each a list of [sense id, weight]. A sense's weight takes two kinds of short walk,
// and is divided among the edges at each step. One follows two of WordNet's links, or three to reach a parent's
// sisters. The other leads to a word that names or defines the sense, to that word's $size nearest, and then to
// their senses. Python ranks the most active senses by their cosine with the whole text.
UNWIND $phrases AS phrase
CALL (phrase) {
  UNWIND phrase AS seed
  MATCH (sense:Sense {id: seed[0]})
  CALL (sense) {
    MATCH (sense) ((step)-[:!SENSE&!ANTONYM&!USAGE]-()){0,2} (member)
    RETURN member, reduce(share = 1.0, node IN step | share / COUNT { (node)--() }) AS share
    UNION ALL
    MATCH (sense)-[:HYPERNYM]->(parent)-[:HYPERNYM]->(grandparent)<-[:HYPERNYM]-(member)
    RETURN member, 1.0 / COUNT { (sense)--() } / COUNT { (parent)--() } / COUNT { (grandparent)--() } AS share
    UNION ALL
    WITH sense.words + split(coalesce(sense.definition, ''), ' ') AS names
    UNWIND names AS name
    MATCH (word:Word {name: name} WHERE word.stop IS NULL)
    MATCH (word)-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= $size]->{0,1}(:Word)-[use:SENSE]->(member)
    RETURN member, use.weight / size(names) / $size AS share
  }
  WITH member, sum(seed[1] * share) AS activation
  ORDER BY activation DESC, member.id LIMIT 20 * $size
  RETURN collect(member.id) AS ids, collect(member.words) AS names
}
RETURN collect(ids) AS senses, collect(names) AS words
