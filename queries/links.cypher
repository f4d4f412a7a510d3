// Every edge of rank $size or less that leaves or reaches one of $words, for the search for strongest chains.
UNWIND $words AS name
MATCH (word:Word {name: name})-[edge:ASSOCIATION|ASSOCIATION_FAR]-(other:Word)
WHERE edge.rank <= $size
RETURN collect(name) AS words, collect(other.name) AS others, collect(edge.weight) AS weights
