"""The phrases that the corpus showed often enough to have vectors, and the functions learnt from them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ndsm.graph import Graph
from ndsm.layers import VectorLayer
from ndsm.regression import REGRESSIONS, Linear
from ndsm_loader.errors import InputError, check_choice
from ndsm_loader.layers.nearest import unit

LEAST_EXAMPLES = 3
SAMPLED_MODIFIERS = 400
CACHED_FUNCTIONS = 256


@dataclass(frozen=True)
class Observed:
    """Phrases as their modifiers' and heads' ids, with their own unit vectors."""

    modifiers: np.ndarray
    heads: np.ndarray
    vectors: np.ndarray


class Examples:
    def __init__(self, graph: Graph, layer: VectorLayer) -> None:
        self.graph, self.layer = graph, layer
        arrays = graph.records.arrays("phrases")
        self._offsets, self._heads = arrays["offsets"], arrays["heads"]
        self.counts = np.diff(self._offsets)
        self.function = lru_cache(CACHED_FUNCTIONS)(self._train)

    @classmethod
    def of(cls, graph: Graph, space: str | None = None) -> "Examples":
        """The examples in a space: by default the one of sentence contexts."""
        graph.need_corpus("A trained composition")
        layer = graph.vector_layer(space or ("sentence" if "sentence" in graph.layers else "context"))
        if "phrases" not in layer.entry:
            spaces = ", ".join(name for name, other in graph.layers.items() if "phrases" in other.entry)
            raise InputError(
                f"The {layer.name} layer has no observed phrases to train on. Choose from: {spaces}."
            )
        return graph.kept(("examples", layer.name), lambda: cls(graph, layer))

    def observed(self, modifiers: list[int]) -> Observed:
        data = b"".join(self.graph.records.rows(f"{self.layer.name}.phrases", modifiers, step=50))
        vectors = np.frombuffer(data, "<f2").reshape(-1, self.layer.entry["dimensions"]).astype(np.float32)
        heads = np.concatenate(
            [self._heads[self._offsets[word] : self._offsets[word + 1]] for word in modifiers]
        )
        usable = vectors.any(axis=1) & self.layer.present[heads]
        return Observed(
            np.repeat(modifiers, self.counts[modifiers])[usable], heads[usable], unit(vectors[usable])
        )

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
            f"no lexical function for {self.graph.lexicon.names[modifier]}: it needs {LEAST_EXAMPLES} phrases seen "
            f"{self.layer.entry['phrase_count']} times, and the corpus has {self.counts[modifier]}"
        )

    def _train(self, modifier: int, regression: str) -> Linear | None:
        """A modifier's lexical function (Eq. 2.31): from its heads' vectors to its phrases'."""
        check_choice("regression", regression, REGRESSIONS)
        if self.counts[modifier] < LEAST_EXAMPLES:
            return None
        found = self.observed([modifier])
        return (
            REGRESSIONS[regression](self.layer.units(found.heads), found.vectors)
            if len(found.heads) > 1
            else None
        )
