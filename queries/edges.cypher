// The edges of rank $size or less that leave the words whose ids run from $first to just before $last.
MATCH (word:Word WHERE $first <= word.id < $last)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(other)
WHERE edge.rank <= $size
WITH word, edge, other ORDER BY word.id, edge.rank
RETURN collect(word.id) AS words, collect(other.id) AS others, collect(edge.weight) AS weights
