// A negation takes no sense.
WITH *, [token IN tokens | token {.*, stop: token.stop OR coalesce(token.word.negation, false)}] AS tokens
// List the senses of each content word, and of each phrase of up to four tokens that the dictionary has.
CALL (tokens) {
  UNWIND range(0, size(tokens) - 1) AS first
  UNWIND [last IN range(first, first + 3) WHERE last < size(tokens)] AS last
  WITH *, toLower(reduce(start = '', token IN tokens[first..last] | start + token.typed + ' ')) AS start,
    ltrim(reduce(lemmas = '', token IN tokens[first..last + 1] | lemmas + ' ' + token.name)) AS lemmas
  WHERE any(token IN tokens[first..last + 1] WHERE NOT token.stop)
  WITH *, [name IN [start + tokens[last].typed, start + toLower(tokens[last].typed), start + tokens[last].name, lemmas,
      CASE WHEN size(tokens) = 2 AND lemmas = start + toLower(tokens[last].typed) THEN replace(lemmas, ' ', '') END]
    WHERE EXISTS { (:Word|Form {name: name})-[:SENSE|BASE_FORM]->() }][0] AS name
  MATCH (:Word|Form {name: name})-[base:BASE_FORM]->{0,1}(entry)-[use:SENSE]->(sense WHERE sense.vector IS NOT NULL)
  WHERE coalesce(base[0].pos = sense.pos, true)
  WITH *, coalesce(use.weight, 1.0) * coalesce(entry.evidence, 1) * $inflected ^ size(base)
    / CASE WHEN use.capitalised AND tokens[last].name = toUpper(tokens[last].name) THEN 0.3 ^ 3 ELSE 1 END AS prior ORDER BY prior DESC
  WITH first, last, sum(prior) AS total, collect({sense: sense, vector: sense.vector, prior: prior, entry: entry.name}) AS senses
  RETURN collect({first: first, last: last, senses: senses, total: total,
    weight: 0.001 / (0.001 + coalesce(tokens[first].word.frequency, 0))}) AS mentions
}
// A text has no answer if half of its content words have no sense.
WITH *, [at IN range(0, size(tokens) - 1)
  WHERE NOT tokens[at].stop AND none(mention IN mentions WHERE mention.first <= at <= mention.last) | tokens[at].typed] AS unknown
WITH *, [mention IN mentions WHERE 2 * size(unknown) < size([token IN tokens WHERE NOT token.stop])] AS mentions
// Multiply each prior by what the tokens on either side say of the sense's part of speech.
WITH *, ['.'] + [at IN range(0, size(tokens) - 1) | coalesce(
  [mention IN mentions WHERE mention.first = at = mention.last | '<' +
    CASE mention.senses[0].entry WHEN toLower(tokens[at].typed) THEN '' ELSE 'inflected ' END + mention.senses[0].sense.pos + '>'][0],
  CASE WHEN tokens[at].stop THEN toLower(tokens[at].typed) ELSE '<noun>' END)] + ['.'] AS classes
WITH *, COLLECT {
  UNWIND mentions AS mention
  OPTIONAL MATCH (before:PosCue {side: 'before', name: classes[mention.first]}), (after:PosCue {side: 'after', name: classes[mention.last + 2]})
  WHERE mention.last - mention.first + 1 < size(tokens)
  WITH mention, [option IN mention.senses | option {.*,
    prior: option.prior * coalesce(before[option.sense.pos] * after[option.sense.pos], 1) * CASE
      WHEN option.sense.pos <> 'verb' OR option.entry <> toLower(tokens[mention.first].typed) THEN 1
      WHEN before.name IN ['a', 'an', 'the'] THEN 1e-6 WHEN before.name = '<noun>' THEN 0.25 ELSE 1
    END}] AS senses
  RETURN mention {.*, senses: senses, total: reduce(total = 0.0, option IN senses | total + option.prior)}
} AS mentions
// Multiply each prior by exp(cosine / 0.07), where the cosine is the sense's with the sum of the other words' senses.
WITH *, COLLECT {
  UNWIND mentions AS mention
  WITH mention, reduce(others = [], other IN mentions | others + [option IN other.senses
    WHERE other.first = other.last AND NOT mention.first <= other.first <= mention.last AND option.prior > other.total / 100
    | [other.weight * option.prior / other.total, option.vector]]) AS others
  WITH *, CASE WHEN others <> [] THEN
    [at IN range(0, size(others[0][1]) - 1) | reduce(sum = 0.0, other IN others | sum + other[0] * other[1][at])] END AS context
  WITH mention, [option IN mention.senses | option {.*,
    weight: option.prior * exp(coalesce(2 * vector.similarity.cosine(option.vector, context) - 1, 0) / 0.07)}] AS senses
  WITH *, reduce(total = 0.0, option IN senses | total + option.weight) AS total
  RETURN mention {.*, senses: [option IN senses | option {.*, probability: option.weight / total}]}
} AS mentions
WITH text, unknown, [token IN tokens | token.name] AS words, [[mention IN mentions | {
  weight: mention.weight,
  names: [toLower(tokens[mention.first].typed), replace(toLower(mention.senses[0].entry), "' ", "'")],
  idiom: mention.first < mention.last AND unknown = []
    AND all(other IN mentions WHERE mention.first <= other.first AND other.last <= mention.last),
  senses: [option IN mention.senses | [option.sense.id, option.probability]]
}]] AS phrases
