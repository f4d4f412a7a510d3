  UNION
  // The five best paths between their senses, by the two priors and by 0.75 for each link. None passes through a third.
  UNWIND ends[0].senses AS one
  UNWIND ends[1].senses AS other
  WITH one[0] AS start, other[0] AS end, sqrt(one[1] * other[1]) AS prior
  UNWIND COLLECT {
    MATCH path = shortestPath((start)-[:HYPERNYM|INSTANCE_OF|ANTONYM|SIMILAR_TO|VERB_GROUP|SEE_ALSO|DERIVATION|PERTAINYM
      |PART_OF|MEMBER_OF|SUBSTANCE_OF|ENTAILS|CAUSES|ATTRIBUTE*0..3]-(end)) RETURN path
    UNION MATCH path = (start)-[:HYPERNYM|INSTANCE_OF*]->(end) RETURN path
    UNION MATCH path = (start)<-[:HYPERNYM|INSTANCE_OF*]-(end) RETURN path
  } AS path
  WITH * WHERE none(own IN ends[0].senses + ends[1].senses WHERE own[0] IN nodes(path)[1..-1])
  WITH reduce(told = start.name, at IN range(1, length(path)) | told + CASE startNode(relationships(path)[at - 1])
    WHEN nodes(path)[at] THEN ' <-' + type(relationships(path)[at - 1]) + '- ' ELSE ' -' + type(relationships(path)[at - 1]) + '-> '
  END + nodes(path)[at].name) AS evidence, round(prior * 0.75 ^ length(path), 3) AS weight
  RETURN DISTINCT 'path' AS kind, evidence, weight ORDER BY weight DESC, evidence LIMIT 5
