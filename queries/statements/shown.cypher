// Offensive words are left out, unless the text has one.
WITH *, [at IN range(0, size(activations[0]) - 1) WHERE NOT $offensive
  OR EXISTS { (own:Word {offensive: true} WHERE own.name IN words) }] AS shown
