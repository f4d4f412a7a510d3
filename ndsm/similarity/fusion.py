"""The thesis's fusion (section 3.3): the lexical function with another model, by transformative degree."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts
from ndsm.results.comparison import Part
from ndsm.results.reading import joined
from ndsm.similarity.model import Model, Scores, departures
from ndsm.similarity.vector import VectorScorer

FusionName = Literal["network", "additive", "calibrated"]
FUSIONS = get_args(FusionName)
ALPHA = 0.5
BETA = 0
CALIBRATION_MODIFIERS, CALIBRATION_PAIRS = 40, 400


def other_weight(degree: np.ndarray, alpha: float = ALPHA, beta: float = BETA) -> np.ndarray:
    """λ (Eq. 3.14): the weight of the other model, which grows with the lexical function's error T."""
    return alpha / (1 + np.exp(-degree)) - beta


@dataclass(frozen=True)
class FusionScorer(Model):
    """(1 - λ) S_lf + λ S_other (Eq. 3.15).

    Calibrated, each S is first a z-score among random pairs, and either model may answer alone.
    """

    graph: Graph
    function: VectorScorer
    other: Model
    calibrated: bool = False
    alpha: float = ALPHA
    beta: float = BETA

    @property
    def name(self) -> str:
        kind = "calibrated fusion" if self.calibrated else "fusion"
        name = f"{kind} of [{self.function.name}] and [{self.other.name}]"
        return name + departures(alpha=(self.alpha, ALPHA), beta=(self.beta, BETA))

    def cells(self, words: int) -> int:
        return self.other.cells(words)

    def errors(self, first: Texts, second: Texts) -> np.ndarray:
        """T (Eq. 3.13): the mean training error of the pair's modifiers. Two single words have none."""
        setting, degrees = self.function.setting, np.zeros(len(first))
        a, b = self.function.phrases(first), self.function.phrases(second)
        for row in range(len(first)):
            functions = [
                setting.examples.function(word, setting.regression)
                for word in a.modifiers(row) + b.modifiers(row)
            ]
            degrees[row] = np.mean([function.mse for function in functions if function] or 0)
        return degrees

    def _terms(self, first: Texts, second: Texts) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """The two models' scores and their weighted terms, a row for each model, and the notes."""
        both = self.function.score(first, second), self.other.score(first, second)
        scores = np.stack([result.values for result in both])
        weight = other_weight(self.errors(first, second), self.alpha, self.beta)
        weights, notes = np.stack([1 - weight, weight]), joined(both[0].notes, both[1].notes)
        if not self.calibrated:
            return scores, weights * scores, notes
        alone = np.isnan(scores).sum(axis=0) == 1
        mean, deviation = self._moments
        standard = (scores - mean) / deviation
        terms = np.where(alone, np.nan_to_num(standard), weights * standard)
        return scores, terms, joined(notes, ("one model answers alone" if flag else "" for flag in alone))

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        _, terms, notes = self._terms(first, second)
        return Scores(terms.sum(axis=0), notes)

    def explain(self, first: Texts, second: Texts, score: float) -> tuple[Part, ...]:
        scores, terms, _ = self._terms(first, second)
        parts = zip((self.function, self.other), scores[:, 0].tolist(), terms[:, 0].tolist(), strict=True)
        return tuple(
            Part(model.name, None, value, term) for model, value, term in parts if not np.isnan(value)
        )

    @cached_property
    def _moments(self) -> tuple[np.ndarray, np.ndarray]:
        """Each model's mean and standard deviation over seeded random pairs of the corpus's phrases."""
        examples, names = self.function.setting.examples, self.graph.lexicon.names
        phrases = examples.observed(examples.commonest(CALIBRATION_MODIFIERS))
        drawn = np.random.default_rng(0).integers(len(phrases.heads), size=2 * CALIBRATION_PAIRS)
        texts = [f"{names[phrases.modifiers[at]]} {names[phrases.heads[at]]}" for at in drawn]
        pairs = self.graph.read(texts[::2]), self.graph.read(texts[1::2])
        scores = np.stack([model.score(*pairs).values for model in (self.function, self.other)])
        return np.nanmean(scores, axis=1, keepdims=True), np.nanstd(scores, axis=1, keepdims=True)
