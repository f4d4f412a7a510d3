// What describes the senses with these $ids, in order.
UNWIND $ids AS id
MATCH (sense:Sense {id: id})
RETURN collect(sense {
  .id, .name, words: coalesce(sense.words, [sense.name]), keys: coalesce(sense.keys, []), pos: coalesce(sense.pos, ''),
  category: coalesce(sense.category, ''), definition: coalesce(sense.definition, '')
}) AS senses
