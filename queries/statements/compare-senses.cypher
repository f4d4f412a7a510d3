// A text is the sum of its words' senses and of half their gloss vectors, with less weight for a common word (SIF).
// It has none if half of its words are unknown.
CALL (senses, words, unknown) {
  UNWIND [sense IN senses WHERE words > 2 * size(unknown)] AS sense
  WITH sense.at AS at, sense.word AS word, sum(sense.weight) AS total, collect([sense.weight, sense.vector]) AS weighed,
    collect([sense.weight / 2, sense.gloss]) AS glosses
  UNWIND [term IN weighed + glosses + [[total / 2, word.gloss]] WHERE term[0] > total / 100 AND term[1] IS NOT NULL] AS term
  RETURN collect([term[0] / total * 0.001 / (0.001 + coalesce(word.frequency, 0)), term[1]]) AS terms
}
