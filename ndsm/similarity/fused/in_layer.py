"""Pairs of texts as one layer sees them. It offers what `InSenses` does, and the words' neighbourhoods too."""

from dataclasses import dataclass

import numpy as np

from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.nearest import nearest
from ndsm.graph.phrases import Phrases, distinct
from ndsm.graph.texts import trimmed
from ndsm.similarity.metrics import ActivatedPairs, Profiles

NEIGHBOURS = 10
MAX_ACTIVE_WORDS = 24
"""Of a longer text, only the rarest words activate their neighbours, so that cost grows only with its length."""


@dataclass(frozen=True)
class InLayer:
    """`ids` has a row of word ids for each text, and `first` and `second` are each pair's two rows."""

    graph: Graph
    layer: Layer
    ids: np.ndarray
    first: np.ndarray
    second: np.ndarray

    @cached_property
    def words(self) -> list[np.ndarray]:
        return [trimmed(self.ids[rows]) for rows in (self.first, self.second)]

    @cached_property
    def weights(self) -> list[np.ndarray]:
        return [Phrases(words, []).sif_weights(self.graph.lexicon) for words in self.words]

    @cached_property
    def between(self) -> np.ndarray:
        """The similarity S of each word of the first text to each word of the second, or 0 if it is negative."""
        return np.maximum(self.layer.similarity(*self.words), 0)

    def name(self, word: int) -> str:
        return self.graph.lexicon.names[word]

    @cached_property
    def profiles(self) -> Profiles:
        """The union of the words' nearest neighbours, with each member's weighted S to the two texts."""
        first, second = self.words
        activated = ActivatedPairs(
            self.layer.similarity, first, second, self._neighbours(first), self._neighbours(second)
        )
        return activated.weighted(*self.weights)

    def _neighbours(self, words: np.ndarray) -> np.ndarray:
        if words.shape[1] > MAX_ACTIVE_WORDS:
            words = distinct(words)
            frequencies = np.where(words >= 0, self.graph.lexicon.frequency[words], np.inf)
            words = np.take_along_axis(words, np.argsort(frequencies, kind="stable")[:, :MAX_ACTIVE_WORDS], 1)
        neighbours, _ = nearest(self.graph, self.layer, words.ravel(), min(NEIGHBOURS, self.layer.depth))
        return neighbours.reshape(len(words), -1)
