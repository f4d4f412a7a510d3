  UNION
  // APSyn (Santus et al. 2016): each context that is among the top 500 of both words adds 1 / its mean rank.
  WITH * WHERE (first)-[:TOP_CONTEXT]->() AND (second)-[:TOP_CONTEXT]->()
  WITH COLLECT {
    MATCH (first)-[one:TOP_CONTEXT]->(context) MATCH (second)-[other:TOP_CONTEXT]->(context)
    WITH context, 2.0 / (one.rank + other.rank) AS term RETURN [context.name, term] ORDER BY term DESC, context.name
  } AS shared
  RETURN 'APSyn' AS kind, ltrim(reduce(names = '', context IN shared[..5] | names + ' ' + context[0])) AS evidence,
    round(reduce(sum = 0.0, context IN shared | sum + context[1]), 4) AS weight
