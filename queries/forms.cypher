// The spellings that have each of $flags; the forms that are read as a word; and the inflections, with their lemmas.
RETURN
  [flag IN $flags | COLLECT { MATCH (form:Word|Form WHERE form[flag]) RETURN form.name ORDER BY form.name }] AS flagged,
  COLLECT { MATCH (form:Form)-[edge:FORM_OF WHERE edge.kind IS NULL]->(word:Word) RETURN [form.name, word.name] } AS attested,
  COLLECT { MATCH (form:Form)-[:FORM_OF {kind: 'inflection'}]->(lemma) RETURN [form.name, lemma.name] } AS inflections
