  UNION
  // The corpus's patterns, each with its count and a sentence.
  MATCH (first)-[edge:PATTERN]-(second)
  RETURN edge.kind AS kind, startNode(edge).name + ', ' + endNode(edge).name + coalesce(': ' + edge.sentence, '') AS evidence,
    edge.count AS weight ORDER BY weight DESC, kind
