// The properties of the senses with these $ids, in order.
UNWIND $ids AS id
MATCH (sense:Sense {id: id})
RETURN collect(properties(sense)) AS senses
