// Senses: activation spreads from the senses that a text's words have there, as in personalised PageRank.
// $phrases has a list for each text. Each of its words and phrases has a `weight`, its own `names`, its `senses` as
// [id, probability], whether it is an `idiom`, which is a phrase that is the whole text, and whether it is `tagged`.
// Within a text, the best are kept by a percentile. A sort there would hold a copy of the text's lists for each row.
UNWIND range(0, size($phrases) - 1) AS row
WITH row, $phrases[row] AS phrase
OPTIONAL CALL (phrase) {
  // The seeds are each word's likely senses, or an idiom's alone.
  WITH any(mention IN phrase WHERE mention.idiom) AS has_idiom
  WITH COLLECT {
    UNWIND phrase AS mention
    WITH mention, reduce(top = 0.0, option IN mention.senses | CASE WHEN option[1] > top THEN option[1] ELSE top END) AS top
    RETURN COLLECT {
      UNWIND mention.senses AS option
      MATCH (sense:Sense {id: option[0]})
      RETURN {sense: sense, vector: sense.vector, probability: option[1], weight: mention.weight * option[1],
        likely: option[1] >= top / 10, literal: has_idiom AND NOT mention.idiom}
    }
  } AS mentions
  WITH mentions, COLLECT { UNWIND mentions AS options UNWIND [option IN options WHERE option.likely] AS option RETURN option } AS likely
  WITH *, [option IN likely WHERE NOT option.literal] AS seeds WHERE seeds <> []
  // The text's vector is their sum. An idiom's literal senses count as far as they agree with its own.
  WITH *, COLLECT {
    UNWIND likely AS option
    WITH option, coalesce(COLLECT { UNWIND CASE WHEN option.literal THEN seeds END AS seed
      RETURN max(2 * vector.similarity.cosine(seed.vector, option.vector) - 1) }[0], 1) AS agreement
    RETURN [option.weight * agreement * abs(agreement) / sqrt(reduce(sum = 0, x IN option.vector | sum + x * x)), option.vector]
  } AS terms
  WITH mentions, seeds, [at IN range(0, size(terms[0][1]) - 1) | reduce(sum = 0.0, term IN terms | sum + term[0] * term[1][at])] AS text
  // The text rejects a word's sense that it makes a tenth as likely as another. A word alone rejects none.
  WITH seeds, text, COLLECT {
    UNWIND CASE WHEN size(mentions) > 1 THEN mentions END AS options
    WITH [option IN options | [option.vector, option.probability * exp((2 * vector.similarity.cosine(option.vector, text) - 1) / 0.07)]] AS fits
    WITH fits, reduce(top = 0.0, fit IN fits | CASE WHEN fit[1] > top THEN fit[1] ELSE top END) / 10 AS floor
    RETURN {kept: [fit IN fits WHERE fit[1] >= floor | fit[0]], rejected: [fit IN fits WHERE fit[1] < floor | fit[0]]}
  } AS readings
  // A seed's weight takes two kinds of short walk, and is divided among the edges at each step. One follows two of
  // WordNet's links, or three to reach a parent's sisters. The other leads to a word that names or defines the sense,
  // to that word's nearest, and then to their senses.
  CALL (seeds) {
    UNWIND seeds AS seed
    WITH seed.sense AS sense, seed.weight AS weight
    CALL (sense) {
      MATCH (sense) ((step)-[:!SENSE&!ANTONYM&!USAGE]-()){0,2} (member)
      RETURN member, reduce(share = 1.0, node IN step | share / COUNT { (node)--() }) AS share
      UNION ALL
      MATCH (sense)-[:HYPERNYM]->(parent)-[:HYPERNYM]->(grandparent)<-[:HYPERNYM]-(member)
      RETURN member, 1.0 / COUNT { (sense)--() } / COUNT { (parent)--() } / COUNT { (grandparent)--() } AS share
      UNION ALL
      WITH sense.words + split(coalesce(sense.definition, ''), ' ') AS names
      UNWIND names AS name
      MATCH (word:Word {name: name} WHERE NOT coalesce(word.stop, false))
      MATCH (word)-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= $reach]->{0,1}(near:Word WHERE NOT coalesce(near.stop, false))
      MATCH (near)-[use:SENSE]->(member)
      RETURN member, coalesce(use.weight, 1.0) / size(names) / $reach AS share
    }
    // A network of another language answers in that language.
    WITH member, round(sum(weight * share), 12) AS activation WHERE member.english IS NULL
    RETURN collect([member, activation]) AS reached
  }
  // The 20 × $reach most active senses get their cosine with the text. A name counts only if the text is one, and
  // a part of speech that no seed has is a tenth as likely, or is left out if the text asks for another. A word
  // that the vocabulary lacks is a tenth as likely too, so `best` is the greatest weight that a sense's words can have.
  WITH *, COLLECT { UNWIND reached AS one RETURN
    percentileDisc(one[1], CASE WHEN size(reached) > 20 * $reach THEN 1 - 20.0 * $reach / size(reached) ELSE 0 END) }[0] AS floor,
    [seed IN seeds | seed.sense.pos] AS wanted, size(phrase) = 1 AND coalesce(phrase[0].tagged, false) AS asked,
    any(seed IN seeds WHERE seed.sense.proper AND all(other IN seeds WHERE other.weight <= seed.weight)) AS is_name
  WITH readings, COLLECT {
    UNWIND [one IN reached WHERE one[1] >= floor | one[0]] AS sense
    WITH sense, sense.vector AS vector, coalesce(sense.pos IN wanted, true) AS same_pos
    WHERE vector IS NOT NULL AND (NOT coalesce(sense.proper, false) OR is_name) AND (same_pos OR NOT asked)
    WITH *, vector.similarity.cosine(vector, text) AS closeness
    WITH *, 2 * closeness - 1 + CASE WHEN same_pos THEN 0 ELSE 0.07 * log(0.1) END AS fit WHERE fit >= 0
    RETURN {sense: sense, vector: vector, closeness: closeness, fit: fit,
      best: fit + CASE WHEN (:Word)-[:SENSE]->(sense) THEN 0 ELSE 0.07 * log(0.1) END}
  } AS active
  WITH *, COLLECT { UNWIND active AS one
    RETURN percentileDisc(one.best, CASE WHEN size(active) > 3 * $reach THEN 1 - 3.0 * $reach / size(active) ELSE 0 END) }[0] AS floor
  // Of the best 3 × $reach, one that lies nearer to a rejected sense than to the text is left out, as "banking" is for
  // "river bank". If that leaves too few, all the others are tried too.
  UNWIND COLLECT {
    UNWIND [floor, null] AS least
    WITH least, [one IN active WHERE coalesce(one.best >= least, true) AND none(word IN readings WHERE any(rejected IN word.rejected
      WHERE vector.similarity.cosine(one.vector, rejected) >= one.closeness
        AND none(kept IN word.kept WHERE vector.similarity.cosine(one.vector, kept) >= vector.similarity.cosine(one.vector, rejected))))] AS left
    WHERE size(left) >= $reach OR least IS NULL
    RETURN left LIMIT 1
  }[0] AS one
  // A word's prior is the sense's, as a share of its likeliest sense's. A capital marks a symbol or a Latin name.
  WITH one.sense AS sense, one.fit AS fit
  WITH fit, COLLECT {
    MATCH (entry)-[use:SENSE WHERE use.english IS NULL]->(sense)
    WITH *, [at IN range(0, size(coalesce(sense.words, [])) - 1)
      WHERE replace(toLower(sense.words[at]), ' ', '') = replace(replace(toLower(entry.name), '_', ''), ' ', '')][0] AS at
    WITH *, coalesce(sense.words[at], entry.name) AS word
    WITH *, entry:Word AND entry.name = word AS known
    WHERE (word = toLower(word) OR known OR sense.proper OR sense.english_words IS NOT NULL)
      AND none(mention IN phrase WHERE toLower(word) IN mention.names)
    WITH *, coalesce(use.weight / COLLECT { MATCH (entry)-[other:SENSE]->() RETURN max(other.weight) }[0], 1) AS prior
    RETURN [prior * CASE WHEN known THEN 1 ELSE 0.1 END, word, coalesce(sense.offensive, entry.offensive, false)] ORDER BY prior DESC, at
  } AS synonyms
  UNWIND range(1, size(synonyms)) AS rank
  WITH fit, rank, synonyms[rank - 1] AS synonym
  RETURN [round(fit + 0.07 * log(synonym[0] / rank), 6), synonym[1], synonym[2]] AS member
}
// A member is [weight, word, offensive]. Words that differ only in their hyphens or spaces count as one.
WITH row, replace(replace(toLower(member[1]), '-', ''), ' ', '') AS letters, max(member) AS member
ORDER BY member[0] DESC, member[1]
WITH row, collect(member) AS ranked ORDER BY row
WITH ranked[..coalesce([at IN range(1, size(ranked)) WHERE NOT ranked[at - 1][2]][$size - 1], size(ranked))] AS members
RETURN collect([member IN members | member[1]]) AS activations, collect([member IN members | member[0]]) AS weights,
  collect([member IN members WHERE member[2] | member[1]]) AS offensive
