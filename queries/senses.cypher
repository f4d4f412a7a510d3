// Senses: activation grows from each word's senses, as the rest of the text has weighted them.
// $phrases is a list of phrases, each a list of [sense id, weight]. A sense passes its weight to itself, to the
// senses that it is linked to, to its sisters and cousins, to the senses of its words' $size nearest words, and to those of the
// rarer words in its definition and of their nearest.
// Python then ranks the most active senses by their cosine with the whole text.
UNWIND $phrases AS phrase
CALL (phrase) {
  UNWIND phrase AS chosen
  MATCH (sense:Sense {id: chosen[0]})
  CALL (sense) {
    RETURN sense AS member, 1.0 AS strength
    UNION ALL
    MATCH (sense)-[:HYPERNYM|SIMILAR_TO|VERB_GROUP|SEE_ALSO|DERIVATION|PERTAINYM|PART_OF|MEMBER_OF|SUBSTANCE_OF
                   |ENTAILS|CAUSES|ATTRIBUTE|TOPIC|INSTANCE_OF]-(member)
    RETURN member, 0.6 AS strength
    UNION ALL
    MATCH (sense)-[:HYPERNYM|SIMILAR_TO|INSTANCE_OF]->()<-[:HYPERNYM|SIMILAR_TO|INSTANCE_OF]-(member)
    RETURN member, 0.2 AS strength
    UNION ALL
    MATCH (sense)<-[own:SENSE]-(:Word)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(:Word)-[other:SENSE]->(member)
    WHERE edge.rank <= $size
    RETURN member, sqrt(own.weight * other.weight) * edge.weight AS strength
    UNION ALL
    MATCH (sense)-[:HYPERNYM|SIMILAR_TO|VERB_GROUP*2]-(member)
    RETURN member, 0.05 AS strength
    UNION ALL
    MATCH (sense)-[:HYPERNYM*2]->()<-[:HYPERNYM*1..2]-(member)
    RETURN member, 0.02 AS strength ORDER BY member.id LIMIT 5 * $size
    UNION ALL
    UNWIND split(sense.definition, ' ') AS name
    MATCH (word:Word {name: name} WHERE word.frequency < 0.0003)
    MATCH (word)-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= $size / 2]->{0,1}(:Word)-[other:SENSE]->(member)
    RETURN member, 0.3 * other.weight AS strength
  }
  WITH member, sum(chosen[1] * strength) AS activation
  ORDER BY activation DESC, member.id LIMIT 30 * $size
  RETURN collect(member.id) AS ids, collect(member.words) AS names, collect(activation) AS weights
}
RETURN collect(ids) AS senses, collect(names) AS words, collect(weights) AS activations
