"""What every model offers, and the batching that they share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from operator import add

import numpy as np

from ndsm.core.text.lexicon import Reading
from ndsm.core.threads import in_threads
from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts
from ndsm.results.comparison import Part
from ndsm.results.senses import TextRelation

BATCH_CELLS = 2**22
MAX_BATCH = 8192


@dataclass(frozen=True)
class Scores:
    """A score for each pair, NaN for no answer, and a note on each. `score` adds the `unknown` words.

    A default model gives `relations` too.
    """

    values: np.ndarray
    notes: list[str]
    unknown: list[tuple[str, ...]] | None = None
    relations: list[TextRelation | None] | None = None


def departures(**settings: tuple[object, object]) -> str:
    """The end of a model's name: each setting, given with its default, that differs from it."""
    return "".join(f", {name} {value}" for name, (value, default) in settings.items() if value != default)


class Model(ABC):
    """A model on one open network, ready to score."""

    graph: Graph
    has_percentiles = False
    parallel = False
    """Whether several batches may be scored at once."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def score_batch(self, first: Texts, second: Texts) -> Scores:
        """Score pairs that are few enough to hold in memory at once."""

    def read(self, text: str) -> Reading:
        """How the model reads a text."""
        return self.graph.lexicon.read(text)

    def unknown(self, texts: Texts) -> list[tuple[str, ...]]:
        """Each text's words that the model cannot read."""
        return texts.unknown()

    def cells(self, words: int) -> int:
        """About how many numbers the model holds for a pair with this many content words in all."""
        return 300 * words

    def explain(self, first: Texts, second: Texts, score: float) -> tuple[Part, ...]:
        """The parts of the score that the model gave to a batch of one pair."""
        return (Part(self.name, None, score, score),)

    def percentiles(self, scores: np.ndarray, first: Texts, second: Texts) -> np.ndarray:
        """Each score's percentile among random pairs, for a model that `has_percentiles`."""
        return np.full(len(scores), np.nan)

    def score(self, first: Texts, second: Texts) -> Scores:
        """Score any number of pairs."""
        values, notes = np.full(len(first), np.nan), np.full(len(first), "", object)
        unknown, relations = np.empty((2, len(first)), object)

        def fill(rows: np.ndarray) -> None:
            texts = first.rows(rows), second.rows(rows)
            batch = self.score_batch(*texts)
            values[rows], notes[rows], relations[rows] = batch.values, batch.notes, batch.relations
            unknown[rows] = np.fromiter(batch.unknown or map(add, *map(self.unknown, texts)), object)

        in_threads(fill, list(self.batches(first, second)), self.parallel)
        return Scores(values, notes.tolist(), unknown.tolist(), relations.tolist())

    def batches(self, first: Texts, second: Texts) -> Iterator[np.ndarray]:
        """Groups of pairs of like length, so that little is padding and memory is bounded."""
        sizes = np.ceil(2 * np.log2(np.maximum(np.maximum(first.lengths, second.lengths), 2)))
        for size in np.unique(sizes):
            rows = np.flatnonzero(sizes == size)
            step = min(MAX_BATCH, max(1, BATCH_CELLS // self.cells(2 * int(2 ** (size / 2)))))
            yield from np.split(rows, range(step, len(rows), step))
