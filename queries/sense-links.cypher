// For each of $pairs, two lists of sense ids: the short chains of links from a sense of the first to one of the second.
// Each is [its senses' ids, their first words, its types]. A type ends in > if the link points forwards, or else in <.
UNWIND $pairs AS pair
CALL (pair) {
  CALL (pair) {
    MATCH (first:Sense WHERE first.id IN pair[0]), (second:Sense WHERE second.id IN pair[1])
    MATCH path = allShortestPaths((first)-[:HYPERNYM|INSTANCE_OF|SIMILAR_TO|VERB_GROUP|SEE_ALSO|DERIVATION|PERTAINYM
      |PART_OF|MEMBER_OF|SUBSTANCE_OF|ENTAILS|CAUSES|ATTRIBUTE|TOPIC|ANTONYM*0..3]-(second))
    RETURN nodes(path) AS senses, relationships(path) AS links
    UNION
    // Each side climbs the taxonomy once, and the climbs are joined where they meet.
    WITH [ids IN pair | COLLECT {
      MATCH climb = (sense:Sense WHERE sense.id IN ids)-[:HYPERNYM|INSTANCE_OF*0..7]->()
      RETURN [nodes(climb), relationships(climb)]
    }] AS climbs
    UNWIND climbs[0] AS up
    UNWIND [down IN climbs[1] WHERE down[0][-1] = up[0][-1] AND size(up[1]) + size(down[1]) <= 7
      AND none(link IN down[1] WHERE link IN up[1])] AS down
    RETURN up[0] + reverse(down[0])[1..] AS senses, up[1] + reverse(down[1]) AS links
  }
  RETURN collect([
    [sense IN senses | sense.id], [sense IN senses | sense.words[0]],
    [at IN range(0, size(links) - 1) | type(links[at]) + CASE WHEN startNode(links[at]) = senses[at] THEN '>' ELSE '<' END]
  ]) AS found
}
RETURN collect(found) AS chains
