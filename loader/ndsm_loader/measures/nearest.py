"""Each word's nearest neighbours, exactly, a block of words at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

BLOCK_CELLS = 2**24
LEAST_SIMILARITY = 1e-6  # Below this a cosine is rounding error around 0.

Candidates = tuple[np.ndarray, np.ndarray]
"""For one word: other words' ids, and their similarities to it."""


@dataclass(frozen=True)
class Neighbours:
    """Row w holds word w's neighbours, nearest first, with -1 after the last. `cut`: some word had more."""

    ids: np.ndarray
    weights: np.ndarray
    cut: bool


def strongest(weights: np.ndarray, alphabetical: np.ndarray, words: np.ndarray, top: int) -> np.ndarray:
    """The places of the `top` highest positive float32 weights, and of their ties, in order of weight and word."""
    floor, spare = np.float32(LEAST_SIMILARITY), len(weights) - top
    if spare > 0:
        floor = max(floor, np.partition(weights, spare)[spare])
    kept = np.flatnonzero(weights >= floor)
    # A positive float's bits sort as it does, so one integer key orders by weight and then by word.
    keys = (-weights[kept].view(np.int32).astype(np.int64) << 32) + alphabetical[words[kept]]
    return kept[np.argsort(keys)]


def nearest(
    rows: Iterable[Candidates],
    alphabetical: np.ndarray,
    depth: int,
    advance: Callable[[int], object] = lambda _: None,
) -> Neighbours:
    """Keep each word's `depth` most similar candidates. Ties break by the word; 0 is not a neighbour."""
    words = len(alphabetical)
    depth = max(1, min(depth, words - 1))
    ids, weights = np.full((words, depth), -1, np.int32), np.zeros((words, depth), np.float32)
    cut = False
    for word, (others, similarities) in enumerate(rows):
        # Of the two extra, one may be the word itself, and one shows a cut.
        kept = strongest(similarities, alphabetical, others, depth + 2)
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
    """`unit`, in place and several times as fast, for rows whose squares their own precision can hold."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return np.divide(vectors, np.where(lengths > 0, lengths, 1), out=vectors)


def cosines(vectors: np.ndarray) -> Iterator[Candidates]:
    """Each row's cosine with every row."""
    directions, everyone = unit(vectors), np.arange(len(vectors))
    step = max(1, BLOCK_CELLS // len(vectors))
    block = np.empty((min(step, len(vectors)), len(vectors)), np.float32)
    for start in range(0, len(vectors), step):
        rows = directions[start : start + step]
        for row in np.matmul(rows, directions.T, out=block[: len(rows)]):
            yield everyone, row
