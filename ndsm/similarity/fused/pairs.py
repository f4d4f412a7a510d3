"""A batch of pairs of texts, with the work that several features and penalties share done once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts
from ndsm.reading.in_senses import InSenses
from ndsm.reading.inventory import has_senses
from ndsm.reading.mentions import MAX_PHRASE_TOKENS
from ndsm.reading.readings import Readings
from ndsm.reading.wording import Wording
from ndsm.similarity.alignment.aligning import Alignment, align
from ndsm.similarity.fused.in_layer import InLayer

LENGTHS = ("words", "phrases", "sentences")
WORDS, PHRASES, SENTENCES = range(len(LENGTHS))
T = TypeVar("T")


@dataclass(frozen=True)
class Pairs:
    """`first` and `second` are the indices in `readings` of each pair's two texts."""

    readings: Readings
    first: np.ndarray
    second: np.ndarray
    measured: dict[str, np.ndarray] = field(default_factory=dict)
    """The values of each feature that has been measured, so that several presets can share them."""

    @classmethod
    def of(cls, graph: Graph, first: Texts, second: Texts, runs_encoder: bool = False) -> "Pairs":
        return cls(*Readings.of_pairs(graph, first, second, runs_encoder))

    def __len__(self) -> int:
        return len(self.first)

    @property
    def graph(self) -> Graph:
        return self.readings.graph

    def sides(self, values: np.ndarray) -> np.ndarray:
        """From a value for each text: a row for the first texts, and a row for the second."""
        return values[np.array([self.first, self.second])]

    def items(self, values: Sequence[T]) -> list[tuple[T, T]]:
        """From an item for each text: each pair's two."""
        indices = zip(self.first.tolist(), self.second.tolist(), strict=True)
        return [(values[first], values[second]) for first, second in indices]

    @cached_property
    def lengths(self) -> np.ndarray:
        """Each pair's index in LENGTHS: two single content words, two texts of up to four tokens, or longer."""
        is_phrase = self.sides(self.readings.token_counts).max(axis=0) <= MAX_PHRASE_TOKENS
        return np.select(
            [self.sides(self.readings.is_word).all(axis=0), is_phrase], [WORDS, PHRASES], SENTENCES
        )

    def by_length(self) -> Iterator[tuple[np.ndarray, "Pairs"]]:
        """The pairs of words, of phrases and of sentences, each with their rows."""
        for length in np.unique(self.lengths):
            rows = np.flatnonzero(self.lengths == length)
            yield rows, Pairs(self.readings, self.first[rows], self.second[rows])

    @cached_property
    def layers(self) -> dict[str, InLayer]:
        return {
            name: InLayer(self.graph, self.graph.layer(name), phrases.ids, self.first, self.second)
            for name, phrases in self.readings.in_layers.items()
        }

    @cached_property
    def senses(self) -> InSenses:
        return InSenses(self.readings.senses, self.first, self.second)

    @cached_property
    def wordings(self) -> list[tuple[Wording, Wording]]:
        return self.items(self.readings.wordings)

    @cached_property
    def alignments(self) -> list[Alignment]:
        if has_senses(self.graph):
            return align(self.graph, self.wordings, self.senses.between, self.readings.senses)
        return align(self.graph, self.wordings, self.layers[self.graph.layer().name].between, None)
