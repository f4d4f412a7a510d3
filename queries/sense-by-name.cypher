// The id of the sense with this $name, if there is one.
RETURN COLLECT { MATCH (sense:Sense {name: $name}) RETURN sense.id } AS ids
