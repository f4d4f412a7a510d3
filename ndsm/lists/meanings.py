"""Terms as vectors: the sums of their words', or an encoder's. Each is made when it is first needed."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from ndsm.graph.encoder import text_vectors, unreadable
from ndsm.lists.arrays import BLOCK_PAIRS, blocks
from ndsm.lists.terms import Space, Terms
from ndsm_loader.measures.nearest import unit
from ndsm_loader.threads import cached_property

Vectors = Callable[[np.ndarray], np.ndarray]
"""Gives unit vectors for some terms' numbers, with a zero row for a term that has none."""
CROWD, TYPICAL_CROWDING = 10, 0.5
"""A name's crowding is its mean cosine with this many of the nearest others."""


def summed(space: Space, terms: Terms) -> Vectors:
    bags = csr_array(space.bags(terms) * space.weights)
    return lambda rows: unit(bags[rows] @ space.vocabulary.vectors)


def encoded(space: Space, terms: Terms) -> Vectors:
    """A term of which the encoder can read no word has no vector, as all such terms would share one."""
    kept: dict[str, np.ndarray] = {"": np.zeros(space.vocabulary.layer.entry["dimensions"], np.float16)}

    def vectors(rows: np.ndarray) -> np.ndarray:
        distinct, back = np.unique(rows, return_inverse=True)
        texts = [terms.texts[row].replace("_", " ") for row in distinct.tolist()]
        if new := {text: row for text, row in zip(texts, distinct, strict=True) if text not in kept}:
            lost = np.array(list(map(len, unreadable(space.graph, list(new)))))
            readable = lost < terms.lengths[list(new.values())]
            found = text_vectors(space.graph, list(new)) * readable[:, None]
            kept.update(zip(new, found.astype(np.float16), strict=True))
        return np.array([kept[text] for text in texts], np.float32)[back]

    return vectors


class Meanings:
    """A term's meaning is its own vector plus its definition's. `embed` is `summed` or `encoded`."""

    def __init__(self, space: Space, embed: Callable[[Space, Terms], Vectors]) -> None:
        self._space = space
        self._asked, self._explained, self._names, self._defined = (
            embed(space, terms) for terms in (space.asked, space.explained, space.names, space.defined)
        )

    def asked(self, rows: np.ndarray) -> np.ndarray:
        return unit(self._asked(rows) + self._explained(rows) * self._space.explained.worth[rows, None])

    def names(self, rows: np.ndarray) -> np.ndarray:
        concepts, defined = self._space.names.owners[rows], self._space.defined
        if not defined.lengths[concepts].any():
            return self._names(rows)
        return unit(self._names(rows) + self._defined(concepts) * defined.worth[concepts, None])

    def similarity(self, asked: np.ndarray, names: np.ndarray) -> np.ndarray:
        """1 - (1 - cosine) / (1.5 - crowding), from 0 to 1.

        A name with many close neighbours is a hub, which is near every text, so its distances are stretched.
        """
        pairs = blocks(len(asked), BLOCK_PAIRS)
        cosines = np.concatenate(
            [np.vecdot(self.asked(asked[rows]), self.names(names[rows])) for rows in pairs]
        )
        scaled = 1 - (1 - cosines) / (1 + TYPICAL_CROWDING - self._crowding(names))
        return np.where(cosines > 0, scaled.clip(0, 1), 0)

    def _crowding(self, names: np.ndarray) -> np.ndarray:
        """A long list is not measured, and a short one is filled up with the typical value."""
        if self._space.is_long:
            return np.full(len(names), TYPICAL_CROWDING)
        (distinct, back), owners = np.unique(names, return_inverse=True), self._space.names.owners
        found = []
        for block in blocks(len(distinct), 256):
            cosines = self._every_name[distinct[block]] @ self._every_name.T
            cosines[owners[distinct[block], None] == owners] = -np.inf
            nearest = np.partition(np.pad(cosines, ((0, 0), (CROWD, 0)), constant_values=-np.inf), -CROWD)
            found.append(np.nan_to_num(nearest[:, -CROWD:], neginf=TYPICAL_CROWDING).mean(axis=1))
        return np.concatenate(found)[back]

    @cached_property
    def _every_name(self) -> np.ndarray:
        return self.names(np.arange(len(self._space.names)))
