// The candidate terms: each one's name, its uses, its uses as a whole noun phrase, and the numbers of two examples.
MATCH (term:Term WHERE term.name IS NOT NULL AND term.count IS NOT NULL)
WITH term ORDER BY term.id, term.name
RETURN collect(term.name) AS names, collect(term.count) AS counts,
  collect(coalesce(term.count_alone, term.count)) AS alone, collect(coalesce(term.examples, [-1, -1])) AS examples
