"""The weights of the matcher's features, and how its scores become probabilities."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ndsm_loader.io.files import read_toml

SHIPPED = Path(__file__).with_name("weights.toml")
LEAST_CONFIDENCE = 1 / 3
"""A wrong match is quickly seen and a lost one is not, so a match stands until the odds are 2 to 1 against it."""
CHANCE = 0.25
"""About the best score of a text that has no match. A lead counts from here, however short the list."""
CONFLICT = 0.3
"""The most confidence that a match may have when its number or its negation differs."""


def predictors(scores: np.ndarray) -> np.ndarray:
    """From one text's scores, the highest first: a constant, the best score, and its lead over the next."""
    rival = max(scores[scores < scores[0]].max(initial=0), CHANCE)
    return np.array([1, scores[0], max(scores[0] - rival, 0)])


@dataclass(frozen=True)
class Weights:
    """`features` are a conditional logit's coefficients. The others are logistic regressions' on `predictors`.

    `mapping` is for texts of which most have a match, and `duplicates` for a list against itself, where few have.
    """

    features: list[float]
    mapping: list[float]
    duplicates: list[float]

    def scores(self, features: np.ndarray) -> np.ndarray:
        return (features @ np.array(self.features) / sum(self.features)).round(5)

    def confidences(
        self, scores: np.ndarray, conflicts: np.ndarray, duplicates: bool
    ) -> tuple[np.ndarray, bool]:
        """For one text's candidates, the best first: the probability that each is right, and whether the best stands.

        Those that tie for the first place share its probability. The others have the logit's odds against it.
        """
        first = 1 / (1 + np.exp(-predictors(scores) @ (self.duplicates if duplicates else self.mapping)))
        first = min(first, CONFLICT) if conflicts[0] else first
        tied = scores == scores[0]
        others = first / tied.sum() * np.exp(sum(self.features) * (scores - scores[0])) * ~tied
        others *= (1 - first) / max(others.sum(), 1 - first, 1e-12)
        return np.where(tied, first / tied.sum(), others), bool(first >= LEAST_CONFIDENCE)


@cache
def shipped(encoder: bool) -> Weights:
    return Weights(**read_toml(SHIPPED)["encoder" if encoder else "vectors"])
