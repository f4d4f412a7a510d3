"""Measures on two words' raw contexts: APSyn, APAnt, SLQS, WeedsPrec, and the features of ROOT9."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ndsm.core.measures.contexts import APSYN_CONTEXTS, apsyn, row_weights, top_contexts
from ndsm.core.measures.weighting import Margins, plmi, ppmi
from ndsm.core.store.codecs import unpack_counts
from ndsm.core.store.schema import Key
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import RankLayer

SLQS_CONTEXTS, ROOT9_CONTEXTS, APANT_CONTEXTS = 50, 1000, 250


def entropy(counts: np.ndarray) -> float:
    """In bits."""
    probabilities = counts / counts.sum()
    return float(-(probabilities * np.log2(probabilities)).sum())


@dataclass(frozen=True)
class Row:
    """One word's contexts, their counts and their PPMI, and its top contexts by PPMI."""

    columns: np.ndarray
    counts: np.ndarray
    weights: np.ndarray
    top: np.ndarray


class Overlaps(NamedTuple):
    """For each pair: the cosine of the PPMI rows, WeedsPrec each way, and how often the two share a window."""

    cosine: np.ndarray
    weeds_prec: np.ndarray
    weeds_reversed: np.ndarray
    cooccurrence: np.ndarray


class Traits(NamedTuple):
    """For each word: SLQS's generality E, and then ROOT9's four features of one word."""

    generality: np.ndarray
    frequency: np.ndarray
    entropy: np.ndarray
    context_frequency: np.ndarray
    context_entropy: np.ndarray


