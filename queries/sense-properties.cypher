// Each sense's id, part of speech, category and marks, and whether it lacks a vector.
MATCH (sense:Sense)
RETURN collect(sense.id) AS ids, collect(coalesce(sense.pos, '')) AS pos, collect(coalesce(sense.category, '')) AS categories,
  collect(coalesce(sense.proper, false)) AS proper, collect(coalesce(sense.offensive, false)) AS offensive,
  collect(coalesce(sense.negative, false)) AS negative, collect(coalesce(sense.english, false)) AS english,
  collect(sense.vector IS NULL) AS bare
