// The dictionary: each spelling with each of its senses. A prior is on one scale for all spellings.
MATCH (entry:Word|Form)-[use:SENSE]->(sense:Sense)
RETURN collect(entry.name) AS entries, collect(coalesce(use.rank, 1000)) AS ranks, collect(sense.id) AS senses,
  collect(coalesce(use.weight, 1) * coalesce(entry.evidence, 1)) AS priors,
  collect(coalesce(use.capitalised, false)) AS capitalised, collect(coalesce(use.english, false)) AS english