class Contexts:
    """The measures take two arrays of word ids, and give NaN where a word has no contexts."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        arrays = graph.records.arrays(Key.CONTEXTS)
        self.margins = Margins(arrays["totals"], arrays["spread"], arrays["totals"].sum())
        self.entropies = arrays["entropies"]
        self.counts = graph.usage["counts"]
        self._stored = np.append(arrays["present"], False)
        self._rows: dict[int, Row | None] = {}
        self._traits: dict[int, tuple[float, ...]] = {}

    def rows(self, words: np.ndarray) -> list[Row | None]:
        """A word with no context above chance has no row. Its TOP_CONTEXT edges, if any, give its first contexts."""
        missing = [word for word in np.unique(words[self._stored[words]]).tolist() if word not in self._rows]
        ranked = self.graph.layers.get("apsyn")
        stored_tops = (
            dict(zip(missing, ranked.tops(np.array(missing, int)), strict=True))
            if isinstance(ranked, RankLayer)
            else {}
        )
        for word, data in zip(missing, self.graph.records.rows(Key.CONTEXTS, missing), strict=True):
            columns, counts = unpack_counts(data)
            weights = row_weights(columns, counts, ppmi, self.margins).astype(np.float32)
            top = top_contexts(columns, weights, ROOT9_CONTEXTS, self.graph.lexicon.alphabetical)
            if (first := stored_tops.get(word)) is not None:
                top = np.append(first[first >= 0], top[APSYN_CONTEXTS:])
            self._rows[word] = Row(columns, counts, weights, top) if len(top) else None
        return [self._rows.get(word) for word in words.tolist()]

    def pairs(self, first: np.ndarray, second: np.ndarray) -> Iterator[tuple[int, Row, Row]]:
        """The index and the two rows of each pair that has both."""
        rows = self.rows(np.concatenate([first, second]))
        for index, (x, y) in enumerate(zip(rows[: len(first)], rows[len(first) :], strict=True)):
            if x and y:
                yield index, x, y

    def apsyn_of(self, x: Row, y: Row, top: int = APSYN_CONTEXTS) -> float:
        """The sum of 2 / (rank 1 + rank 2) over the contexts in both words' `top`, by PPMI."""
        return float(apsyn(x.top[:top], y.top[:top], len(self.entropies)))

    def apsyn(self, first: np.ndarray, second: np.ndarray, top: int = APSYN_CONTEXTS) -> np.ndarray:
        """APSyn: the rank-weighted overlap of two words' most salient contexts.

        APSyn(x, y) = Σ 1 / ((rank_x(c) + rank_y(c)) / 2), over the contexts c in both words' top N by PPMI.
        From Santus, Chersoni, Lenci, Huang and Blache (2016), "Testing APSyn against Vector Cosine on Similarity
        Estimation".

        Parameters
        ----------
        first, second : array of int
            The pairs' word ids.
        top : int
            N, the number of top contexts.

        Returns
        -------
        array of float

        Examples
        --------
        >>> apsyn = wiki.relate_pairs([("dog", "cat"), ("dog", "hammer")]).apsyn
        >>> bool(apsyn[0] > apsyn[1])
        True
        """
        values = np.full(len(first), np.nan)
        for index, x, y in self.pairs(first, second):
            values[index] = self.apsyn_of(x, y, top)
        return values

    def apant(self, first: np.ndarray, second: np.ndarray, top: int = APANT_CONTEXTS) -> np.ndarray:
        """APAnt: how little two words' most salient contexts overlap, which tells antonyms from synonyms.

        APAnt(x, y) = 1 / APSyn(x, y), and is infinite with no overlap. From Santus, Lu, Lenci and Huang (2014),
        "Taking Antonymy Mask off in Vector Space".

        Parameters
        ----------
        first, second : array of int
            The pairs' word ids.
        top : int
            N, the number of top contexts.

        Returns
        -------
        array of float

        Examples
        --------
        >>> apant = wiki.relate_pairs([("dog", "cat"), ("dog", "hammer")]).apant
        >>> bool(apant[0] < apant[1])
        True
        """
        with np.errstate(divide="ignore"):
            return 1 / self.apsyn(first, second, top)

    def overlaps(self, first: np.ndarray, second: np.ndarray) -> Overlaps:
        """WeedsPrec each way, the cosine of the PPMI rows, and the co-occurrence count.

        WeedsPrec(x, y) = Σ PPMI(x, c) over the contexts c of both words / Σ PPMI(x, c) over all of x's. It is high
        when y's contexts include x's, as a hypernym's should. From Weeds and Weir (2003), "A General Framework for
        Distributional Similarity".

        Parameters
        ----------
        first, second : array of int
            The pairs' word ids.

        Returns
        -------
        Overlaps

        Examples
        --------
        >>> measures = wiki.relate_pairs([("dog", "dog")])
        >>> measures.weeds_prec.round(3).item(), measures.cosine.round(3).item()
        (1.0, 1.0)
        """
        values = np.full((len(Overlaps._fields), len(first)), np.nan)
        dense = np.zeros(len(self.entropies), np.float32)
        for index, x, y in self.pairs(first, second):
            small, large = (x, y) if len(x.columns) < len(y.columns) else (y, x)
            dense[large.columns] = large.weights
            weights, other = small.weights, dense[small.columns]
            dense[large.columns] = 0
            included = weights @ (other > 0) / weights.sum(), other @ (weights > 0) / large.weights.sum()
            at = x.columns.searchsorted(second[index])
            met = x.counts[at] if at < len(x.columns) and x.columns[at] == second[index] else 0
            cosine = weights @ other / np.sqrt((weights @ weights) * (large.weights @ large.weights))
            values[:, index] = cosine, *(included if small is x else included[::-1]), met
        return Overlaps(*values)

    def traits(self, words: np.ndarray) -> Traits:
        """Each word's generality E, frequency and entropy, and its top contexts' mean frequency and entropy.

        E is the median entropy of the top 50 contexts by PLMI, with entropies scaled from 0 to 1.
        """
        for word, row in zip(words.tolist(), self.rows(words), strict=True):
            if row and word not in self._traits:
                local = row_weights(row.columns, row.counts, plmi, self.margins)
                salient = top_contexts(row.columns, local, SLQS_CONTEXTS, self.graph.lexicon.alphabetical)
                generality = float(np.median(self.entropies[salient]))
                of_contexts = self.counts[row.top].mean(), self.entropies[row.top].mean()
                self._traits[word] = generality, self.counts[word], entropy(row.counts), *of_contexts
        none = (np.nan,) * len(Traits._fields)
        return Traits(
            *np.reshape([self._traits.get(word, none) for word in words.tolist()], (-1, len(none))).T
        )

    def slqs(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """SLQS: how much more general the second word is than the first.

        SLQS(x, y) = 1 - E(x) / E(y), where E is the median entropy of a word's top 50 contexts by PLMI. It is
        positive where y is the more general. From Santus, Lenci, Lu and Schulte im Walde (2014), "Chasing
        Hypernyms in Vector Spaces with Entropy".

        Parameters
        ----------
        first, second : array of int
            The pairs' word ids.

        Returns
        -------
        array of float

        Examples
        --------
        >>> there, back = wiki.relate_pairs([("dog", "animal"), ("animal", "dog")]).slqs
        >>> round((1 - there) * (1 - back), 3)
        1.0
        """
        general = self.traits(second).generality
        return 1 - self.traits(first).generality / np.where(general > 0, general, np.nan)

    def root9(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """ROOT9's nine features.

        They are each word's frequency and entropy, the mean frequency and entropy of its top 1,000 contexts, and
        the pair's APSyn. From Santus, Lenci, Chiu, Lu and Huang (2016), "Nine Features in a Random Forest to Learn
        Taxonomical Semantic Relations".

        Parameters
        ----------
        first, second : array of int
            The pairs' word ids.

        Returns
        -------
        array of float
            A row for each pair.

        Examples
        --------
        >>> dog, animal = np.array([[wiki.words.index("dog")], [wiki.words.index("animal")]])
        >>> contexts_of(wiki.graph).root9(dog, animal).shape
        (1, 9)
        """
        (_, *of_first), (_, *of_second) = self.traits(first), self.traits(second)
        return np.transpose([*of_first, *of_second, self.apsyn(first, second, ROOT9_CONTEXTS)])


@per_network
def contexts_of(graph: Graph) -> Contexts:
    graph.need_corpus("A measure on contexts")
    return Contexts(graph)
