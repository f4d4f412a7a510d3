MATCH (word:Word WHERE word.name IN words)
OPTIONAL MATCH path = (word)-[:ASSOCIATION|ASSOCIATION_FAR]->(member WHERE member.name IN [at IN shown[..$drawn] | activations[0][at]])
RETURN word, path, unknown
