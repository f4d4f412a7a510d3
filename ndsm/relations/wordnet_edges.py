"""The pairs of a network's words whose main senses WordNet links, found for the whole vocabulary at once."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import NOUN
from ndsm.reading.taxonomy import link_matrix
from ndsm.relations.chains import STEP

MIN_WEIGHT = 0.75
"""An edge between two words names no sense, so it is stored only for senses that are about the likeliest."""
STEPS_UP, MIN_HYPONYMS = 10, 6


@dataclass(frozen=True)
class WordLinks:
    """Each result has a row and a column for each word, and holds the strength of the chains between the two."""

    graph: Graph

    @cached_property
    def _main(self) -> csr_array:
        """The weights of each word's main senses. A word that is only another's inflection has none."""
        inventory, lexicon = inventory_of(self.graph), self.graph.lexicon
        index, counts = inventory.index, np.diff(inventory.index.offsets)
        weights = index.priors / np.repeat(np.maximum.reduceat(index.priors, index.offsets[:-1]), counts)
        by_entry = csr_array(
            (weights * (weights >= MIN_WEIGHT), index.senses.copy(), np.append(index.offsets, len(weights))),
            (len(counts) + 1, len(inventory)),
        )
        entries = [inventory.dictionary.ids.get(name.lower(), -1) for name in lexicon.names]
        main = by_entry[np.where(lexicon.stop | lexicon.negation, -1, entries)]
        main.eliminate_zeros()
        return main

    def _links(self, *types: str) -> csr_array:
        return STEP * link_matrix(self.graph, self._main.shape[1], *types)

    def _words(self, reached: csr_array) -> csr_array:
        return (reached @ self._main.T).minimum(STEP)

    def opposite(self) -> csr_array:
        return self._words(self._main @ self._links("ANTONYM"))

    def above(self) -> csr_array:
        """Only a noun with several hyponyms names a class. Other hypernyms are often mere near synonyms."""
        up = self._links("HYPERNYM", "INSTANCE_OF")
        reached = frontier = self._main @ up
        for _ in range(STEPS_UP - 1):
            frontier = frontier @ up
            reached = reached.maximum(frontier)
        nouns = inventory_of(self.graph).index.pos == NOUN
        return self._words(reached.multiply(nouns & ((up > 0).sum(axis=0) >= MIN_HYPONYMS)).tocsr())
