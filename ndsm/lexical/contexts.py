"""Measures on two words' raw contexts: APSyn, APAnt, SLQS, WeedsPrec, and the features of ROOT9."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ndsm.graph.graph import Graph, per_network
from ndsm_loader.measures.association import unpack_row
from ndsm_loader.measures.contexts import APSYN_CONTEXTS, apsyn, row_weights, top_contexts
from ndsm_loader.measures.weighting import Margins, plmi, ppmi

SLQS_CONTEXTS, ROOT9_CONTEXTS, APANT_CONTEXTS = 50, 1000, 250


def entropy(counts: np.ndarray) -> float:
    """In bits."""
    shares = counts / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


@dataclass(frozen=True)
class Row:
    """One word's contexts, their counts and their PPMI, and its top contexts by PPMI."""

    columns: np.ndarray
    counts: np.ndarray
    weights: np.ndarray
    top: np.ndarray


class Contexts:
    """The measures take two arrays of word ids, and give NaN where a word has no contexts."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        arrays = graph.records.arrays("contexts")
        self.margins = Margins(arrays["totals"], arrays["spread"], arrays["totals"].sum())
        self.entropies, self._stored = arrays["entropies"], np.append(arrays["present"], False)
        self._rows: dict[int, Row | None] = {}
        self._traits: dict[int, tuple[float, ...]] = {}

    def rows(self, words: np.ndarray) -> list[Row | None]:
        """A word with no context above chance has no row."""
        missing = [word for word in np.unique(words[self._stored[words]]).tolist() if word not in self._rows]
        for word, data in zip(missing, self.graph.records.rows("contexts", missing), strict=True):
            columns, counts = unpack_row(data)
            weights = row_weights(columns, counts, ppmi, self.margins).astype(np.float32)
            top = top_contexts(columns, weights, ROOT9_CONTEXTS, self.graph.lexicon.alphabetical)
            self._rows[word] = Row(columns, counts, weights, top) if len(top) else None
        return [self._rows.get(word) for word in words.tolist()]

    def pairs(self, first: np.ndarray, second: np.ndarray) -> Iterator[tuple[int, Row, Row]]:
        """The place and the two rows of each pair that has both."""
        rows = self.rows(np.concatenate([first, second]))
        for place, (x, y) in enumerate(zip(rows[: len(first)], rows[len(first) :], strict=True)):
            if x and y:
                yield place, x, y

    def apsyn_of(self, x: Row, y: Row, top: int = APSYN_CONTEXTS) -> float:
        """The sum of 2 / (rank 1 + rank 2) over the contexts in both words' `top`, by PPMI."""
        return float(apsyn(x.top[:top], y.top[:top], len(self.entropies)))

    def apsyn(self, first: np.ndarray, second: np.ndarray, top: int = APSYN_CONTEXTS) -> np.ndarray:
        values = np.full(len(first), np.nan)
        for place, x, y in self.pairs(first, second):
            values[place] = self.apsyn_of(x, y, top)
        return values

    def apant(self, first: np.ndarray, second: np.ndarray, top: int = APANT_CONTEXTS) -> np.ndarray:
        """1 / APSyn: infinite where the top contexts do not overlap."""
        with np.errstate(divide="ignore"):
            return 1 / self.apsyn(first, second, top)

    def overlaps(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Four rows: the cosine of the PPMI rows; WeedsPrec each way; how often the two share a window.

        WeedsPrec is the share of one word's weight that lies on contexts which the other has too.
        """
        values, spread = np.full((4, len(first)), np.nan), np.zeros(len(self.entropies), np.float32)
        for place, x, y in self.pairs(first, second):
            small, large = (x, y) if len(x.columns) < len(y.columns) else (y, x)
            spread[large.columns] = large.weights
            own, other = small.weights, spread[small.columns]
            spread[large.columns] = 0
            shares = own @ (other > 0) / own.sum(), other @ (own > 0) / large.weights.sum()
            at = x.columns.searchsorted(second[place])
            met = x.counts[at] if at < len(x.columns) and x.columns[at] == second[place] else 0
            cosine = own @ other / np.sqrt((own @ own) * (large.weights @ large.weights))
            values[:, place] = cosine, *(shares if small is x else shares[::-1]), met
        return values

    def traits(self, words: np.ndarray) -> np.ndarray:
        """Five rows: each word's generality E, frequency, entropy, and its top contexts' mean frequency and entropy.

        E is the median entropy of the top 50 contexts by PLMI. The other four are ROOT9's.
        """
        for word, row in zip(words.tolist(), self.rows(words), strict=True):
            if row and word not in self._traits:
                local = row_weights(row.columns, row.counts, plmi, self.margins)
                salient = top_contexts(row.columns, local, SLQS_CONTEXTS, self.graph.lexicon.alphabetical)
                own = (
                    self.counts[word],
                    entropy(row.counts),
                    self.counts[row.top].mean(),
                    self.entropies[row.top].mean(),
                )
                self._traits[word] = float(np.median(self.entropies[salient])), *own
        return np.array([self._traits.get(word, (np.nan,) * 5) for word in words.tolist()]).reshape(-1, 5).T

    def slqs(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """1 - E1 / E2. It is positive where the second word is the more general."""
        general = self.traits(second)[0]
        return 1 - self.traits(first)[0] / np.where(general > 0, general, np.nan)

    def root9(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """ROOT9's nine features, a row for each pair."""
        return np.vstack(
            [self.traits(first)[1:], self.traits(second)[1:], self.apsyn(first, second, ROOT9_CONTEXTS)]
        ).T

    @cached_property
    def counts(self) -> np.ndarray:
        return self.graph.usage["counts"]


@per_network
def contexts_of(graph: Graph) -> Contexts:
    graph.need_corpus("A measure on contexts")
    return Contexts(graph)
