"""score = (a weighted mean of the calibrated features that answer) × Π (1 - a penalty's share × its strength)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ndsm.core.text.lexicon import Reading
from ndsm.graph.encoder import GUESS
from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts
from ndsm.reading import mentions
from ndsm.reading.inventory import has_senses
from ndsm.reading.readings import Readings
from ndsm.results.comparison import Part
from ndsm.results.reading import joined
from ndsm.similarity.fused.calibration import calibration_of
from ndsm.similarity.fused.features import WHOLE_TEXT, features_of
from ndsm.similarity.fused.in_layer import MAX_ACTIVE_WORDS, NEIGHBOURS
from ndsm.similarity.fused.pairs import LENGTHS, Pairs
from ndsm.similarity.fused.penalties import PENALTIES, strengths_of
from ndsm.similarity.fused.weights import Weights, preset, runs_encoder
from ndsm.similarity.model import Model, Scores

NEAR_TOP, TOP_KEPT = 0.95, 0.6
"""Texts that are worded differently keep only this share of what their score has above 0.95."""


def mean_terms(scaled: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each feature's term of the weighted mean of those that answer. Features run along the last axis."""
    answering = np.where(np.isnan(scaled), 0, weights)
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(scaled) * answering / answering.sum(axis=-1, keepdims=True)


