"""Rows of uneven length, such as terms of several words, held as flat arrays."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

BLOCK_PAIRS = 2**13


def numbered(rows: Iterable[Iterable[Any]], ids: dict[Any, int]) -> tuple[np.ndarray, np.ndarray]:
    """The ids of all the rows' items, and where each row starts. A new item is added to `ids`."""
    items, starts = array("i"), array("i", [0])
    for row in rows:
        items.extend([ids.setdefault(item, len(ids)) for item in row])
        starts.append(len(items))
    return np.array(items), np.array(starts)


def counts(items: np.ndarray, starts: np.ndarray, width: int) -> csr_array:
    matrix = csr_array((np.ones(len(items), np.float32), items, starts), (len(starts) - 1, width), copy=True)
    matrix.sum_duplicates()
    return matrix


def row_products(first: csr_array, second: csr_array) -> np.ndarray:
    return first.multiply(second).sum(axis=1)


def each_pair(scorer: Callable[..., int], first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One of RapidFuzz's measures, on two arrays of strings, element by element."""
    return cpdist(first, second, scorer=scorer, dtype=np.int32) if len(first) else np.zeros(0, np.int32)


def best_in_groups(groups: np.ndarray, values: np.ndarray, top: int) -> np.ndarray:
    """The indexes of each group's `top` highest values, by group and from the highest down. Ties keep their order."""
    order = np.lexsort((-values, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - ordered.searchsorted(ordered) < top]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers in some ranges, one range after another, and the range that each is from."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return starts[owners] + np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners], owners
