// Read each token as the word that it is a form of: as typed, in lower case, or else by its parts.
CALL (text) {
  UNWIND CASE WHEN EXISTS { (:Word {name: text}) } THEN [text] ELSE split(text, [' ', '\n', '\t']) END AS run
  WITH run, btrim(run, '.,;:!?"()') AS bare
  WITH bare, [name IN [run, bare, toLower(bare)] WHERE EXISTS { (:Word|Form {name: name}) }][..1] AS listed
  UNWIND [part IN CASE listed WHEN [] THEN split(toLower(bare), '-') ELSE listed END WHERE part <> ''] AS typed
  OPTIONAL MATCH (:Word|Form {name: typed})-[:FORM_OF]->{0,2}(word WHERE NOT (word)-[:FORM_OF]->())
  RETURN collect({typed: typed, name: coalesce(word.name, typed), stop: coalesce(word.stop, false), word: word}) AS tokens
}
