// The senses under the senses with these $ids, and of those the $most that common words most probably have.
MATCH (root:Sense WHERE root.id IN $ids)<-[:HYPERNYM|INSTANCE_OF*0..]-(member:Sense)
WITH DISTINCT member
OPTIONAL MATCH (word:Word WHERE NOT coalesce(word.stop, false))-[use:SENSE WHERE use.weight >= $least]->(member)
WITH member, coalesce(max(word.frequency * use.weight), -1) AS familiarity
ORDER BY familiarity DESC, member.id
RETURN collect(member.id) AS members, collect(CASE WHEN familiarity >= 0 THEN member.id END)[..$most] AS typical
