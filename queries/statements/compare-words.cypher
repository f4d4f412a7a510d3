// A text is the sum of its words' unit vectors, each with its SIF weight.
WITH *, COLLECT {
  UNWIND words AS name
  MATCH (word:Word {name: name})
  RETURN [0.001 / (0.001 + coalesce(word.frequency, 0)) / sqrt(reduce(sum = 0.0, x IN word.LAYER | sum + x * x)), word.LAYER]
} AS terms
