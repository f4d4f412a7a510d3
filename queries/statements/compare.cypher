WITH collect({unknown: unknown, sum: CASE WHEN terms <> [] THEN
  [at IN range(0, size(terms[0][1]) - 1) | reduce(sum = 0.0, term IN terms | sum + term[0] * term[1][at])] END}) AS texts
RETURN round(2 * vector.similarity.cosine(texts[0].sum, texts[1].sum) - 1, 4) AS score, texts[0].unknown + texts[1].unknown AS unknown
