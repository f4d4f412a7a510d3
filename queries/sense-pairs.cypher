// The two ends of every link between senses that has these types.
MATCH (first:Sense)-[:ASSOCIATION|ASSOCIATION_FAR]->(second:Sense)
RETURN collect(first.id) AS firsts, collect(second.id) AS seconds
