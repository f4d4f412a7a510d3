// Read each run between spaces as a word: as typed, in lower case, or without its marks. Failing that, split it.
CALL (text) {
  WITH $plain AS plain, [mark IN split(text + " '", '') WHERE mark =~ '(?U)[^\\w+\\x23\\x26]'] AS marks
  UNWIND CASE WHEN EXISTS { (:Word {name: text}) } THEN [text] ELSE split(plain, [mark IN marks WHERE mark =~ '(?U)\\s']) END AS run
  WITH marks, run, btrim(run, reduce(all = '', mark IN marks | all + mark)) AS bare
  WITH marks, bare, [name IN [run, toLower(run), bare, toLower(bare), replace(toLower(bare), "'s", '')]
    WHERE EXISTS { (form:Word|Form {name: name}) WHERE $readable }][..1] AS listed
  UNWIND CASE listed WHEN [] THEN split(toLower(bare), [mark IN marks WHERE NOT mark IN ["'", '.']]) ELSE listed END AS typed
  WITH typed WHERE listed <> [] OR typed =~ '(?U).*\\w.*'
  OPTIONAL MATCH (:Word|Form {name: typed})-[:FORM_OF]->{0,2}(word WHERE NOT (word)-[:FORM_OF]->())
  RETURN collect({typed: typed, name: coalesce(word.name, typed), stop: coalesce(word.stop, false), word: word}) AS tokens
}
