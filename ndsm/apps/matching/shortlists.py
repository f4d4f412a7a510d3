"""Three quick ways to find the few names that may match a query: by vectors, by trigrams and by abbreviation.

Each gives an array of names for each query.
"""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from ndsm.apps.matching.arrays import best_in_groups
from ndsm.apps.matching.meanings import Vectors
from ndsm.apps.matching.terms import TermIndex
from ndsm.core.measures.nearest import top_k
from ndsm.core.threads import BLOCK_CELLS, blocks

MAX_POSTINGS = 20_000
"""A query's trigrams are looked up from the rarest on, until they have led to this many names."""
MAX_ABBREVIATION_LETTERS = 12
"""A longer query is not sought as an abbreviation, since it has trigrams to go by."""


def by_vectors(queries: np.ndarray, names: Vectors, count: int, top: int) -> list[np.ndarray]:
    """An exact search of `count` names, a block at a time. Only those that beat a query's shortlist are sorted."""
    rows, best, cosines = np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32)
    floor = np.zeros((len(queries), 1), np.float32)
    for span in blocks(count, max(top + 1, min(1024, BLOCK_CELLS // len(queries)))):
        block = np.arange(span.start, span.stop)
        products = queries @ names(block).T
        if block[0] == 0 and len(block) > top:
            floor = np.maximum(np.partition(products, -top)[:, [-top]] - 1e-6, 0)
        new, columns = np.divmod(np.flatnonzero(products > floor), len(block))
        rows, best = np.append(rows, new), np.append(best, block[columns])
        cosines = np.append(cosines, products[new, columns])
        if len(rows) > 2 * top * len(queries) or block[-1] == count - 1:
            kept = best_in_groups(rows, cosines, top)
            rows, best, cosines = rows[kept], best[kept], cosines[kept]
            last = np.arange(len(rows)) - rows.searchsorted(rows) == top - 1
            floor[rows[last], 0] = cosines[last]
    return np.split(best, rows.searchsorted(np.arange(1, len(queries))))


def by_trigrams(queries: csr_array, names: csr_array, top: int) -> Iterator[np.ndarray]:
    """Search an inverted index, which lists the names that have each trigram."""
    postings, cells = names.T.tocsr(), queries.tocoo()
    sizes = np.diff(postings.indptr)[cells.col]
    order = np.lexsort((cells.col, sizes, cells.row))
    rows, before = cells.row[order], np.cumsum(sizes[order]) - sizes[order]
    kept = order[before - before[rows.searchsorted(rows)] < MAX_POSTINGS]
    rarest = csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), queries.shape)
    for block in blocks(queries.shape[0], BLOCK_CELLS // MAX_POSTINGS):
        products = rarest[block] @ postings
        for start, end in pairwise(products.indptr):
            best = top_k(products.data[start:end], top)
            yield products.indices[start:end][best]


class Abbreviations:
    """Finds the names that have a query's letters or are its acronym, and those that a short query may stand for."""

    def __init__(self, index: TermIndex) -> None:
        self._index = index
        self._order = np.argsort(index.names.letters, kind="stable")
        self._sorted = index.names.letters[self._order].tolist()

    def __call__(self, rows: np.ndarray, top: int) -> Iterator[np.ndarray]:
        queries = self._index.queries
        for row in rows.tolist():
            letters = queries.letters[row]
            names = [
                self._order[self._between(form, form)][:top] for form in (letters, queries.acronyms[row])
            ]
            is_ordinary = (
                self._index.vocabulary.ordinary[queries[row]].all() and not queries.texts[row].isupper()
            )
            if 1 < len(letters) <= MAX_ABBREVIATION_LETTERS and not is_ordinary:
                names.append(self._expansions(letters)[:top])
            yield np.concatenate(names)

    def _between(self, first: str, last: str) -> slice:
        return slice(bisect_left(self._sorted, first), bisect_right(self._sorted, last))

    def _expansions(self, short: str) -> np.ndarray:
        """The names that have these letters in order. Those whose initials are among them come first."""
        starting = self._between(short[0], short[0] + chr(sys.maxunicode))
        shared = cdist([short], self._sorted[starting], scorer=LCSseq.similarity, score_cutoff=len(short))
        names, rows = self._index.names, self._order[starting][shared[0] > 0]
        missed = [len(initials) - LCSseq.similarity(short, initials) for initials in names.acronyms[rows]]
        return rows[np.lexsort((list(map(len, names.letters[rows])), missed))]
