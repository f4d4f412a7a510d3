// List the senses of each content word, and of the whole text if it is a phrase such as "ice cream".
WITH *, [token IN split(toLower(text), [' ', ',', '.', ';', ':', '!', '?', '"', '(', ')']) WHERE token <> ''] AS tokens
WITH *, COLLECT {
  UNWIND range(0, size(tokens)) AS at
  WITH at, coalesce(tokens[at], toLower(text)) AS name
  OPTIONAL MATCH (form:Word|Form {name: name})
  WITH * WHERE form.stop IS NULL AND (at < size(tokens) OR at > 1 AND form IS NOT NULL)
  OPTIONAL MATCH (form)-[:FORM_OF]->{0,2}(word:Word)
  RETURN {at: at, name: name, word: word, senses: COLLECT {
    MATCH (form)-[base:BASE_FORM]->{0,1}()-[use:SENSE]->(sense) WHERE coalesce(base[0].pos = sense.pos, true)
    RETURN {node: sense, vector: sense.vector, prior: use.weight * 0.5 ^ size(base)}}}
} AS words
// Weigh a sense by its prior, and by its mean cosine with the other words' senses. Neo4j gives (1 + cosine) / 2.
WITH *, [word IN words WHERE word.senses = [] | word.name] AS unknown, COLLECT {
  UNWIND words AS word
  UNWIND [sense IN word.senses WHERE sense.vector IS NOT NULL] AS sense
  WITH word, sense, sense.prior * exp(coalesce(COLLECT {
    UNWIND [other IN words WHERE other.at <> word.at] AS other UNWIND other.senses AS its
    RETURN sum(its.prior * (2 * vector.similarity.cosine(sense.vector, its.vector) - 1)) / nullIf(sum(its.prior), 0)
  }[0], 0) / 0.05) AS weight
  WITH word.at AS at, word.name AS name, word.word AS word, sum(weight) AS total, collect(sense {.*, weight: weight}) AS senses
  RETURN {at: at, name: name, word: word, senses: [sense IN senses | sense {.*, probability: sense.weight / total}]} ORDER BY at
} AS weighed
