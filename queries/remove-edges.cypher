// Run by a build: delete the edges from the first word of each of $pairs to the second, which a user gave a weight of 0.
// The edges by which a word is read stay, and so do its top contexts. Opposites are stored both ways.
UNWIND $pairs AS pair
MATCH (first:Word {id: pair[0]})-[edge:!(FORM_OF|BASE_FORM|TOP_CONTEXT)]-(:Word {id: pair[1]})
WHERE startNode(edge) = first OR edge:OPPOSITE
DELETE edge
