// The candidates are the members of those domains or, for one word or with no domain, the words' own neighbours.
WITH *, [COLLECT {
  WITH CASE WHEN size(phrases[0]) > 1 THEN centres[0] ELSE [] END AS domains
  UNWIND CASE domains WHEN [] THEN phrases[0] ELSE domains END AS centre
  MATCH (:Word {name: centre})-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= CASE domains WHEN [] THEN $wanted ELSE $size END]->{0,1}(member)
  RETURN DISTINCT member.name
}] AS activations
