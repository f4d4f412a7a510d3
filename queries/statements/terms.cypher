// Join the tokens into the network's terms of up to eight, taking the longest from the left.
WITH *, [at IN range(0, size(tokens) - 1) | (COLLECT {
  UNWIND [length IN range(8, 2, -1) WHERE at + length <= size(tokens)] AS length
  WITH length, reduce(key = '', token IN tokens[at..at + length] | key + ' ' + toLower(token.name)) AS key
  MATCH (:Word|Form {name: ltrim(key)})-[:FORM_OF]->{0,1}(term:Word)
  RETURN {at: at, end: at + length, typed: term.name, name: term.name, stop: false, word: term}
} + {at: at, end: at + 1, typed: tokens[at].typed, name: tokens[at].name, stop: tokens[at].stop, word: tokens[at].word})[0]] AS spans
WITH *, reduce(read = [], span IN spans | CASE WHEN span.at < read[-1].end THEN read ELSE read + span END) AS tokens
