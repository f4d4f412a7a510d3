"""Exact nearest neighbours, and the top-k and unit-length routines that every search shares."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ndsm.core.threads import blocks

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COSINES_PER_BLOCK = 2**24
MIN_SIMILARITY = 1e-6
"""A cosine below this is rounding error around 0."""

SimilarityRow = tuple[np.ndarray, np.ndarray]
"""Other words' ids, and their similarities to one word."""


class Neighbours(NamedTuple):
    """Row w holds word w's neighbours, nearest first and padded with -1. `cut` says that some word had more."""

    ids: np.ndarray
    weights: np.ndarray
    cut: bool


def top_k(
    values: np.ndarray,
    top: int,
    floor: float = -np.inf,
    tie_key: Callable[[np.ndarray], np.ndarray] | None = None,
) -> np.ndarray:
    """The indices of the `top` highest values that reach `floor`, from the highest down.

    Equal values are ordered by the `tie_key` of their indices, or else by the indices themselves.

    >>> top_k(np.array([5, 9, 0, 5]), 2, tie_key=np.negative).tolist()
    [1, 3]
    """
    if top < len(values):
        floor = max(floor, np.partition(values, -top)[-top])
    kept = np.flatnonzero(values >= floor)
    if tie_key:
        kept = kept[tie_key(kept).argsort()]
    return kept[np.argsort(-values[kept], kind="stable")[:top]]


def best_of(values: np.ndarray, top: int) -> tuple[np.ndarray, np.ndarray]:
    """The `top_k` indices of each row of a matrix, and their values."""
    indices = np.array([top_k(row, top) for row in values], int).reshape(len(values), top)
    return indices, np.take_along_axis(values, indices, 1)


def strongest(words: np.ndarray, weights: np.ndarray, top: int, alphabetical: np.ndarray) -> np.ndarray:
    """The `top_k` indices of some words' positive weights, with ties broken alphabetically."""
    return top_k(weights, top, MIN_SIMILARITY, lambda kept: alphabetical[words[kept]])


def nearest(
    rows: Iterable[SimilarityRow],
    alphabetical: np.ndarray,
    depth: int,
    advance: Callable[[int], object] = lambda _: None,
) -> Neighbours:
    """Keep each word's `depth` most similar candidates. Ties break alphabetically, and 0 is not a neighbour."""
    words = len(alphabetical)
    depth = max(1, min(depth, words - 1))
    ids, weights = np.full((words, depth), -1, np.int32), np.zeros((words, depth), np.float32)
    cut = False
    for word, (others, similarities) in enumerate(rows):
        # One of the two extra candidates may be the word itself. The other shows whether the list is cut.
        kept = strongest(others, similarities, depth + 2, alphabetical)
        kept = kept[others[kept] != word]
        best = kept[:depth]
        ids[word, : len(best)], weights[word, : len(best)] = others[best], similarities[best]
        cut |= len(kept) > depth
        advance(1)
    return Neighbours(ids, np.minimum(weights, 1), cut)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors, dtype=np.float64))[..., None]
    return (vectors / np.where(lengths > 0, lengths, 1)).astype(vectors.dtype)


def to_unit(vectors: np.ndarray) -> np.ndarray:
    """`unit`, in place and several times as fast. The rows' squares must fit their own precision."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return np.divide(vectors, np.where(lengths > 0, lengths, 1), out=vectors)


def sparse_unit(matrix: "csr_array") -> "csr_array":
    """`unit`, for a sparse matrix."""
    lengths = np.maximum(np.sqrt(matrix.power(2).sum(axis=1)), 1e-12)
    scaled = matrix.copy()
    scaled.data = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return scaled


def cosines(vectors: np.ndarray) -> Iterator[SimilarityRow]:
    """Each row's cosine with every row that is not zero."""
    is_present = np.count_nonzero(vectors, axis=1) > 0
    present, nobody = np.flatnonzero(is_present), np.zeros(0, int)
    directions = unit(vectors[present])
    parts = blocks(len(present), COSINES_PER_BLOCK // max(len(present), 1))
    rows = (row for part in parts for row in directions[part] @ directions.T)
    for has_vector in is_present:
        yield (present, next(rows)) if has_vector else (nobody, np.zeros(0, vectors.dtype))
