"""A row of an evaluation on labelled pairs, and the classifier's answers in a set's own labels."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np


class Figure(NamedTuple):
    """One `measure` on one `task`. `statistic` names what the last three fields are."""

    task: str
    measure: str
    statistic: str
    items: int
    covered: int
    all: float | None
    on_covered: float | None
    by_first_word: float | None = None


def guesses(
    probabilities: Mapping[str, np.ndarray], classes: Mapping[str, Sequence[str]], usable: np.ndarray
) -> np.ndarray:
    """Each pair's likeliest class, where a class sums some of the classifier's labels. No answer is `unrelated`."""
    none = np.zeros(len(usable))
    sums = [np.sum([probabilities.get(label, none) for label in own], axis=0) for own in classes.values()]
    return np.where(usable, np.array(list(classes))[np.argmax(sums, axis=0)], "unrelated")
