"""Scores the classifier in a set's own labels, as the CogALex-VI shared task does (Xiang et al. 2020)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import f1_score

CLASSES = {
    "synonym": ("synonym",),
    "antonym": ("antonym",),
    "hypernym": ("hypernym", "hyponym"),
    "unrelated": ("unrelated",),
}
"""The classifier's labels that count towards each of the task's."""
SCORED = ["synonym", "antonym", "hypernym"]
METHOD = (
    "F1 of each relation, and their mean weighted by size, without the random pairs' F1, as in the shared task. "
    "The answer is the likeliest of the task's four labels, with hypernym and hyponym as one; an unscored pair is "
    "taken for random. `all` is over all pairs, and `on_covered` over the scored."
)


class Figure(NamedTuple):
    """One measure on one task of a labelled set. `statistic` names what the last three fields are."""

    task: str
    measure: str
    statistic: str
    items: int
    covered: int
    all: float | None
    on_covered: float | None
    by_first_word: float | None = None


def f1_figures(
    tasks: Mapping[str, Sequence[str]],
    classes: Mapping[str, Sequence[str]],
    relations: np.ndarray,
    probabilities: Mapping[str, np.ndarray],
    answered: np.ndarray,
) -> Iterator[Figure]:
    """For each task, the F1 of its relations, weighted by their sizes.

    A pair gets its likeliest class, where a class sums some of the classifier's labels. No answer is `unrelated`.
    """
    zeros = np.zeros(len(answered))
    sums = [
        np.sum([probabilities.get(label, zeros) for label in labels], axis=0) for labels in classes.values()
    ]
    guessed = np.where(answered, np.array(list(classes))[np.argmax(sums, axis=0)], "unrelated")
    for task, labels in tasks.items():
        wanted = np.isin(relations, labels)
        overall, covered = (
            float(
                f1_score(relations[part], guessed[part], labels=labels, average="weighted", zero_division=0)
            )
            if wanted[part].any()
            else np.nan
            for part in (slice(None), answered)
        )
        yield Figure(
            task, "classifier", "F1", int(wanted.sum()), int(wanted[answered].sum()), overall, covered
        )


def cogalex_figures(
    relations: np.ndarray, probabilities: Mapping[str, np.ndarray], answered: np.ndarray
) -> Iterator[Figure]:
    """Each relation's F1, and their weighted mean."""
    tasks = {label: [label] for label in SCORED} | {"all three, weighted": SCORED}
    return f1_figures(tasks, CLASSES, relations, probabilities, answered)
