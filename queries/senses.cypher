// Senses: activation spreads from the senses that a text's words have there, as in personalised PageRank.
// $phrases has a list for each text. Each of its words and phrases has a `weight`, its own `names`, its `senses` as
// [id, probability], whether it is an `idiom`, which is a phrase that is the whole text, and whether it is `tagged`.
UNWIND $phrases AS phrase
CALL (phrase) {
  // The seeds are each word's likely senses, or an idiom's alone.
  WITH COLLECT {
    UNWIND range(0, size(phrase) - 1) AS at
    WITH at, phrase[at] AS mention, reduce(top = 0.0, option IN phrase[at].senses | CASE WHEN option[1] > top THEN option[1] ELSE top END) AS top
    UNWIND mention.senses AS option
    MATCH (sense:Sense {id: option[0]})
    RETURN {mention: at, sense: sense, vector: sense.vector, probability: option[1], weight: mention.weight * option[1],
      likely: option[1] >= top / 10, literal: NOT mention.idiom AND any(other IN phrase WHERE other.idiom)}
    ORDER BY mention.weight * option[1] DESC, sense.id
  } AS options
  WITH options, [option IN options WHERE option.likely AND NOT option.literal] AS seeds WHERE seeds <> []
  // The text's vector is their sum. An idiom's literal senses count as far as they agree with its own.
  WITH *, COLLECT {
    UNWIND [option IN options WHERE option.likely] AS option
    WITH option, COLLECT { UNWIND seeds AS seed RETURN max(2 * vector.similarity.cosine(seed.vector, option.vector) - 1) }[0] AS agreement
    RETURN [option.weight * agreement * abs(agreement) / sqrt(reduce(sum = 0, x IN option.vector | sum + x * x)), option.vector]
  } AS terms
  WITH options, seeds, [at IN range(0, size(terms[0][1]) - 1) | reduce(sum = 0.0, term IN terms | sum + term[0] * term[1][at])] AS text
  // The text rejects a word's sense that it makes a tenth as likely as another. A word alone rejects none.
  WITH *, [option IN options | option {.*,
    fit: option.probability * exp((2 * vector.similarity.cosine(option.vector, text) - 1) / 0.07)}] AS fitted
  WITH *, [option IN fitted | option {.*, rejected: size(phrase) > 1
    AND any(other IN fitted WHERE other.mention = option.mention AND other.fit > 10 * option.fit)}] AS readings
  // A seed's weight takes two kinds of short walk, and is divided among the edges at each step. One follows two of
  // WordNet's links, or three to reach a parent's sisters. The other leads to a word that names or defines the sense,
  // to that word's nearest, and then to their senses.
  CALL (seeds) {
    UNWIND seeds AS seed
    WITH seed.sense AS sense, seed.weight AS weight
    CALL (sense) {
      MATCH (sense) ((step)-[:!SENSE&!ANTONYM&!USAGE]-(:Sense)){0,2} (member)
      RETURN member, reduce(share = 1.0, node IN step | share / COUNT { (node)--() }) AS share
      UNION ALL
      MATCH (sense)-[:HYPERNYM]->(parent)-[:HYPERNYM]->(grandparent)<-[:HYPERNYM]-(member)
      RETURN member, 1.0 / COUNT { (sense)--() } / COUNT { (parent)--() } / COUNT { (grandparent)--() } AS share
      UNION ALL
      WITH sense.words + split(coalesce(sense.definition, ''), ' ') AS names
      UNWIND names AS name
      MATCH (word:Word {name: name} WHERE word.stop IS NULL)
      MATCH (word)-[edge:ASSOCIATION|ASSOCIATION_FAR WHERE edge.rank <= $reach]->{0,1}(near:Word WHERE near.stop IS NULL)
      MATCH (near)-[use:SENSE]->(member)
      RETURN member, use.weight / size(names) / $reach AS share
    }
    WITH member, sum(weight * share) AS activation ORDER BY activation DESC, member.id LIMIT 20 * $reach
    RETURN collect(member) AS active
  }
  CALL (seeds, text, readings, active, phrase) {
    // The most active senses are ranked by their cosine with the text. A name counts only if the text is one, and
    // a part of speech that no seed has is a tenth as likely, or is left out if the text asks for another. A word
    // that the vocabulary lacks is a tenth as likely too, so `best` is the greatest weight that a sense's words can have.
    WITH [seed IN seeds | seed.sense.pos] AS wanted, size(phrase) = 1 AND coalesce(phrase[0].tagged, false) AS asked
    UNWIND active AS member
    WITH member, member.vector AS vector, coalesce(member.pos IN wanted, true) AS same_pos
    WHERE vector IS NOT NULL AND (member.proper IS NULL OR seeds[0].sense.proper) AND (same_pos OR NOT asked)
    WITH member, vector, same_pos, vector.similarity.cosine(vector, text) AS closeness
    WITH *, 2 * closeness - 1 + CASE WHEN same_pos THEN 0 ELSE 0.07 * log(0.1) END AS fit WHERE fit >= 0
    WITH *, fit + CASE WHEN (:Word)-[:SENSE]->(member) THEN 0 ELSE 0.07 * log(0.1) END AS best
    WITH * ORDER BY best DESC, member.id LIMIT 5 * $reach
    // A sense that lies nearer to a rejected one than to the text is left out, as "banking" is for "river bank".
    WITH member, fit WHERE none(option IN readings WHERE option.rejected
      AND vector.similarity.cosine(vector, option.vector) >= closeness
      AND none(kept IN readings WHERE kept.mention = option.mention AND NOT kept.rejected
        AND vector.similarity.cosine(vector, kept.vector) >= vector.similarity.cosine(vector, option.vector)))
    WITH * LIMIT 2 * $reach
    // A word's prior is the sense's, as a share of its likeliest sense's. A capital marks a symbol or a Latin name.
    WITH member, fit, COLLECT {
      MATCH (entry)-[use:SENSE]->(member)
      WITH *, [at IN range(0, size(member.words) - 1) WHERE toLower(member.words[at]) = replace(toLower(entry.name), '_', ' ')][0] AS at
      WITH *, coalesce(member.words[at], entry.name) AS word
      WITH *, entry:Word AND entry.name = word AS known
      WHERE (word = toLower(word) OR known OR member.proper) AND none(mention IN phrase WHERE toLower(word) IN mention.names)
      WITH *, use.weight / COLLECT { MATCH (entry)-[other:SENSE]->() RETURN max(other.weight) }[0] AS prior
      RETURN {word: word, prior: prior * CASE WHEN known THEN 1 ELSE 0.1 END, offensive: coalesce(member.offensive, entry.offensive, false)}
      ORDER BY prior DESC, at
    } AS synonyms
    UNWIND range(1, size(synonyms)) AS rank
    WITH fit, rank, synonyms[rank - 1] AS synonym
    WITH synonym {.*, weight: round(fit + 0.07 * log(synonym.prior / rank), 6)} AS member
    ORDER BY member.weight DESC, member.word
    // Words that differ only in their hyphens or spaces count as one.
    WITH replace(replace(toLower(member.word), '-', ''), ' ', '') AS letters, collect(member)[0] AS member
    WITH member ORDER BY member.weight DESC, member.word
    WITH collect(member) AS ranked
    RETURN ranked[..coalesce([at IN range(1, size(ranked)) WHERE NOT ranked[at - 1].offensive][$size - 1], size(ranked))] AS members
  }
  RETURN collect(members)[0] AS members
}
WITH coalesce(members, []) AS members
RETURN collect([member IN members | member.word]) AS activations, collect([member IN members | member.weight]) AS weights,
  collect([member IN members WHERE member.offensive | member.word]) AS offensive
