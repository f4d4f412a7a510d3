// Keep the content words that the layer has. If it lacks half of them, there is no answer.
WITH *, [token IN tokens WHERE NOT token.stop OR all(other IN tokens WHERE other.stop)] AS content
WITH *, [token IN content WHERE EXISTS { (word:Word {name: token.name} WHERE $in_layer) } | token.name] AS known
WITH *, [token IN content WHERE NOT token.name IN known | token.typed] AS unknown,
  CASE WHEN 2 * size(known) > size(content) THEN known ELSE [] END AS words
