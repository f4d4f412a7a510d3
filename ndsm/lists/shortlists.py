"""Three quick ways to find the few names that may match a text: by vectors, by trigrams and by abbreviation.

Each gives two arrays, of the numbers of texts and of the names that were found for them.
"""

import sys
from bisect import bisect_left, bisect_right

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from ndsm.lists.arrays import best_in_groups, blocks
from ndsm.lists.meanings import Vectors
from ndsm.lists.terms import Space

BLOCK_CELLS = 2**22
POSTINGS = 20_000
"""A text's trigrams are looked up from the rarest on, until they have led to this many names."""
SHORT = 12
"""The most letters that a text may have to be sought as an abbreviation. A longer one has trigrams to go by."""
Found = tuple[np.ndarray, np.ndarray]


def by_vectors(asked: np.ndarray, listed: Vectors, count: int, top: int) -> Found:
    """An exact search. The names pass by in blocks, and only those that beat a text's shortlist are sorted."""
    rows, found, cosines = np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32)
    floor = np.zeros((len(asked), 1), np.float32)
    for block in blocks(count, min(4096, max(4 * top, BLOCK_CELLS // len(asked)))):
        products = asked @ listed(block).T
        if block[0] == 0 and len(block) > top:
            floor = np.maximum(np.partition(products, -top - 1)[:, [-top - 1]] - 1e-6, 0)
        new, places = np.divmod(np.flatnonzero(products > floor), len(block))
        rows, found = np.append(rows, new), np.append(found, block[places])
        cosines = np.append(cosines, products[new, places])
        if len(rows) > 2 * top * len(asked) or block[-1] == count - 1:
            kept = best_in_groups(rows, cosines, top)
            rows, found, cosines = rows[kept], found[kept], cosines[kept]
            last = np.flatnonzero(np.arange(len(rows)) - rows.searchsorted(rows) == top - 1)
            floor[rows[last], 0] = cosines[last]
    return rows, found


def by_trigrams(asked: csr_array, postings: csr_array, top: int) -> Found:
    """`postings` has a row for each trigram, and a column for each name."""
    cells = asked.tocoo()
    sizes = np.diff(postings.indptr)[cells.col]
    order = np.lexsort((cells.col, sizes, cells.row))
    rows, before = cells.row[order], np.cumsum(sizes[order]) - sizes[order]
    kept = order[before - before[rows.searchsorted(rows)] < POSTINGS]
    rarest = csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), asked.shape)
    found = []
    for block in blocks(asked.shape[0], BLOCK_CELLS // POSTINGS):
        products = rarest[block] @ postings
        for start, end in zip(products.indptr, products.indptr[1:], strict=False):
            best = (
                np.argpartition(products.data[start:end], -top)[-top:] if end - start > top else slice(None)
            )
            found.append(products.indices[start:end][best].copy())
    return _flat(found)


class Abbreviations:
    """Finds the names that have a text's letters or are its acronym, and those that a short text may stand for."""

    def __init__(self, space: Space) -> None:
        self._space = space
        letters = space.letters[1]
        self._order = np.argsort(letters, kind="stable")
        self._sorted = letters[self._order].tolist()

    def __call__(self, variants: np.ndarray, top: int) -> Found:
        space, found = self._space, []
        whole_words = space.bags(space.asked)[variants] @ ~space.vocabulary.ordinary == 0
        for variant, whole in zip(variants.tolist(), whole_words.tolist(), strict=True):
            letters, acronym = space.letters[0][variant], space.acronyms[0][variant]
            names = [self._order[self._between(own, own)][:top] for own in (letters, acronym)]
            if 1 < len(letters) <= SHORT and (not whole or space.asked.texts[variant].isupper()):
                names.append(self._expansions(letters, top))
            found.append(np.concatenate(names))
        return _flat(found)

    def _between(self, first: str, last: str) -> slice:
        return slice(bisect_left(self._sorted, first), bisect_right(self._sorted, last))

    def _expansions(self, short: str, top: int) -> np.ndarray:
        """The names whose initials the text has come first, and then the shortest."""
        starting = self._between(short[0], short[0] + chr(sys.maxunicode))
        shared = cdist([short], self._sorted[starting], scorer=LCSseq.similarity, score_cutoff=len(short))
        names = self._order[starting][shared[0] > 0]
        initials, letters = self._space.acronyms[1][names], self._space.letters[1][names]
        missed = [len(own) - LCSseq.similarity(short, own) for own in initials]
        return names[np.lexsort((list(map(len, letters)), missed))[:top]]


def _flat(found: list[np.ndarray]) -> Found:
    return np.repeat(np.arange(len(found)), list(map(len, found))), np.concatenate(found)
