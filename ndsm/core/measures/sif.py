"""The weight of a word in a sum of vectors."""

import numpy as np

SMOOTHING = 0.001


def sif_weight(frequency: np.ndarray) -> np.ndarray:
    """Smooth inverse frequency: a / (a + p(word)), with a = 0.001 (Arora, Liang and Ma 2017).

    Parameters
    ----------
    frequency : ndarray
        Each word's share of running text.

    Examples
    --------
    >>> sif_weight(np.array([0, 0.001, 0.009])).round(3).tolist()
    [1.0, 0.5, 0.1]
    """
    return SMOOTHING / (SMOOTHING + frequency)
