// A value for each of $words, in order. ndsm writes the expression that it needs in place of the frequency.
UNWIND $words AS name
OPTIONAL MATCH (word:Word {name: name})
RETURN collect(word.frequency) AS values
