// The labels of the senses from $first on, which are an ontology's; the words; and the corpus's terms of several words.
RETURN COLLECT { MATCH (sense:Sense WHERE sense.id >= $first AND sense.pos IS NOT NULL) RETURN sense.words[0] ORDER BY sense.id }
  + COLLECT { MATCH (word:Word) RETURN word.name ORDER BY word.id }
  + COLLECT { MATCH (term:Term WHERE term.name CONTAINS ' ') RETURN term.name ORDER BY term.count DESC, term.name }
