"""Fits a fused model's weights to ratings. The shipped presets come from this code too."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from ndsm.evaluation import statistics
from ndsm.evaluation.rated import Item
from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.similarity.ensemble.features import WHOLE_TEXT, features_of
from ndsm.similarity.ensemble.model import FeatureValues, FusedModel, mean_terms, penalised
from ndsm.similarity.ensemble.pairs import LENGTHS, Pairs, length_kinds
from ndsm.similarity.ensemble.penalties import penalties_of
from ndsm.similarity.ensemble.weights import Weights, as_toml, preset
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import write_whole
from ndsm_loader.progress import stage

FOLDS, LEAST_PAIRS, MOST_PAIRS = 5, 20, 200_000
PRIOR_PAIRS = 30
"""The starting weights count for about this many rated pairs, which steadies a fit to few."""
LEAST_WEIGHT = 0.02
"""Every feature keeps a little weight, so that any layer can answer alone and can show its words."""


@dataclass(frozen=True, repr=False)
class Fit(Report):
    """A row for each kind of length that had ratings, and the `weights` of the whole model."""

    weights: Weights = field(kw_only=True)

    def save(self, path: str | Path, replace: bool = False) -> None:
        """Write the model file that `--model` takes."""
        write_whole(
            sheets.free(Path(path), replace), f"# A fused model, from `ndsm fit`.\n\n{as_toml(self.weights)}"
        )


@dataclass(frozen=True)
class Training:
    """The rated pairs of one kind of length, measured once."""

    names: list[str]
    scaled: np.ndarray
    strengths: np.ndarray
    ratings: np.ndarray

    def scores(self, values: np.ndarray) -> np.ndarray:
        weights, shares = np.split(values, [self.scaled.shape[1]])
        return penalised(mean_terms(self.scaled, weights).sum(axis=1), self.strengths, shares)

    def keeping(self, names: Sequence[str]) -> "Training":
        features, penalties = np.split(np.isin(self.names, names), [self.scaled.shape[1]])
        return Training(
            [name for name in self.names if name in names],
            self.scaled[:, features],
            self.strengths[:, penalties],
            self.ratings,
        )

    def fitted(
        self, start: np.ndarray, rows: np.ndarray | slice = slice(None), prior: float = PRIOR_PAIRS
    ) -> np.ndarray:
        """The weights whose scores, through a free rising curve, lie closest to the ratings' ranks."""
        usable = np.zeros(len(self.ratings), bool)
        usable[rows] = ~np.isnan(self.scaled[rows]).all(axis=1)
        wanted, count = statistics.ranks(self.ratings[usable]) / usable.sum(), self.scaled.shape[1]

        def errors(values: np.ndarray) -> np.ndarray:
            *own, slope, offset, bend = values
            curve = slope * (self.scores(np.array(own))[usable] + 1e-3) ** bend + offset
            return np.concatenate(
                [curve - wanted, 0.2 * np.sqrt(prior) * (own - start), [10 * (sum(own[:count]) - 1)]]
            )

        lower = [*[LEAST_WEIGHT] * count, *[0] * (len(start) - count), 0, -np.inf, 0.2]
        upper = [*[1] * len(start), np.inf, np.inf, 3]
        return least_squares(
            errors, np.clip([*start, 1, 0, 1], lower, upper), bounds=(lower, upper), xtol=1e-4
        ).x[:-3]

    def cross_validated(self, start: np.ndarray, prior: float = PRIOR_PAIRS) -> np.ndarray:
        """Each pair's score under weights fitted without its fold."""
        folds, scores = (
            np.random.default_rng(0).permutation(len(self.ratings)) % FOLDS,
            np.empty(len(self.ratings)),
        )
        for fold in range(FOLDS):
            scores[folds == fold] = self.scores(self.fitted(start, folds != fold, prior))[folds == fold]
        return scores


def measure(graph: Graph, items: Sequence[Item], whole_text: bool) -> dict[int, Training]:
    """The items' features, by kind of length."""
    first, second = graph.read([item.first for item in items]), graph.read([item.second for item in items])
    kinds, ratings, found = length_kinds(first, second), np.array([item.rating for item in items]), {}
    penalties, batcher = penalties_of(bool(graph.manifest["corpus"])), FusedModel(graph, "", {})
    for kind in np.unique(kinds).tolist():
        offered = features_of(graph).items()
        features = {
            name: feature
            for name, feature in offered
            if kind in feature.lengths and (whole_text or name != WHOLE_TEXT)
        }
        own = np.flatnonzero(kinds == kind)
        batches = [own[rows] for rows in batcher.batches(first.rows(own), second.rows(own))]
        parts = [
            FeatureValues.of(Pairs(graph, first.rows(rows), second.rows(rows)), kind, features, penalties)
            for rows in batches
        ]
        scaled, strengths = (
            np.vstack([part.scaled for part in parts]),
            np.vstack([part.strengths for part in parts]),
        )
        found[kind] = Training([*features, *penalties], scaled, strengths, ratings[np.concatenate(batches)])
    return found


def fit(graph: Graph, items: Sequence[Item], base: str = "fused") -> Fit:
    """Fit each kind of length that has enough pairs, from a preset. The other kinds keep its weights."""
    if len(items) > MOST_PAIRS:
        raise InputError(f"A fit takes {MOST_PAIRS:,} pairs at most, and this has {len(items):,}.")
    weights, rows = preset(graph, base), []
    with stage("Fitting"):
        for kind, training in measure(graph, items, whole_text=base == "fused").items():
            length, count = LENGTHS[kind], training.scaled.shape[1]
            start = np.array([weights[length].get(name, 0) for name in training.names])
            start[:count] /= start[:count].sum()
            before, after = training.scores(start), None
            covered = int((~np.isnan(before)).sum())
            if covered >= LEAST_PAIRS and np.ptp(training.ratings) > 0:
                after = float(statistics.spearman(training.cross_validated(start), training.ratings))
                weights[length] = dict(
                    zip(training.names, training.fitted(start).round(3).tolist(), strict=True)
                )
            rows.append(
                (length, len(before), covered, float(statistics.spearman(before, training.ratings)), after)
            )
    if all(row[-1] is None for row in rows):
        raise InputError(
            f"A fit needs {LEAST_PAIRS} pairs of one kind (words, phrases or sentences) that the network can "
            f"score, with ratings that differ. The most here is {max(row[2] for row in rows)}."
        )
    method = (
        f"Spearman's rho over all pairs: of the `{base}` preset, and of the fit under {FOLDS}-fold cross-validation. "
        f"A kind with under {LEAST_PAIRS} pairs keeps the preset's weights."
    )
    return Fit(("kind", "pairs", "covered", "preset", "fitted"), rows, {"Method": method}, weights=weights)
