"""The CogALex-VI shared task (Xiang et al. 2020): synonym, antonym, hypernym or random."""

from collections.abc import Iterator, Mapping

import numpy as np
from sklearn.metrics import f1_score

from ndsm.evaluation.figures import Figure, guesses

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


def cogalex_figures(
    relations: np.ndarray, probabilities: Mapping[str, np.ndarray], usable: np.ndarray
) -> Iterator[Figure]:
    """Each relation's F1, and their weighted mean."""
    guessed = guesses(probabilities, CLASSES, usable)
    for task, labels in {**{label: [label] for label in SCORED}, "all three, weighted": SCORED}.items():
        wanted = np.isin(relations, labels)
        overall, covered = (
            float(
                f1_score(relations[part], guessed[part], labels=labels, average="weighted", zero_division=0)
            )
            if wanted[part].any()
            else np.nan
            for part in (slice(None), usable)
        )
        yield Figure(task, "classifier", "F1", int(wanted.sum()), int(wanted[usable].sum()), overall, covered)
