// A text is the sum of its words' senses and of half their gloss vectors, with less weight for a common word (SIF).
WITH unknown, COLLECT {
  UNWIND [word IN weighed WHERE size(weighed) > size(unknown)] AS word
  UNWIND [sense IN word.senses | [sense.probability, sense.vector]] + [[0.5, word.word.gloss]] AS term
  WITH * WHERE term[0] > 0.01 AND term[1] IS NOT NULL
  RETURN [term[0] * 0.001 / (0.001 + coalesce(word.word.frequency, 0)), term[1]]
} AS terms
