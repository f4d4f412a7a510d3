// Each text is one word or phrase: as it was typed, in its words' base forms, or without its stop words.
WITH text, [ltrim(reduce(name = '', token IN tokens | name + ' ' + token.typed)),
  ltrim(reduce(name = '', token IN tokens | name + ' ' + toLower(token.name))),
  ltrim(reduce(name = '', token IN tokens | CASE WHEN token.stop THEN name ELSE name + ' ' + token.name END))] AS names
WITH text, COLLECT { UNWIND names AS name MATCH (:Word|Form {name: name})-[:FORM_OF]->{0,2}(word:Word) RETURN word }[0] AS word,
  COLLECT { UNWIND names AS name MATCH (:Word|Form {name: name})-[base:BASE_FORM]->{0,1}()-[use:SENSE]->(sense)
    WHERE coalesce(base[0].pos = sense.pos, true) RETURN DISTINCT [sense, coalesce(use.weight, 1.0)] } AS senses
WITH collect({text: text, word: word, senses: senses}) AS ends
WITH ends, ends[0].word AS first, ends[1].word AS second
CALL (ends, first, second) {
  UNWIND [end IN ends WHERE end.word IS NULL AND end.senses = []] AS end
  RETURN 'unknown' AS kind, end.text AS evidence, null AS weight
  UNION
  MATCH (first)-[edge:BROADER|OPPOSITE WHERE edge:BROADER OR startNode(edge) = first]-(second)
  RETURN 'edge' AS kind, startNode(edge).name + ' -' + type(edge) + '-> ' + endNode(edge).name AS evidence, edge.weight AS weight
$evidence}
RETURN kind, evidence, weight
