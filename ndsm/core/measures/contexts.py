"""What Santus's measures need of the whole matrix of contexts, and APSyn between all words at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.measures.nearest import SimilarityRow, strongest
from ndsm.core.measures.weighting import Margins, Weighting, column_sums

if TYPE_CHECKING:
    from scipy.sparse import csr_array

APSYN_CONTEXTS = 500


def context_entropies(counts: "csr_array") -> np.ndarray:
    r"""Each context's entropy over the words that have it, as SLQS uses it.

    .. math:: H(c) = -\sum_w p(w \mid c) \log_2 p(w \mid c)

    Parameters
    ----------
    counts : scipy.sparse.csr_array
        Raw counts, words by contexts.

    Returns
    -------
    numpy.ndarray
        The entropies, scaled from 0 to 1 over all contexts.

    References
    ----------
    Santus, Lenci, Lu and Schulte im Walde (2014). Chasing hypernyms in vector spaces with entropy.
    Proceedings of EACL.

    Examples
    --------
    >>> from scipy.sparse import csr_array
    >>> context_entropies(csr_array([[1, 1, 1], [0, 1, 1], [0, 0, 1], [0, 0, 1]])).tolist()
    [0.0, 0.5, 1.0]
    """
    totals = column_sums(counts, np.asarray)
    weighted = column_sums(counts, lambda cells: cells * np.log2(cells))
    seen = totals > 0
    bits = np.log2(totals[seen]) - weighted[seen] / totals[seen]
    entropies = np.zeros(len(totals))
    entropies[seen] = (bits - bits.min(initial=np.inf)) / max(np.ptp(bits) if len(bits) else 0, 1e-12)
    return entropies


def top_contexts(columns: np.ndarray, weights: np.ndarray, top: int, alphabetical: np.ndarray) -> np.ndarray:
    """A word's `top` contexts of positive weight, strongest first. Ties break alphabetically."""
    return columns[strongest(columns, weights.astype(np.float32), top, alphabetical)]


def row_weights(
    columns: np.ndarray, counts: np.ndarray, weighting: Weighting, margins: Margins
) -> np.ndarray:
    counts = counts.astype(np.float64)
    return weighting(counts, counts.sum(), margins.at(columns))


def _term(first_rank: np.ndarray, second_rank: np.ndarray) -> np.ndarray:
    return 2 / (first_rank + second_rank)


def apsyn(top: np.ndarray, others: np.ndarray, words: int) -> np.ndarray:
    r"""APSyn: the overlap of two words' top contexts, with more weight for those near the top.

    .. math:: \sum_{c \in N(x) \cap N(y)} \frac{2}{\mathrm{rank}_x(c) + \mathrm{rank}_y(c)}

    Parameters
    ----------
    top : numpy.ndarray
        One word's contexts by id, strongest first, and padded with -1. Ranks start at 1.
    others : numpy.ndarray
        Such a list for each other word.
    words : int
        A number above every id.

    Returns
    -------
    numpy.ndarray
        The word's APSyn with each of the others.

    References
    ----------
    Santus, Chersoni, Lenci, Huang and Blache (2016). Testing APSyn against vector cosine on similarity
    estimation. Proceedings of PACLIC 30.

    Examples
    --------
    >>> apsyn(np.array([4, 7, 2]), np.array([[4, 7, 9], [2, 5, -1]]), 10).tolist()
    [1.5, 0.5]
    """
    ranks = np.full(words + 1, np.inf, np.float32)
    ranks[top] = np.arange(1, len(top) + 1)
    ranks[-1] = np.inf
    return _term(ranks[others], np.arange(1, others.shape[-1] + 1)).sum(axis=-1)


def apsyn_rows(tops: list[np.ndarray]) -> Iterator[SimilarityRow]:
    """Each word's APSyn with every word, divided by its maximum. An inverted index of contexts makes it fast."""
    from scipy.sparse import csr_array

    sizes = np.array(list(map(len, tops)))
    ranks = np.concatenate([np.arange(1, size + 1, dtype=np.float32) for size in sizes])
    offsets = np.append(0, np.cumsum(sizes))
    holders = csr_array((ranks, np.concatenate(tops), offsets), (len(tops), len(tops))).T.tocsr()
    everyone = np.arange(len(tops))
    for top in tops:
        shared = holders[top]
        terms = _term(shared.data, np.repeat(np.arange(1, len(top) + 1), np.diff(shared.indptr)))
        sums = np.bincount(shared.indices, terms, len(tops))
        yield everyone, (sums / harmonic(APSYN_CONTEXTS)).astype(np.float32)


def harmonic(count: int) -> float:
    """A word's APSyn with itself."""
    return float((1 / np.arange(1, count + 1)).sum())
