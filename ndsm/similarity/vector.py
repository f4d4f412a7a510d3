"""Vector models: the cosine of two composed vectors."""

from dataclasses import dataclass

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import Texts
from ndsm.results.reading import joined
from ndsm.similarity.composition.functions import Compose, Setting
from ndsm.similarity.composition.observed import MIN_EXAMPLES
from ndsm.similarity.model import Model, Scores, departures


def cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The cosine of each pair of rows. A zero vector has no answer."""
    lengths = np.sqrt(np.vecdot(first, first).astype(np.float64) * np.vecdot(second, second))
    return np.clip(np.vecdot(first, second) / np.where(lengths > 1e-12, lengths, np.nan), -1, 1)


@dataclass(frozen=True)
class VectorScorer(Model):
    graph: Graph
    composition: str
    setting: Setting
    compose: Compose
    head: str | None = None

    @property
    def name(self) -> str:
        how = f", {self.setting.regression}" if self.composition == "lexical-function" else ""
        return f"{self.setting.layer.name}, {self.composition}{how}" + departures(head=(self.head, None))

    def cells(self, words: int) -> int:
        return 4000  # Batches of about a thousand pairs stay in the processor's cache.

    def phrases(self, texts: Texts) -> Phrases:
        return Phrases.of(texts, self.setting.layer, self.head)

    def vectors(self, phrases: Phrases) -> np.ndarray:
        """Compose each phrase, from its head's vector outwards, one modifier at a time."""
        vectors, lengths = self.setting.layer.units(phrases.heads), phrases.lengths
        for step in range(2, lengths.max(initial=0) + 1):
            rows = np.flatnonzero(lengths >= step)
            vectors[rows] = self.compose(phrases.ids[rows, lengths[rows] - step], vectors[rows])
        return vectors

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        a, b = self.phrases(first), self.phrases(second)
        values = cosines(self.vectors(a), self.vectors(b))
        causes = [""] * len(values)
        for row in np.flatnonzero(np.isnan(values) & (a.lengths > 0) & (b.lengths > 0)).tolist():
            causes[row] = self._cause(a.modifiers(row) + b.modifiers(row))
        return Scores(values, joined(a.notes, b.notes, causes))

    def _cause(self, modifiers: list[int]) -> str:
        if self.composition == "lexical-function":
            examples = self.setting.examples
            if lacks := [examples.lack(word) for word in modifiers if examples.counts[word] < MIN_EXAMPLES]:
                return "; ".join(lacks)
        return "a composed vector is zero"
