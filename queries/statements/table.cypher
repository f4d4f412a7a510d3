UNWIND CASE WHEN shown = [] AND unknown <> [] THEN [null] ELSE shown END AS at
RETURN$columns activations[0][at] AS word, round(weights[0][at], 4) AS weight,
  COLLECT {
    MATCH (own:Word WHERE own.name IN words)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(:Word {name: activations[0][at]})
    RETURN own.name + ' ' + round(edge.weight, 3) ORDER BY edge.weight DESC
  } AS edges,
  unknown, size(activations[0]) - size(shown) AS hidden$note
