// The patterns of $kinds that join the two $words, commonest first, each with a sentence that shows it.
MATCH (word:Word {name: $words[0]})-[edge:PATTERN WHERE edge.kind IN $kinds]-(:Word {name: $words[1]})
RETURN edge.kind AS kind, startNode(edge).name AS first, endNode(edge).name AS second,
  coalesce(edge.count, 1) AS count, edge.sentence AS sentence, edge.source AS source
ORDER BY count DESC, [at IN range(0, size($kinds) - 1) WHERE $kinds[at] = kind], startNode(edge) <> word
