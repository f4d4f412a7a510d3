"""A batch of pairs, with the work that several features share done once."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ndsm.activation.schemes import Activator
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.phrases import Phrases, distinct
from ndsm.graph.texts import Texts
from ndsm.similarity.metrics import ActivatedPairs

NEIGHBOURS = 10
LENGTHS = ("words", "phrases", "sentences")
PHRASE_TOKENS = 4


def length_kinds(first: Texts, second: Texts) -> np.ndarray:
    """Each pair's place in LENGTHS: two single content words, two texts of up to four tokens, or longer."""
    tokens = np.maximum(first.real.sum(axis=1), second.real.sum(axis=1))
    return np.where(
        np.maximum(first.lengths, second.lengths) <= 1, 0, np.where(tokens <= PHRASE_TOKENS, 1, 2)
    )


class WordActivations:
    """Each word's own activation, from the union query, kept since a batch repeats its words.

    The `cosine` metric runs over all of a pair's members at once, so it needs no more than these.
    """

    def __init__(self, graph: Graph, layer: Layer) -> None:
        self._activator = Activator(graph, layer, "union", min(NEIGHBOURS, layer.depth))
        self._members = np.full((len(graph.lexicon) + 1, NEIGHBOURS), -1, np.int32)
        self._known = np.arange(len(self._members)) == len(graph.lexicon)

    def __getitem__(self, words: np.ndarray) -> np.ndarray:
        new = np.unique(words[~self._known[words]])
        if len(new):
            found = self._activator(Phrases(new[:, None], [""] * len(new))).ids
            self._members[new, : found.shape[1]], self._known[new] = found, True
        return self._members[words].reshape(len(words), -1)


_word_activations = per_network(WordActivations)


@dataclass(frozen=True)
class InLayer:
    """The pairs as one layer sees them. Negations are left to their penalty, unless a text has nothing else."""

    graph: Graph
    layer: Layer
    first: Phrases
    second: Phrases

    @cached_property
    def answered(self) -> np.ndarray:
        return (self.first.lengths > 0) & (self.second.lengths > 0)

    @cached_property
    def weights(self) -> tuple[np.ndarray, np.ndarray]:
        return self.first.sif_weights(self.graph.lexicon), self.second.sif_weights(self.graph.lexicon)

    @cached_property
    def field(self) -> ActivatedPairs:
        near = _word_activations(self.graph, self.layer)
        return ActivatedPairs(
            self.layer.similarity,
            self.first.ids,
            self.second.ids,
            near[self.first.ids],
            near[self.second.ids],
        )

    @cached_property
    def between(self) -> np.ndarray:
        """S of each word of the first text with each of the second, and 0 for a negative one."""
        return self.field.own_similarities


@dataclass(frozen=True)
class Pairs:
    graph: Graph
    first: Texts
    second: Texts
    memo: dict[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def affirmed(self) -> tuple[Texts, Texts]:
        """The two texts, with their negations no longer counted as content."""
        return self.first.without(self.graph.lexicon.negation), self.second.without(
            self.graph.lexicon.negation
        )

    @cached_property
    def layers(self) -> dict[str, InLayer]:
        views = (
            (layer, [Phrases.of(texts, layer) for texts in self.affirmed]) for layer in self.graph.main_layers
        )
        return {layer.name: InLayer(self.graph, layer, *sides) for layer, sides in views}

    @cached_property
    def same(self) -> np.ndarray:
        """Whether each content word of the first text is each of the second."""
        first, second = self.affirmed
        return (
            (first.ids[:, :, None] == second.ids[:, None, :])
            & (first.content & (first.ids >= 0))[:, :, None]
            & second.content[:, None, :]
        )

    @cached_property
    def unshared(self) -> tuple[np.ndarray, np.ndarray]:
        """Each text's known content words that the other lacks."""
        first, second = self.affirmed
        return distinct(np.where(first.content & ~self.same.any(axis=2), first.ids, -1)), distinct(
            np.where(second.content & ~self.same.any(axis=1), second.ids, -1)
        )
