"""The phrases that the corpus showed often enough to have vectors, and the functions learnt from them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.measures.nearest import unit
from ndsm.core.store.codecs import unpack_halves
from ndsm.core.store.schema import Key
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import VectorLayer
from ndsm.similarity.composition.regression import REGRESSIONS, Linear

MIN_EXAMPLES = 3
SAMPLED_MODIFIERS = 400
CACHED_FUNCTIONS = 256


@dataclass(frozen=True)
class Observed:
    """Phrases as their modifiers' and heads' ids, with their own unit vectors."""

    modifiers: np.ndarray
    heads: np.ndarray
    vectors: np.ndarray


class ObservedPhrases:
    def __init__(self, graph: Graph, layer: VectorLayer) -> None:
        self.graph, self.layer = graph, layer
        arrays = graph.records.arrays(Key.PHRASES)
        added = len(graph.lexicon) - graph.manifest["words"]
        self._offsets, self._heads = np.pad(arrays["offsets"], (0, added), "edge"), arrays["heads"]
        self.counts = np.diff(self._offsets)
        self._keys = np.append(np.repeat(np.arange(len(self.counts)), self.counts) << 32 | self._heads, -2)
        self._vectors = np.zeros((len(self._heads), layer.entry["dimensions"]), np.float16)
        self._loaded: set[int] = set()
        self.function = lru_cache(CACHED_FUNCTIONS)(self._train)

    def commonest(self, top: int) -> list[int]:
        """The modifiers with the most phrases."""
        return np.argsort(-self.counts, kind="stable")[:top].tolist()

    def observed(self, modifiers: list[int]) -> Observed:
        rows = [np.arange(self._offsets[word], self._offsets[word + 1]) for word in modifiers]
        return self._at(np.concatenate(rows))

    def with_head(self, head: int) -> Observed:
        return self._at(np.flatnonzero(self._heads == head))

    def _at(self, rows: np.ndarray) -> Observed:
        self._load(np.unique(self._keys[rows] >> 32).tolist())
        rows = rows[self._vectors[rows].any(axis=1) & self.layer.present[self._heads[rows]]]
        return Observed(
            self._keys[rows] >> 32, self._heads[rows], unit(self._vectors[rows].astype(np.float32))
        )

    def vectors_of(self, phrases: np.ndarray) -> np.ndarray:
        """The observed vector of each padded row of ids that is such a phrase, and zeros for any other."""
        padded = np.pad(phrases, ((0, 0), (0, 2)), constant_values=-1).astype(np.int64)
        keys = np.where((padded[:, 1] >= 0) & (padded[:, 2] < 0), padded[:, 0] << 32 | padded[:, 1], -1)
        rows = np.searchsorted(self._keys[:-1], keys)
        seen = self._keys[rows] == keys
        self._load(np.unique(padded[seen, 0]).tolist())
        vectors = np.zeros((len(phrases), self._vectors.shape[1]), np.float32)
        vectors[seen] = self._vectors[rows[seen]]
        return vectors

    def _load(self, modifiers: list[int]) -> None:
        missing = [word for word in modifiers if word not in self._loaded]
        for word, data in zip(missing, self.graph.records.rows(Key.PHRASES, missing, step=100), strict=True):
            self._vectors[self._offsets[word] : self._offsets[word + 1]].ravel()[:] = unpack_halves(data)
            self._loaded.add(word)

    @cached_property
    def sample(self) -> Observed:
        """The phrases of modifiers spread evenly over the vocabulary, for what is trained on all at once."""
        modifiers = np.flatnonzero(self.counts * self.layer.present[:-1])
        if not len(modifiers):
            raise InputError(
                f"No phrase occurs {self.layer.entry['phrase_count']} times in the corpus, so nothing can be "
                "trained. Use additive, multiplicative or predication, or a larger corpus."
            )
        return self.observed(modifiers[:: -(-len(modifiers) // SAMPLED_MODIFIERS)].tolist())

    def lack(self, modifier: int) -> str:
        """Why a modifier has no function."""
        return (
            f"no lexical function for {self.graph.lexicon.names[modifier]}: it needs {MIN_EXAMPLES} phrases seen "
            f"{self.layer.entry['phrase_count']} times, and the corpus has {self.counts[modifier]}"
        )

    def _train(self, modifier: int, regression: str) -> Linear | None:
        """A modifier's lexical function (Eq. 2.31): from its heads' vectors to its phrases'."""
        if self.counts[modifier] < MIN_EXAMPLES or len((phrases := self.observed([modifier])).heads) < 2:
            return None
        return REGRESSIONS[regression](self.layer.units(phrases.heads), phrases.vectors)


_observed_phrases = per_network(ObservedPhrases)


def observed_phrases(graph: Graph, layer: str | None = None) -> ObservedPhrases:
    graph.need_corpus("A trained composition")
    if graph.layer(layer or "context").name != "context":
        raise InputError(
            f"The {layer} layer has no observed phrases to train on. Only the context layer has."
        )
    return _observed_phrases(graph, graph.vector_layer("context"))
