// Every word, with its id if it has one, and its share of running text.
MATCH (word:Word WHERE word.name IS :: STRING NOT NULL)
RETURN word.name AS name, toInteger(coalesce(word.id, -1)) AS id, coalesce(word.frequency, 0) AS frequency
