"""Weights for counts of contexts.

Each takes some cells' counts with their rows' totals, and the `Margins` of the word matrix at their
columns. A new row, such as a phrase's, is thus weighted against the words without changing them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.threads import blocks

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CELLS_PER_BLOCK = 2**20


def column_sums(counts: "csr_array", function: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Each column's sum of a function of its stored cells, a block of cells at a time."""
    sums = np.zeros(counts.shape[1])
    for cells in blocks(counts.nnz, CELLS_PER_BLOCK):
        sums += np.bincount(counts.indices[cells], function(counts.data[cells].astype(float)), len(sums))
    return sums


@dataclass(frozen=True)
class Margins:
    """Each context's total, the share of rows that have each context, and the `total` of the whole matrix."""

    columns: np.ndarray
    spread: np.ndarray
    total: float

    @classmethod
    def of(cls, counts: "csr_array", smoothing: float = 1) -> "Margins":
        """`smoothing` below 1 flattens the contexts' distribution (Levy, Goldberg and Dagan 2015)."""
        columns, rows = column_sums(counts, np.asarray), column_sums(counts, np.ones_like)
        total = columns.sum()
        flat = columns**smoothing
        return cls(flat * total / max(flat.sum(), 1), rows / counts.shape[0], total)

    def at(self, columns: np.ndarray) -> "Margins":
        return Margins(self.columns[columns], self.spread[columns], self.total)


def ppmi(count: np.ndarray, row: np.ndarray, margins: Margins) -> np.ndarray:
    r"""Positive pointwise mutual information, in nats.

    .. math:: \max\left(0, \log\frac{f_{wc} N}{f_w f_c}\right)

    Parameters
    ----------
    count, row : array_like
        Each cell's count, :math:`f_{wc}`, and its word's total, :math:`f_w`.
    margins : Margins
        Each cell's context's total, :math:`f_c`, and share of words, :math:`d_c`; and the grand total, :math:`N`.

    Returns
    -------
    numpy.ndarray
        Each cell's weight, which is 0 or more.

    References
    ----------
    Church and Hanks (1990). Word association norms, mutual information, and lexicography. Computational
    Linguistics 16(1).

    Examples
    --------
    >>> round(float(ppmi(10, 20, Margins(columns=50, spread=0.25, total=1000))), 3)
    2.303
    """
    return np.maximum(np.log(count * margins.total / (row * margins.columns)), 0)


def plmi(count: np.ndarray, row: np.ndarray, margins: Margins) -> np.ndarray:
    r"""Positive local mutual information, which favours rare contexts less than PPMI does.

    .. math:: f_{wc} \cdot \mathrm{PPMI}(w, c)

    Parameters
    ----------
    count, row : array_like
        Each cell's count, :math:`f_{wc}`, and its word's total, :math:`f_w`.
    margins : Margins
        Each cell's context's total, :math:`f_c`, and share of words, :math:`d_c`; and the grand total, :math:`N`.

    Returns
    -------
    numpy.ndarray
        Each cell's weight, which is 0 or more.

    References
    ----------
    Evert (2005). The statistics of word cooccurrences: word pairs and collocations. PhD thesis, Stuttgart.

    Examples
    --------
    >>> round(float(plmi(10, 20, Margins(columns=50, spread=0.25, total=1000))), 3)
    23.026
    """
    return count * ppmi(count, row, margins)


def tfidf(count: np.ndarray, row: np.ndarray, margins: Margins) -> np.ndarray:
    r"""Sublinear tf-idf, with each word as a document and each context as a term.

    .. math:: (1 + \log f_{wc}) \log(1 + 1 / d_c)

    Parameters
    ----------
    count, row : array_like
        Each cell's count, :math:`f_{wc}`, and its word's total, :math:`f_w`.
    margins : Margins
        Each cell's context's total, :math:`f_c`, and share of words, :math:`d_c`; and the grand total, :math:`N`.

    Returns
    -------
    numpy.ndarray
        Each cell's weight, which is 0 or more.

    Examples
    --------
    >>> round(float(tfidf(10, 20, Margins(columns=50, spread=0.25, total=1000))), 3)
    5.315
    """
    return (1 + np.log(count)) * np.log1p(1 / margins.spread)


def loglikelihood(count: np.ndarray, row: np.ndarray, margins: Margins) -> np.ndarray:
    r"""The damped log-likelihood ratio of a cell's two-by-two table, or 0 for a count that is not above chance.

    .. math:: \log(1 + G^2), \quad G^2 = 2 \sum_{ij} O_{ij} \log\frac{O_{ij}}{E_{ij}}

    Parameters
    ----------
    count, row : array_like
        Each cell's count, :math:`f_{wc}`, and its word's total, :math:`f_w`.
    margins : Margins
        Each cell's context's total, :math:`f_c`, and share of words, :math:`d_c`; and the grand total, :math:`N`.

    Returns
    -------
    numpy.ndarray
        Each cell's weight, which is 0 or more.

    References
    ----------
    Dunning (1993). Accurate methods for the statistics of surprise and coincidence. Computational
    Linguistics 19(1).

    Examples
    --------
    >>> round(float(loglikelihood(10, 20, Margins(columns=50, spread=0.25, total=1000))), 3)
    3.585
    """
    column, total = margins.columns, margins.total
    cells = (
        (count, row, column),
        (row - count, row, total - column),
        (column - count, total - row, column),
        (total - row - column + count, total - row, total - column),
    )
    g2 = 2 * sum(
        np.where(seen > 0, seen * np.log(seen * total / (across * down)), 0) for seen, across, down in cells
    )
    return np.where(count * total > row * column, np.log1p(np.maximum(g2, 0)), 0)


Weighting = Callable[[np.ndarray, np.ndarray, Margins], np.ndarray]
WEIGHTINGS: dict[str, Weighting] = {
    "ppmi": ppmi,
    "plmi": plmi,
    "tfidf": tfidf,
    "loglikelihood": loglikelihood,
}


def weighted(counts: "csr_array", weighting: Weighting, margins: Margins) -> "csr_array":
    """A matrix of counts as one of weights, a block of rows at a time. An unseen context weighs nothing."""
    values = np.empty(counts.nnz, np.float32)
    firsts = np.searchsorted(counts.indptr, range(0, counts.nnz, CELLS_PER_BLOCK))
    for first, last in pairwise(np.unique([0, *firsts, counts.shape[0]])):
        offsets = counts.indptr[first : last + 1]
        cells = slice(offsets[0], offsets[-1])
        count = counts.data[cells].astype(np.float64)
        totals = np.diff(np.append(0, np.cumsum(count))[offsets - offsets[0]])
        with np.errstate(divide="ignore", invalid="ignore"):
            weights = weighting(count, np.repeat(totals, np.diff(offsets)), margins.at(counts.indices[cells]))
        values[cells] = np.where(np.isfinite(weights), weights, 0)
    result = type(counts)((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    result.eliminate_zeros()
    return result
