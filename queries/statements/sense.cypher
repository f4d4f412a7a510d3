// Take the word's first use, and weigh its senses again by what a function word on either side says of their parts of speech.
WITH *, COLLECT { MATCH (form:Word|Form WHERE form.name IN [asked, toLower(asked)])-[:FORM_OF|BASE_FORM]->{0,2}(entry) RETURN entry } AS entries
WITH *, [sense IN senses WHERE sense.entry IN entries | sense.at][0] AS at
OPTIONAL MATCH (before:PosCue {side: 'before', name: toLower((['.'] + tokens)[at])} WHERE at < size(tokens) > 1)
OPTIONAL MATCH (after:PosCue {side: 'after', name: toLower(tokens[at + 1])})
WITH unknown, nullIf([sense IN senses WHERE sense.at = at | [sense.node,
  sense.weight * coalesce(before[sense.node.pos], 1) * coalesce(after[sense.node.pos], 1)]], []) AS senses
UNWIND coalesce(senses, [null]) AS sense
RETURN sense[0].name AS sense, round(sense[1] / reduce(total = 0.0, one IN senses | total + one[1]), 4) AS probability,
  coalesce(sense[0].definition, CASE WHEN senses IS NULL THEN 'The word is no content word of the text, or has no sense.' END) AS definition, unknown
ORDER BY probability DESC, sense