def penalised(means: np.ndarray, strengths: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return means * np.prod(1 - strengths * shares, axis=-1)


def measure(pairs: Pairs, features: Sequence[str], penalties: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """For pairs of one length: a column for each feature, on the common scale, and one for each penalty's strength."""
    offered, calibration = features_of(pairs.graph), calibration_of(pairs.graph)
    for name in (*features, *penalties):
        if name not in pairs.measured:
            pairs.measured.update(
                {name: offered[name](pairs)} if name in offered else strengths_of(pairs.alignments)
            )
    scaled = [calibration.scaled(pairs.lengths[0], name, pairs.measured[name]) for name in features]
    return np.transpose(scaled), np.reshape([pairs.measured[name] for name in penalties], (-1, len(pairs))).T


@dataclass(frozen=True)
class Formula:
    """The features and the penalties that a model weighs for pairs of one length."""

    features: list[str]
    weights: np.ndarray
    penalties: list[str]
    shares: np.ndarray


@dataclass(frozen=True)
class Trace:
    """How some pairs of one length were scored. `terms` has a column for each feature, and `rewording` is a loss."""

    model: "FusedModel"
    pairs: Pairs
    formula: Formula
    terms: np.ndarray
    rewording: np.ndarray
    scores: np.ndarray

    def parts(self) -> Iterator[Part]:
        """The addends of the first pair's score."""
        features, total = features_of(self.pairs.graph), float(self.terms[0].sum())
        values = {name: float(column[0]) for name, column in self.pairs.measured.items()}
        for name, term in zip(self.formula.features, self.terms[0].tolist(), strict=True):
            if not np.isnan(values[name]):
                yield features[name].split(self.pairs, Part(name, features[name].source, values[name], term))
        for name, share in zip(self.formula.penalties, self.formula.shares.tolist(), strict=True):
            if values[name]:
                loss = values[name] * share * total
                total -= loss
                yield Part(name, None, values[name], -loss)
        if self.rewording[0]:
            yield Part("wording", None, 1, -float(self.rewording[0]), reason="the wording differs")

    def notes(self) -> list[str]:
        """For each pair, what the model could not read. The senses make up for a word that a layer lacks."""
        pairs, readings = self.pairs, self.pairs.readings
        if has_senses(pairs.graph):
            notes = [self._naming("there is no sense for", [text.lacking for text in readings.mentions])]
            notes += pairs.sides(np.array([text.note for text in readings.mentions], object)).tolist()
        else:
            used = {name.partition(".")[0] for name in self.formula.features if name != WHOLE_TEXT}
            layers = (
                np.array(words.notes, object) for name, words in readings.in_layers.items() if name in used
            )
            notes = [side for layer in layers for side in pairs.sides(layer).tolist()]
        if WHOLE_TEXT in self.formula.features:
            has_unknown = pairs.sides(np.fromiter(map(bool, readings.unknown), bool)).any(axis=0)
            notes.append(self._naming("the encoder cannot read", readings.unreadable))
            notes.append(np.where(has_unknown & ~np.isnan(pairs.measured[WHOLE_TEXT]), GUESS, "").tolist())
        else:
            symbols = (sorted(first.symbols ^ second.symbols) for first, second in pairs.wordings)
            notes.append([_naming("the model does not read", unread) for unread in symbols])
        is_empty = pairs.sides(readings.words.lengths).min(axis=0) == 0
        return joined(*notes, np.where(is_empty, "a text has no words", "").tolist())

    def _naming(self, opening: str, words: Sequence[list[str]]) -> list[str]:
        return [_naming(opening, first + second) for first, second in self.pairs.items(words)]


def _naming(opening: str, words: list[str]) -> str:
    return f"{opening} {', '.join(dict.fromkeys(words))}" if words else ""


@dataclass(frozen=True)
class FusedModel(Model):
    graph: Graph
    label: str
    weights: Weights
    has_percentiles = True
    parallel = True

    @property
    def name(self) -> str:
        return self.label

    def formula(self, length: int) -> Formula:
        table = self.weights[LENGTHS[length]]
        features, penalties = (
            [name for name in names if table.get(name)] for names in (features_of(self.graph), PENALTIES)
        )
        weights, shares = (np.array([table[name] for name in names]) for names in (features, penalties))
        return Formula(features, weights, penalties, shares)

    def cells(self, words: int) -> int:
        members = words + NEIGHBOURS * min(words, 2 * MAX_ACTIVE_WORDS)
        return (words * members + super().cells(words) * has_senses(self.graph)) // 2

    def read(self, text: str) -> Reading:
        return mentions.read(self.graph, text)

    def unknown(self, texts: Texts) -> list[tuple[str, ...]]:
        return Readings.of(self.graph, texts).unknown

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        batch = self.pairs(first, second)
        values, (notes, relations) = np.empty(len(batch)), np.empty((2, len(batch)), object)
        for rows, pairs in batch.by_length():
            trace = self.trace(pairs)
            values[rows], notes[rows] = trace.scores, trace.notes()
            relations[rows] = [alignment.relation for alignment in pairs.alignments]
        unknown = [one + other for one, other in batch.items(batch.readings.unknown)]
        relations[np.isnan(values)] = None
        return Scores(values, notes.tolist(), unknown, relations.tolist())

    def pairs(self, first: Texts, second: Texts) -> Pairs:
        return Pairs.of(self.graph, first, second, runs_encoder(self.weights))

    def trace(self, pairs: Pairs) -> Trace:
        """Score a batch. Its pairs must be all words, all phrases or all sentences."""
        formula = self.formula(pairs.lengths[0])
        scaled, strengths = measure(pairs, formula.features, formula.penalties)
        terms = mean_terms(scaled, formula.weights)
        scores = penalised(terms.sum(axis=1), strengths, formula.shares)
        reworded = np.array([first.keys != second.keys for first, second in pairs.wordings])
        rewording = reworded * (1 - TOP_KEPT) * np.maximum(scores - NEAR_TOP, 0)
        return Trace(self, pairs, formula, terms, rewording, np.clip(scores - rewording, 0, 1).round(6))

    def percentiles(self, scores: np.ndarray, first: Texts, second: Texts) -> np.ndarray:
        percentiles = np.empty(len(scores))
        for rows, pairs in Pairs.of(self.graph, first, second).by_length():
            percentiles[rows] = self.percentiles_among(pairs.lengths[0], scores[rows], related=False)
        return percentiles

    def percentiles_among(self, length: int, scores: np.ndarray, related: bool) -> np.ndarray:
        """Among random pairs of one length, or `related` ones. A tie counts as half."""
        formula, calibration = self.formula(length), calibration_of(self.graph)
        scaled = [
            calibration.scaled(length, name, calibration.sample(length, name, related))
            for name in formula.features
        ]
        sample = mean_terms(np.transpose(scaled), formula.weights).sum(axis=1).round(6)
        sample = np.sort(sample[~np.isnan(sample)])
        below = sample.searchsorted(scores, "left") + sample.searchsorted(scores, "right")
        return np.where(np.isnan(scores), np.nan, 50 * below / max(len(sample), 1))


def preset_model(graph: Graph, name: str) -> FusedModel:
    return FusedModel(graph, name, preset(graph, name))
