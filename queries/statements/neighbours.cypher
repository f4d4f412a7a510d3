// Rank the words' stored neighbours by their mean similarity to the words. Offensive ones come only with such a word.
OPTIONAL CALL (words) {
  MATCH (own:Word WHERE own.name IN words)-[:ASSOCIATION|ASSOCIATION_FAR]->(near WHERE NOT near.name IN words)
  WHERE NOT coalesce(near.offensive, false) OR own.offensive
  WITH DISTINCT near
  UNWIND words AS name
  MATCH (word:Word {name: name})
  WITH near, round(avg($similarity), 6) AS weight WHERE weight IS NOT NULL
  RETURN near, weight ORDER BY weight DESC, near.name LIMIT $size
}
RETURN near.name AS word, round(weight, 4) AS weight, unknown
