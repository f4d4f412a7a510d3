"""Rank correlation, and its uncertainty by the bootstrap."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

import numpy as np

RESAMPLES, FOLDS = 1000, 10
BLOCK_SCORES = 2**21
"""At most this many scores are ranked at a time, to bound the memory."""
Key = TypeVar("Key", bound=Hashable)
Statistic = Callable[[np.ndarray], np.ndarray]
"""It takes samples of the items' indexes along the last axis, and gives a figure for each sample."""


def groups(keys: Iterable[Key]) -> dict[Key, list[int]]:
    """The indexes at which each key stands.

    >>> groups("aba")
    {'a': [0, 2], 'b': [1]}
    """
    indexes = defaultdict(list)
    for index, key in enumerate(keys):
        indexes[key].append(index)
    return dict(indexes)


def ranks(scores: np.ndarray) -> np.ndarray:
    """Ranks along the last axis, with ties averaged. Items with no answer rank last, as one tie."""
    from scipy.stats import rankdata  # It is slow to load, and most commands do not need it.

    return rankdata(np.where(np.isnan(scores), -np.inf, scores.round(6)), axis=-1)


def pearson(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Pearson's r along the last axis. It is NaN where either side is constant."""
    first, second = (side - side.mean(axis=-1, keepdims=True) for side in (first, second))
    lengths = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
    return (first * second).sum(axis=-1) / np.where(lengths > 0, lengths, np.nan)


def pearson_within(rows: np.ndarray, other: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """Each row's correlation with `other` over the items of each mask: a column for each mask."""
    weights = masks.T.astype(float)
    count = weights.sum(axis=0)
    row_sums, other_sums = rows @ weights, other @ weights
    products = count * ((rows * other) @ weights) - row_sums * other_sums
    spreads = (count * (rows**2 @ weights) - row_sums**2) * (count * (other**2 @ weights) - other_sums**2)
    return products / np.sqrt(np.where(spreads > 0, spreads, np.nan))


def spearman(scores: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """Spearman's rho over all items: Pearson's correlation of the ranks, with no answer ranked last.

    >>> spearman(np.array([0.9, 0.2, np.nan]), np.array([7.0, 5.0, 1.0])).round(3).item()
    1.0
    """
    return pearson(ranks(scores), ranks(ratings))


def covered_spearman(scores: np.ndarray, ratings: np.ndarray) -> float:
    """Spearman's rho over the items that have an answer."""
    covered = ~np.isnan(scores)
    return float(spearman(scores[covered], ratings[covered])) if covered.sum() > 1 else np.nan


def auc(scores: np.ndarray, expected_low: np.ndarray) -> np.ndarray:
    """How often a marked item scores below an unmarked one: the Mann-Whitney U, as a share of all such pairs.

    >>> auc(np.array([0.9, 0.1, 0.5, 0.7]), np.array([False, True, False, True])).item()
    0.75
    """
    high, low = (~expected_low).sum(axis=-1), expected_low.sum(axis=-1)
    with np.errstate(invalid="ignore"):
        return (np.vecdot(ranks(scores), ~expected_low) - high * (high + 1) / 2) / (high * low)


def resampled(statistic: Statistic, items: int) -> np.ndarray:
    """The statistic over seeded bootstrap samples of the items: the same samples for every model."""
    rng, step = np.random.default_rng(0), max(1, min(RESAMPLES, BLOCK_SCORES // items))
    return np.concatenate(
        [statistic(rng.integers(items, size=(step, items))) for _ in range(0, RESAMPLES, step)]
    )


def interval(samples: np.ndarray) -> tuple[float, float]:
    """The middle 95% of the samples."""
    defined = samples[~np.isnan(samples)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def p_value(differences: np.ndarray) -> float:
    """The two-sided p: how often a paired difference falls on the rarer side of 0."""
    defined = differences[~np.isnan(differences)]
    rarer = min((defined <= 0).sum(), (defined >= 0).sum())
    return min(1.0, float(2 * (rarer + 1) / (len(defined) + 1))) if len(defined) else np.nan


def folds(groups: np.ndarray, count: int = FOLDS, seed: int | np.random.Generator = 0) -> list[np.ndarray]:
    """For cross-validation: each fold's held-out items, as a mask. Items of one group stay in one fold.

    Groups are numbered from 0, so `np.arange(n)` splits n items freely.

    >>> [held_out.tolist() for held_out in folds(np.array([0, 1, 0]), 2)]
    [[True, False, True], [False, True, False]]
    """
    fold_of = np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % count
    return [fold_of == fold for fold in range(count)]
