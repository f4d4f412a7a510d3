// The two ends of every link between senses that has one of these $types.
MATCH (first:Sense)-[link:HYPERNYM|INSTANCE_OF|ANTONYM WHERE type(link) IN $types]->(second)
RETURN collect(first.id) AS firsts, collect(second.id) AS seconds
