"""A model that scores one pair at a time, and how a measure on words extends to phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ndsm.core.text.lexicon import Reading
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.texts import Texts
from ndsm.similarity.model import Model, Scores

T = TypeVar("T")


class NoAnswer(Exception):
    """Why a measure has no answer for a pair."""


@dataclass(frozen=True)
class PairModel(Model):
    graph: Graph
    label: str
    measure: Callable[[Reading, Reading], float]
    prefetch: Callable[[np.ndarray], object] = lambda _words: None

    @property
    def name(self) -> str:
        return self.label

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        self.prefetch(np.union1d(first.ids, second.ids))
        values, notes = np.full(len(first), np.nan), [""] * len(first)
        for row, pair in enumerate(zip(first, second, strict=True)):
            try:
                values[row] = self.measure(*pair)
            except NoAnswer as cause:
                notes[row] = str(cause)
        return Scores(values, notes)


def covered(reading: Reading, entries: Sequence[T | None], source: str) -> list[T]:
    """The entries that a source has for a text's content words. It must have more than half of them."""
    lacking = [token.text for token, item in zip(reading.content, entries, strict=True) if item is None]
    if 2 * len(lacking) >= len(entries):
        raise NoAnswer(f"{source} lacks {', '.join(lacking)}" if lacking else "a text has no words")
    return [item for item in entries if item is not None]


def layer_words(reading: Reading, layer: Layer) -> np.ndarray:
    ids = [token.id if layer.present[token.id] else None for token in reading.content]
    return np.array(covered(reading, ids, f"the {layer.name} layer"))


def aligned(similarity: np.ndarray) -> float:
    """Each word's best match in the other text, averaged over each text and then over the two.

    NaN marks two words that the measure cannot compare. A word with no other kind of match is passed over.
    """
    if np.isnan(similarity).all():
        raise NoAnswer("the texts have no senses that this measure can compare")
    return float(sum(np.nanmean(np.fmax.reduce(similarity, axis=axis)) for axis in (0, 1))) / 2


def closeness(distance: float) -> float:
    """A distance as a similarity, so that a higher score always means more alike."""
    return 1 / (1 + distance)
