"""score = (a weighted mean of the calibrated features that answer) × Π (1 - a penalty's share × its strength)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ndsm.graph.encoder import GUESS
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.texts import Texts
from ndsm.results.comparison import Match, Part
from ndsm.results.reading import joined
from ndsm.similarity.ensemble.calibration import calibration_of
from ndsm.similarity.ensemble.features import WHOLE_TEXT, Feature, features_of
from ndsm.similarity.ensemble.pairs import LENGTHS, NEIGHBOURS, Pairs, length_kinds
from ndsm.similarity.ensemble.penalties import PENALTIES, opposed_words
from ndsm.similarity.ensemble.weights import Weights, preset
from ndsm.similarity.model import Model, Scores

DISAGREEMENT = 0.3
"""A remark is made when the whole text and the words differ by this much on the common scale."""


def mean_terms(scaled: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each feature's term of the weighted mean of those that answer. A row with no answer is NaN."""
    answering = np.where(np.isnan(scaled), 0, weights)
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(scaled) * answering / answering.sum(axis=1, keepdims=True)


def penalised(means: np.ndarray, strengths: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return means * np.prod(1 - strengths * shares, axis=1)


@dataclass(frozen=True)
class FeatureValues:
    """Pairs of one kind of length: their features raw and on the common scale, and their penalties' strengths."""

    raw: np.ndarray
    scaled: np.ndarray
    strengths: np.ndarray

    @classmethod
    def of(
        cls, pairs: Pairs, kind: int, features: dict[str, Feature], penalties: list[str]
    ) -> "FeatureValues":
        calibration, raw = calibration_of(pairs.graph), [feature(pairs) for feature in features.values()]
        scaled = [calibration.scaled(kind, name, values) for name, values in zip(features, raw, strict=True)]
        strengths = np.array([PENALTIES[name](pairs) for name in penalties]).reshape(-1, len(pairs))
        return cls(np.transpose(raw), np.transpose(scaled), strengths.T)


@dataclass(frozen=True)
class _Recipe:
    """The features and the penalties that have a weight for one kind of length."""

    features: dict[str, Feature]
    weights: np.ndarray
    penalties: list[str]
    shares: np.ndarray


@dataclass(frozen=True)
class FusedModel(Model):
    graph: Graph
    label: str
    weights: Weights
    has_percentiles = True

    @property
    def name(self) -> str:
        return self.label

    @cached_property
    def _recipes(self) -> list[_Recipe]:
        offered, recipes = features_of(self.graph), []
        for table in (self.weights[length] for length in LENGTHS):
            features = {name: feature for name, feature in offered.items() if table.get(name)}
            penalties = [name for name in PENALTIES if table.get(name)]
            recipes.append(
                _Recipe(
                    features,
                    np.array([table[name] for name in features]),
                    penalties,
                    np.array([table[name] for name in penalties]),
                )
            )
        return recipes

    def cells(self, words: int) -> int:
        return words * NEIGHBOURS * (words + 20)

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        kinds, values, notes = length_kinds(first, second), np.empty(len(first)), np.empty(len(first), object)
        for kind in np.unique(kinds).tolist():
            rows, recipe = np.flatnonzero(kinds == kind), self._recipes[kind]
            pairs = Pairs(self.graph, first.rows(rows), second.rows(rows))
            found = FeatureValues.of(pairs, kind, recipe.features, recipe.penalties)
            terms = mean_terms(found.scaled, recipe.weights)
            values[rows] = penalised(terms.sum(axis=1), found.strengths, recipe.shares)
            notes[rows] = self._notes(pairs, recipe, found)
        return Scores(np.clip(values, 0, 1).round(6), notes.tolist())

    def _notes(self, pairs: Pairs, recipe: _Recipe, found: FeatureValues) -> list[str]:
        used = {feature.layer for name, feature in recipe.features.items() if name != WHOLE_TEXT}
        notes = [
            side.notes
            for name, view in pairs.layers.items()
            if name in used
            for side in (view.first, view.second)
        ]
        remarks = np.full(len(pairs), "", object)
        if WHOLE_TEXT in recipe.features:
            whole = np.array([name == WHOLE_TEXT for name in recipe.features])
            gap = found.scaled[:, whole][:, 0] - mean_terms(
                found.scaled[:, ~whole], recipe.weights[~whole]
            ).sum(axis=1)
            remarks[gap > DISAGREEMENT] = "the whole texts are more alike than their words, as with an idiom"
            remarks[gap < -DISAGREEMENT] = "the words are more alike than the whole texts, as with an idiom"
            guessed = [
                bool(a or b) for a, b in zip(pairs.first.unknown(), pairs.second.unknown(), strict=True)
            ]
            remarks[guessed & ~np.isnan(found.raw[:, whole][:, 0])] = GUESS
        return joined(*notes, remarks)

    def explain(self, first: Texts, second: Texts, score: float) -> tuple[Part, ...]:
        kind, pairs = int(length_kinds(first, second)[0]), Pairs(self.graph, first, second)
        recipe = self._recipes[kind]
        found = FeatureValues.of(pairs, kind, recipe.features, recipe.penalties)
        terms = mean_terms(found.scaled, recipe.weights)[0].tolist()
        parts = [
            Part(name, feature.layer, raw, term, **feature.detail(pairs, term))
            for (name, feature), raw, term in zip(
                recipe.features.items(), found.raw[0].tolist(), terms, strict=True
            )
            if not np.isnan(raw)
        ]
        for name, strength, share in zip(
            recipe.penalties, found.strengths[0].tolist(), recipe.shares.tolist(), strict=True
        ):
            if strength:
                loss = -strength * share * sum(part.contribution for part in parts)
                opposed = sorted(opposed_words(pairs)[0]) if name == "opposites" else []
                parts.append(
                    Part(
                        name,
                        None,
                        strength,
                        loss,
                        alignment=tuple(Match("first", *words, -1, loss / len(opposed)) for words in opposed),
                    )
                )
        return tuple(parts)

    def percentiles(self, scores: np.ndarray, first: Texts, second: Texts) -> np.ndarray:
        """Among random pairs of texts of the same kind of length, with a tie counted as half."""
        calibration, kinds, percentiles = (
            calibration_of(self.graph),
            length_kinds(first, second),
            np.full(len(scores), np.nan),
        )
        for kind in np.unique(kinds).tolist():
            recipe, rows = self._recipes[kind], (kinds == kind) & ~np.isnan(scores)
            scaled = [
                calibration.scaled(kind, name, calibration.random(kind, name)) for name in recipe.features
            ]
            random = mean_terms(np.transpose(scaled), recipe.weights).sum(axis=1).round(6)
            random = np.sort(random[~np.isnan(random)])
            percentiles[rows] = (
                50
                * sum(np.searchsorted(random, scores[rows], side) for side in ("left", "right"))
                / max(len(random), 1)
            )
        return percentiles


@per_network
def preset_model(graph: Graph, name: str) -> FusedModel:
    return FusedModel(graph, name, preset(graph, name))
