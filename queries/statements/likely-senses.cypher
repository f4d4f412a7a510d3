// Split the text into tokens, at spaces and punctuation.
WITH *, [token IN split($plain, [mark IN split(text + ' ', '') WHERE mark =~ "(?U)[^\\w'’.+-]"])
  WHERE token =~ '(?U).*\\w.*' | btrim(token, "'.-")] AS tokens
// List the senses of each content word. The whole text comes last, since it may be a phrase such as "ice cream".
CALL (text, tokens) {
  UNWIND range(0, size(tokens)) AS at
  WITH at, coalesce(tokens[at], text) AS typed
  WITH *, COLLECT { UNWIND [replace(toLower(typed), "'s", ''), typed] AS spelt MATCH (form:Word|Form {name: spelt}) RETURN form }[0] AS form
  OPTIONAL MATCH (name:Word {name: typed} WHERE name <> form)
  WITH * WHERE NOT coalesce(coalesce(name, form).stop, false) AND (at < size(tokens) OR at > 1 AND form IS NOT NULL)
  OPTIONAL MATCH (form)-[:FORM_OF*0..2]->(word:Word)
  // A spelling with no senses has those of the word that it is read as.
  OPTIONAL MATCH (lemma:Word|Form {name: toLower(word.name)} WHERE NOT (form)-[:SENSE|BASE_FORM]->())
  WITH *, coalesce(lemma, form) AS spelling
  OPTIONAL MATCH (spelling)-[base:BASE_FORM*0..1]->(entry)-[use:SENSE]->(sense WHERE sense.vector IS NOT NULL)
  WHERE coalesce(base[0].pos = sense.pos, true) AND (name IS NULL OR use.capitalised OR entry = name)
  RETURN collect(sense {.vector, .gloss, node: sense, at: at, word: coalesce(name, word), entry: entry,
    prior: coalesce(use.weight, 1.0) * $inflected ^ size([edge IN base WHERE (spelling)-[:SENSE]->()])}) AS senses,
    collect(CASE WHEN sense IS NULL THEN typed END) AS unknown, count(DISTINCT at) AS words
}
// Weigh a sense by its prior, and by its mean cosine with the other words' senses. Neo4j gives (1 + cosine) / 2.
WITH *, [sense IN senses | sense {.*,
  weight: sense.prior * coalesce(sense.entry.evidence, 1) * exp(reduce(fit = 0.0, other IN [other IN senses WHERE other.at <> sense.at]
    | fit + other.prior * (2 * vector.similarity.cosine(sense.vector, other.vector) - 1) / (words - 1)) / 0.05)}] AS senses
