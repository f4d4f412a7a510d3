// For each of the senses with these $ids, in order: its definition, and the type and the other end of each of its links.
// A type ends in > if the link leaves the sense, and in < if it arrives.
UNWIND $ids AS id
MATCH (sense:Sense {id: id})
CALL (sense) {
  MATCH (sense)-[link:HYPERNYM|INSTANCE_OF|PART_OF|MEMBER_OF|SUBSTANCE_OF|ANTONYM|SIMILAR_TO|VERB_GROUP|SEE_ALSO
    |DERIVATION|PERTAINYM|ATTRIBUTE|ENTAILS|CAUSES|RELATED_TO]-(other:Sense)
  WITH other, type(link) + CASE WHEN startNode(link) = sense THEN '>' ELSE '<' END AS type
  WHERE NOT type IN ['ANTONYM<', 'SIMILAR_TO<', 'VERB_GROUP<', 'DERIVATION<']  // These are stored both ways.
  ORDER BY other.id, type
  RETURN collect(type) AS types, collect(other.id) AS others
}
RETURN collect([coalesce(sense.definition, ''), types, others]) AS senses
