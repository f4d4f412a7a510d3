"""The weights of the matcher's features, and how its scores become probabilities and a verdict."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from ndsm.core.io.files import read_toml

SHIPPED = Path(__file__).with_name("weights.toml")
FEATURES = ("meaning", "coverage", "alignment", "identity", "letters", "directness", "exactness")
MIN_PLAUSIBLE = 1 / 3
"""Below this confidence, the odds are over 2 to 1 against a candidate, and its text has no match."""


def predictors(scores: np.ndarray, features: np.ndarray, chance: float) -> np.ndarray:
    """A constant, and the best candidate's score, its lead over the next or over chance, and its alignment."""
    best = scores.argmax()
    rival = scores[scores < scores[best]].max(initial=chance)
    alignment = features[best, FEATURES.index("alignment")]
    return np.array([1, scores[best], max(scores[best] - rival, 0), alignment])


@dataclass(frozen=True)
class Weights:
    """`features` are a conditional logit's coefficients. The next two are logistic regressions' on `predictors`.

    `mapping` is for texts of which most have a match, and `duplicates` for a list against itself, where few have.
    `chance` is a low score of a wrong best candidate. A lead counts from there, however short the list.
    From a confidence of `min_match` up, 19 in 20 of the best candidates were right in cross-validation.
    """

    features: list[float]
    mapping: list[float]
    duplicates: list[float]
    chance: float
    min_match: float

    def scores(self, features: np.ndarray) -> np.ndarray:
        return (features @ np.array(self.features) / sum(self.features)).round(5)

    def confidences(self, features: np.ndarray, duplicates: bool = False) -> np.ndarray:
        """For one text's candidates: the probability that each is right.

        Those that tie for the first place share its probability. The others have the logit's odds against it.
        """
        scores = self.scores(features)
        coefficients = self.duplicates if duplicates else self.mapping
        first = expit(predictors(scores, features, self.chance) @ coefficients)
        tied = scores == scores.max()
        others = first / tied.sum() * np.exp(sum(self.features) * (scores - scores.max())) * ~tied
        others *= (1 - first) / max(others.sum(), 1 - first, 1e-12)
        return np.where(tied, first / tied.sum(), others)


@cache
def shipped(encoder: bool) -> Weights:
    return Weights(**read_toml(SHIPPED)["encoder" if encoder else "vectors"])
