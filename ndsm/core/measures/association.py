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
    r"""Google relatedness, from the normalised Google distance (the thesis's Eqs. 2.18 and 2.19).

    .. math:: \exp\left(-2\,\frac{\max(\log f_x, \log f_y) - \log f_{xy}}{\log N - \min(\log f_x, \log f_y)}\right)

    Parameters
    ----------
    both, first, second : array_like
        The numbers of sentences with both words, :math:`f_{xy}`, and with each, :math:`f_x` and :math:`f_y`.
    total : float
        The number of sentences, :math:`N`.

    Returns
    -------
    numpy.ndarray
        From 0, for words that never meet, to 1, for words that are never apart.

    References
    ----------
    Cilibrasi and Vitányi (2007). The Google similarity distance. IEEE Transactions on Knowledge and Data
    Engineering 19(3).

    Examples
    --------
    >>> round(float(google(5, 10, 20, 1000)), 3)
    0.548
    """
    first, second = np.log(np.maximum(first, 1)), np.log(np.maximum(second, 1))
    distance = (np.maximum(first, second) - np.log(both)) / (np.log(total) - np.minimum(first, second))
    return np.exp(-2 * distance)


@_measure
def jaccard(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    r"""The Jaccard coefficient of two words' sets of sentences (the thesis's Eq. 2.16).

    .. math:: \frac{f_{xy}}{f_x + f_y - f_{xy}}

    Parameters
    ----------
    both, first, second : array_like
        The numbers of sentences with both words, :math:`f_{xy}`, and with each, :math:`f_x` and :math:`f_y`.
    total : float
        The number of sentences, :math:`N`.

    Returns
    -------
    numpy.ndarray
        From 0, for words that never meet, to 1, for words that are never apart.

    Examples
    --------
    >>> round(float(jaccard(5, 10, 20, 1000)), 3)
    0.2
    """
    return both / (first + second - both)


@_measure
def dice(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    r"""The Dice coefficient of two words' sets of sentences (the thesis's Eq. 2.17).

    .. math:: \frac{2 f_{xy}}{f_x + f_y}

    Parameters
    ----------
    both, first, second : array_like
        The numbers of sentences with both words, :math:`f_{xy}`, and with each, :math:`f_x` and :math:`f_y`.
    total : float
        The number of sentences, :math:`N`.

    Returns
    -------
    numpy.ndarray
        From 0, for words that never meet, to 1, for words that are never apart.

    References
    ----------
    Dice (1945). Measures of the amount of ecologic association between species. Ecology 26(3).

    Examples
    --------
    >>> round(float(dice(5, 10, 20, 1000)), 3)
    0.333
    """
    return 2 * both / (first + second)


@_measure
def npmi(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    r"""Normalised pointwise mutual information, where it is positive.

    .. math:: \max\left(0, \frac{\log(f_{xy} N / (f_x f_y))}{\log(N / f_{xy})}\right)

    Parameters
    ----------
    both, first, second : array_like
        The numbers of sentences with both words, :math:`f_{xy}`, and with each, :math:`f_x` and :math:`f_y`.
    total : float
        The number of sentences, :math:`N`.

    Returns
    -------
    numpy.ndarray
        From 0, for words that meet no more often than by chance, to 1.

    References
    ----------
    Bouma (2009). Normalized (pointwise) mutual information in collocation extraction. Proceedings of GSCL.

    Examples
    --------
    >>> round(float(npmi(5, 10, 20, 1000)), 3)
    0.608
    """
    return np.maximum(np.log(both * total / (first * second)) / np.log(total / both), 0)


MEASURES: dict[str, Measure] = {"google": google, "jaccard": jaccard, "dice": dice, "npmi": npmi}
