"""score = (a weighted mean of the calibrated features that answer) × Π (1 - a penalty's share × its strength)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import add

import numpy as np

from ndsm.graph.encoder import GUESS
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.texts import Texts
from ndsm.results.comparison import Part
from ndsm.results.reading import joined
from ndsm.senses import mentions
from ndsm.senses.inventory import has_senses
from ndsm.similarity.ensemble.calibration import calibration_of
from ndsm.similarity.ensemble.features import WHOLE_TEXT, Feature, features_of
from ndsm.similarity.ensemble.pairs import ACTIVE_WORDS, LENGTHS, NEIGHBOURS, Pairs
from ndsm.similarity.ensemble.penalties import PENALTIES
from ndsm.similarity.ensemble.weights import Weights, preset
from ndsm.similarity.model import Model, Scores
from ndsm_loader.text.lexicon import Reading
from ndsm_loader.threads import cached_property

NEAR_TOP, TOP_KEPT = 0.95, 0.6
"""Texts that are worded differently keep only this share of what their score has above 0.95."""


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
        calibration = calibration_of(pairs.graph)
        raw = [feature(pairs) for feature in features.values()]
        strengths = np.array([PENALTIES[name].strength(pairs) for name in penalties]).reshape(-1, len(pairs))
        scaled = [calibration.scaled(kind, name, values) for name, values in zip(features, raw, strict=True)]
        return cls(np.transpose(raw), np.transpose(scaled), strengths.T)


@dataclass(frozen=True)
class _Weighted:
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
    parallel = True

    @property
    def name(self) -> str:
        return self.label

    @cached_property
    def weighted(self) -> list[_Weighted]:
        offered, found = features_of(self.graph), []
        for table in (self.weights[length] for length in LENGTHS):
            features = {name: feature for name, feature in offered.items() if table.get(name)}
            penalties = [name for name in PENALTIES if table.get(name)]
            weights, shares = (np.array([table[name] for name in names]) for names in (features, penalties))
            found.append(_Weighted(features, weights, penalties, shares))
        return found

    def cells(self, words: int) -> int:
        members = words + NEIGHBOURS * min(words, 2 * ACTIVE_WORDS)
        return (words * members + 300 * words * has_senses(self.graph)) // 2

    def read(self, text: str) -> Reading:
        return mentions.read(self.graph, text)

    def unknown(self, texts: Texts) -> list[tuple[str, ...]]:
        return Pairs.of(self.graph, texts, texts).unknown(0)

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        values, notes, unknown = (np.empty(len(first), kind) for kind in (float, object, object))
        for kind, rows, pairs in Pairs.of(self.graph, first, second).by_kind():
            values[rows], found = self.scores(pairs)
            unknown[rows] = np.fromiter(map(add, pairs.unknown(0), pairs.unknown(1)), object)
            notes[rows] = joined(*self._notes(pairs, self.weighted[kind], found, unknown[rows].astype(bool)))
        return Scores(values, notes.tolist(), unknown.tolist())

    def scores(self, pairs: Pairs) -> tuple[np.ndarray, FeatureValues]:
        """Of pairs that are all of one kind of length."""
        kind = int(pairs.kinds[0])
        weighted = self.weighted[kind]
        found = FeatureValues.of(pairs, kind, weighted.features, weighted.penalties)
        scores = penalised(
            mean_terms(found.scaled, weighted.weights).sum(axis=1), found.strengths, weighted.shares
        )
        return np.clip(scores - _rewording(pairs, scores), 0, 1).round(6), found

    def _notes(
        self, pairs: Pairs, weighted: _Weighted, found: FeatureValues, unknown: np.ndarray
    ) -> Iterator[list[str]]:
        """Each source of notes gives one for each pair. Senses make up for whatever else a layer lacks."""
        if has_senses(self.graph):
            found_in = zip(
                *([pairs.mentions[text] for text in side.texts] for side in pairs.given), strict=True
            )
            yield _naming("there is no sense for", (one.lacking + other.lacking for one, other in found_in))
        else:
            used = {feature.source for name, feature in weighted.features.items() if name != WHOLE_TEXT}
            yield from (
                side.notes
                for name, view in pairs.layers.items()
                if name in used
                for side in (view.first, view.second)
            )
        if WHOLE_TEXT in weighted.features:
            yield _naming("the encoder cannot read", (a + b for a, b in zip(*pairs.unreadable, strict=True)))
            encoded = ~np.isnan(found.raw[:, list(weighted.features).index(WHOLE_TEXT)])
            yield np.where(unknown & encoded, GUESS, "").tolist()
        else:
            yield _naming(
                "the model does not read",
                (
                    sorted(set(a.symbols) ^ set(b.symbols)) if a.symbols != b.symbols else []
                    for a, b in pairs.wordings
                ),
            )
        empty = np.minimum(pairs.first.lengths, pairs.second.lengths) == 0
        yield np.where(empty, "a text has no words", "").tolist()

    def explain(self, first: Texts, second: Texts, score: float) -> tuple[Part, ...]:
        pairs = Pairs.of(self.graph, first, second)
        weighted, (_, found) = self.weighted[pairs.kinds[0]], self.scores(pairs)
        terms = mean_terms(found.scaled, weighted.weights)[0].tolist()
        parts = [
            feature.split(pairs, Part(name, feature.source, raw, term))
            for (name, feature), raw, term in zip(
                weighted.features.items(), found.raw[0].tolist(), terms, strict=True
            )
            if not np.isnan(raw)
        ]
        total = sum(part.contribution for part in parts)
        for name, strength, share in zip(
            weighted.penalties, found.strengths[0].tolist(), weighted.shares.tolist(), strict=True
        ):
            if strength:
                parts.append(
                    Part(
                        name, None, strength, -strength * share * total, reason=PENALTIES[name].reason(pairs)
                    )
                )
                total += parts[-1].contribution
        if loss := float(_rewording(pairs, np.array([total]))[0]):
            parts.append(Part("wording", None, 1, -loss, reason="the wording differs"))
        return tuple(parts)

    def percentiles(
        self, scores: np.ndarray, first: Texts, second: Texts, related: bool = False
    ) -> np.ndarray:
        """Among random pairs of texts of the same kind of length, or `related` ones, with a tie counted as half."""
        calibration, kinds = calibration_of(self.graph), Pairs.of(self.graph, first, second).kinds
        percentiles = np.full(len(scores), np.nan)
        for kind in np.unique(kinds).tolist():
            weighted, rows = self.weighted[kind], (kinds == kind) & ~np.isnan(scores)
            scaled = [
                calibration.scaled(kind, name, calibration.sample(kind, name, related))
                for name in weighted.features
            ]
            sample = mean_terms(np.transpose(scaled), weighted.weights).sum(axis=1).round(6)
            sample = np.sort(sample[~np.isnan(sample)])
            below = np.searchsorted(sample, scores[rows], "left") + np.searchsorted(
                sample, scores[rows], "right"
            )
            percentiles[rows] = 50 * below / max(len(sample), 1)
        return percentiles


def _naming(opening: str, rows: Iterable[list[str]]) -> list[str]:
    return [f"{opening} {', '.join(dict.fromkeys(words))}" if words else "" for words in rows]


def _rewording(pairs: Pairs, scores: np.ndarray) -> np.ndarray:
    """What keeps two texts under 1 when they differ in more than case, punctuation, articles and inflection."""
    differ = np.array([first.keys != second.keys for first, second in pairs.wordings])
    return differ * (1 - TOP_KEPT) * np.maximum(scores - NEAR_TOP, 0)


@per_network
def preset_model(graph: Graph, name: str) -> FusedModel:
    return FusedModel(graph, name, preset(graph, name))
