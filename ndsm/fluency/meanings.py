"""What a word may mean: its senses if the network has them, and otherwise its one vector."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import VectorLayer
from ndsm.senses.inventory import has_senses, inventory_of
from ndsm.senses.usual import is_from_wordnet
from ndsm_loader.measures.nearest import unit
from ndsm_loader.store.senses import SENSE_POS
from ndsm_loader.wordnet.dictionary import CACHED_FORMS

NO_SENSE = -1


class Meanings(NamedTuple):
    """For each meaning of a word: its sense's id, its prior probability, its unit vector and its lemma.

    `nouns` marks the senses that WordNet has as nouns, and `names` those that it writes with a capital.
    """

    senses: np.ndarray
    priors: np.ndarray
    vectors: np.ndarray
    lemmas: tuple[str, ...]
    nouns: np.ndarray = np.zeros(1, bool)
    names: np.ndarray = np.zeros(1, bool)
    in_wordnet: bool = False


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
        """None unless the text is one word or entry."""
        if self.inventory:
            found = self.inventory.dictionary.candidates(text.lower())
            if found is None:
                return None
            nouns = self.inventory.index.pos[found.senses] == SENSE_POS.index("noun")
            listed = is_from_wordnet(self.graph, found.senses[0])
            vectors = self.inventory.vectors(found.senses)
            return Meanings(
                found.senses, found.priors, vectors, found.entries, nouns, found.capitalised, listed
            )
        if (word := self.word(text)) is None:
            return None
        vector = unit(np.hstack([layer.units(np.array([word])) for layer in self.layers]))
        return Meanings(np.array([NO_SENSE]), np.ones(1), vector, (self.graph.lexicon.spellings[word],))

    def of_words(self, words: np.ndarray) -> list[Meanings]:
        """Of the network's words, by id. What they need is fetched at once."""
        spellings = [self.graph.lexicon.spellings[word] for word in words.tolist()]
        self.fetch(spellings)
        return list(filter(None, map(self.meanings, spellings)))

    def fetch(self, texts: list[str]) -> None:
        if self.inventory:
            found = filter(None, (self.inventory.dictionary.candidates(text.lower()) for text in texts))
            self.inventory.vectors(np.concatenate([np.zeros(0, int), *(own.senses for own in found)]))
        else:
            words = np.array([word for word in map(self.word, texts) if word is not None], int)
            for layer in self.layers:
                layer.load(words)


space_of = per_network(Space)
