"""What a word may mean: its senses if the network has them, and otherwise its one vector."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ndsm.core.measures.nearest import unit
from ndsm.core.wordnet.dictionary import CACHED_FORMS
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import VectorLayer
from ndsm.reading.disambiguation import weigh_in_context
from ndsm.reading.inventory import has_senses, inventory_of, is_listed_sense
from ndsm.reading.mentions import NOUN

NO_SENSE = -1


class Meanings(NamedTuple):
    """The meanings of one word. Each array has an entry for each meaning."""

    senses: np.ndarray
    priors: np.ndarray
    vectors: np.ndarray
    lemmas: tuple[str, ...]
    nouns: np.ndarray = np.zeros(1, bool)
    in_wordnet: bool = False
    is_name: bool = False
    """Whether WordNet writes the word with a capital in every sense."""

    def weights(self, context: np.ndarray | None = None) -> np.ndarray:
        return self.priors if context is None else weigh_in_context(self.priors, self.vectors, context)


def word_vectors(words: Iterable[Meanings], context: np.ndarray | None = None) -> np.ndarray:
    """A unit vector for each word: the sum of its senses, each weighted by its prior and its fit to any context."""
    return unit(np.array([word.weights(context) @ word.vectors for word in words]))


class Space:
    """The vectors that responses are compared by."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.inventory = inventory_of(graph) if has_senses(graph) else None
        self.layers = [layer for layer in graph.main_layers if isinstance(layer, VectorLayer)]
        self.layers = self.layers or [graph.vector_layer()]
        self.meanings = lru_cache(CACHED_FORMS)(self._meanings)

    @property
    def name(self) -> str:
        layers = " and ".join(layer.name for layer in self.layers)
        return (
            f"sense vectors, from {layers}" if self.inventory else f"word vectors of {layers}, with no senses"
        )

    def word(self, text: str) -> int | None:
        """The id of the one word that a text is, if it has a vector."""
        tokens = self.graph.lexicon.read(text).tokens
        known = (
            len(tokens) == 1 and tokens[0].word and any(layer.present[tokens[0].id] for layer in self.layers)
        )
        return tokens[0].id if known else None

    def _meanings(self, text: str) -> Meanings | None:
        """A text's meanings, or None unless it is one word or entry."""
        if self.inventory:
            if (entry := self.inventory.dictionary.candidates(text.lower())) is None:
                return None
            return Meanings(
                entry.senses,
                entry.priors,
                self.inventory.vectors(entry.senses),
                entry.entries,
                nouns=self.inventory.index.pos[entry.senses] == NOUN,
                in_wordnet=is_listed_sense(self.graph, entry.senses[0]),
                is_name=all(entry.capitalised),
            )
        if (word := self.word(text)) is None:
            return None
        vector = unit(np.hstack([layer.units(np.array([word])) for layer in self.layers]))
        return Meanings(np.array([NO_SENSE]), np.ones(1), vector, (self.graph.lexicon.spellings[word],))

    def ids(self, texts: Iterable[str]) -> np.ndarray:
        """The distinct words among some texts."""
        return np.array(sorted({word for word in map(self.word, texts) if word is not None}), int)

    def of_words(self, words: np.ndarray) -> list[Meanings]:
        """The meanings of some of the network's words, given by id. The padding, -1, is skipped."""
        spellings = [self.graph.lexicon.spellings[word] for word in words[words >= 0]]
        self.fetch(spellings)
        return list(filter(None, map(self.meanings, spellings)))

    def near(self, vectors: np.ndarray, top: int) -> list[Meanings]:
        """The meanings of the words nearest to some vectors of the first layer."""
        return self.of_words(self.layers[0].search(unit(vectors), top)[0])

    def fetch(self, texts: Sequence[str]) -> None:
        """Load the vectors of many texts in one query."""
        if self.inventory:
            entries = filter(None, (self.inventory.dictionary.candidates(text.lower()) for text in texts))
            self.inventory.vectors(np.array([sense for entry in entries for sense in entry.senses], int))
        else:
            for layer in self.layers:
                layer.load(self.ids(texts))


space_of = per_network(Space)
