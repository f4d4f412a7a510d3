// Take the word's first use, and weigh its senses again by what a function word on either side says of their parts of speech.
WITH *, [word IN weighed WHERE toLower(asked) IN [word.name, toLower(word.word.name)]][0] AS word
OPTIONAL MATCH (before:PosCue {side: 'before', name: (['.'] + tokens)[word.at]} WHERE word.at < size(tokens) > 1)
OPTIONAL MATCH (after:PosCue {side: 'after', name: tokens[word.at + 1]})
WITH unknown, [sense IN word.senses | [sense.node,
  sense.probability * coalesce(before[sense.node.pos], 1) * coalesce(after[sense.node.pos], 1)]] AS senses
UNWIND coalesce(senses, [null]) AS sense
RETURN sense[0].name AS sense, round(sense[1] / reduce(total = 0.0, one IN senses | total + one[1]), 4) AS probability,
  coalesce(sense[0].definition, CASE WHEN senses IS NULL THEN 'The word is no content word of the text, or has no sense.' END) AS definition, unknown
ORDER BY probability DESC, sense
