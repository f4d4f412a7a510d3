// The senses of the words that a language's wordnet lacks, and what placed each.
MATCH (sense:Sense WHERE sense.placed_by IS NOT NULL)
RETURN collect(sense.id) AS ids, collect(sense.placed_by) AS told
