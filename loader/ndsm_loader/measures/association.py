"""Association: how alike two words are by the sentences that they share.

Each measure takes the number of sentences with both words, with the first, with the second, and in all.
It gives 0 to words that never meet. The build and every query call the same functions.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np

Measure = Callable[[np.ndarray, np.ndarray, np.ndarray, float], np.ndarray]


def _measure(formula: Measure) -> Measure:
    @wraps(formula)
    def guarded(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
        both, first, second = (np.asarray(counts, np.float64) for counts in (both, first, second))
        with np.errstate(divide="ignore", invalid="ignore"):
            values = formula(np.maximum(both, 1), first, second, total)
        # Only two words that are both in every sentence divide 0 by 0, and they always meet.
        return np.where(both > 0, np.where(both == total, 1, values), 0).astype(np.float32)

    return guarded


@_measure
def google(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """Google relatedness, exp(-2 D), where D is the normalised Google distance (Eqs. 2.18 and 2.19)."""
    first, second = np.log(np.maximum(first, 1)), np.log(np.maximum(second, 1))
    distance = (np.maximum(first, second) - np.log(both)) / (np.log(total) - np.minimum(first, second))
    return np.exp(-2 * distance)


@_measure
def jaccard(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """Eq. 2.16."""
    return both / (first + second - both)


@_measure
def dice(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """Eq. 2.17."""
    return 2 * both / (first + second)


@_measure
def npmi(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """PMI over -log p(both) (Bouma 2009). Words that meet less often than chance get 0."""
    return np.maximum(np.log(both * total / (first * second)) / np.log(total / both), 0)


MEASURES: dict[str, Measure] = {"google": google, "jaccard": jaccard, "dice": dice, "npmi": npmi}
