// Every spelling, and each entry of the dictionary that one may inflect in a part of speech.
RETURN COLLECT { MATCH (form:Word|Form WHERE form.name IS :: STRING NOT NULL) RETURN form.name } AS spellings,
  COLLECT { MATCH (form)-[edge:BASE_FORM WHERE edge.pos IS NOT NULL]->(base) RETURN [form.name, edge.pos, base.name] } AS edges
