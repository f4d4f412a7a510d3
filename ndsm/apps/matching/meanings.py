"""Terms as vectors: the sums of their words', or an encoder's. Each is made when it is first needed."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from ndsm.apps.matching.arrays import BLOCK_PAIRS
from ndsm.apps.matching.terms import TermIndex, Terms
from ndsm.core.measures.nearest import unit
from ndsm.core.threads import blocks
from ndsm.graph.encoder import text_vectors, unreadable

Vectors = Callable[[np.ndarray], np.ndarray]
"""Gives unit vectors for some terms' rows, with a zero row for a term that has none."""


def summed(index: TermIndex, terms: Terms) -> Vectors:
    bags = csr_array(terms.bags * index.word_weights)
    return lambda rows: unit(bags[rows] @ index.vocabulary.vectors)


def encoded(index: TermIndex, terms: Terms) -> Vectors:
    """The encoder's vectors. A term with no word that it can read has none, as all such terms would share one."""
    cache: dict[str, np.ndarray] = {"": np.zeros(index.vocabulary.layer.entry["dimensions"], np.float16)}

    def vectors(rows: np.ndarray) -> np.ndarray:
        distinct, inverse = np.unique(rows, return_inverse=True)
        texts = [terms.texts[row].replace("_", " ") for row in distinct.tolist()]
        if new := {text: row for text, row in zip(texts, distinct, strict=True) if text not in cache}:
            lost = np.array(list(map(len, unreadable(index.graph, list(new)))))
            readable = lost < terms.lengths[list(new.values())]
            encodings = text_vectors(index.graph, list(new)) * readable[:, None]
            cache.update(zip(new, encodings.astype(np.float16), strict=True))
        return np.array([cache[text] for text in texts], np.float32)[inverse]

    return vectors


class Meanings:
    """A term's meaning is its own vector plus its definition's. `embed` is `summed` or `encoded`."""

    def __init__(self, index: TermIndex, embed: Callable[[TermIndex, Terms], Vectors]) -> None:
        self._index = index
        self._queries, self._glosses, self._names, self._definitions = (
            embed(index, terms) for terms in (index.queries, index.glosses, index.names, index.definitions)
        )

    def of_queries(self, rows: np.ndarray) -> np.ndarray:
        return unit(self._queries(rows) + self._glosses(rows) * self._index.glosses.weights[rows, None])

    def of_names(self, rows: np.ndarray) -> np.ndarray:
        concepts, definitions = self._index.names.owners[rows], self._index.definitions
        if not definitions.lengths[concepts].any():
            return self._names(rows)
        return unit(self._names(rows) + self._definitions(concepts) * definitions.weights[concepts, None])

    def similarity(self, queries: np.ndarray, names: np.ndarray) -> np.ndarray:
        """The cosine of each pair's meanings, or 0 if that is negative."""
        pairs = blocks(len(queries), BLOCK_PAIRS)
        cosines = [np.vecdot(self.of_queries(queries[rows]), self.of_names(names[rows])) for rows in pairs]
        return np.concatenate(cosines).clip(0, 1)
