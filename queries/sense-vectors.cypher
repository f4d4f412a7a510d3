// The vectors of the senses with these $ids, in order. A sense that has none gets an empty list.
UNWIND $ids AS id
OPTIONAL MATCH (sense:Sense {id: id})
RETURN collect(coalesce(sense.vector, [])) AS vectors
