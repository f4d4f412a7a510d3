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
from ndsm.similarity.ensemble.pairs import LENGTHS, Pairs
from ndsm.similarity.ensemble.penalties import penalties_of
from ndsm.similarity.ensemble.weights import Weights, preset
from ndsm.similarity.specs import Fitted
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import write_toml
from ndsm_loader.progress import stage

FOLDS, LEAST_PAIRS, MOST_PAIRS = 5, 20, 200_000
PRIOR_PAIRS = 30
"""The starting weights count for about this many rated pairs, which steadies a fit to few."""
LEAST_WEIGHT = 0.02
"""A feature or a penalty that is fitted less than this is dropped."""


@dataclass(frozen=True, repr=False)
class Fit(Report):
    """A row for each kind of length that had ratings, and the `weights` of the whole model."""

    weights: Weights = field(kw_only=True)

    @property
    def model(self) -> Fitted:
        """The fitted model, for `model=`."""
        return Fitted(self.weights)

    def save(self, path: str | Path, replace: bool = False) -> None:
        """Write the model file that `model=` takes."""
        write_toml(sheets.free(Path(path), replace), self.weights, "A fused model, from `ndsm fit`.")


@dataclass(frozen=True)
class Training:
    """The rated pairs of one kind of length, measured once. Each of their `groups` has its own scale of ratings."""

    names: list[str]
    scaled: np.ndarray
    strengths: np.ndarray
    ratings: np.ndarray
    groups: np.ndarray

    def scores(self, values: np.ndarray) -> np.ndarray:
        weights, shares = np.split(values, [self.scaled.shape[1]])
        return penalised(mean_terms(self.scaled, weights).sum(axis=1), self.strengths, shares)

    def keeping(self, names: Sequence[str], rows: np.ndarray | slice = slice(None)) -> "Training":
        features, penalties = np.split(np.isin(self.names, names), [self.scaled.shape[1]])
        kept = [name for name in self.names if name in names]
        scaled, strengths = self.scaled[rows][:, features], self.strengths[rows][:, penalties]
        return Training(kept, scaled, strengths, self.ratings[rows], self.groups[rows])

    def fitted(
        self, start: np.ndarray, prior: float = PRIOR_PAIRS, least: np.ndarray | float = 0
    ) -> np.ndarray:
        """The weights whose scores, through a free rising curve for each group, lie closest to the ratings' ranks."""
        usable = self.keeping(self.names, ~np.isnan(self.scaled).all(axis=1))
        labels, groups = np.unique(usable.groups, return_inverse=True)
        wanted, count = np.empty(len(groups)), self.scaled.shape[1]
        for rows in (groups == group for group in range(len(labels))):
            wanted[rows] = statistics.ranks(usable.ratings[rows]) / rows.sum()

        def errors(values: np.ndarray) -> np.ndarray:
            own, curves = np.split(values, [len(start)])
            slope, offset, bend = curves.reshape(-1, 3)[groups].T
            curve = slope * (np.nan_to_num(usable.scores(own)) + 1e-3) ** bend + offset
            return np.concatenate(
                [curve - wanted, 0.2 * np.sqrt(prior) * (own - start), [10 * (own[:count].sum() - 1)]]
            )

        lower = [*np.broadcast_to(least, len(start)), *[0, -np.inf, 0.2] * len(labels)]
        upper = [*[1] * len(start), *[np.inf, np.inf, 3] * len(labels)]
        first = np.clip([*np.maximum(start, 0.01), *[1, 0, 1] * len(labels)], lower, upper)
        return least_squares(errors, first, bounds=(lower, upper), xtol=1e-4).x[: len(start)]

    def cross_validated(
        self, start: np.ndarray, prior: float = PRIOR_PAIRS, least: np.ndarray | float = 0
    ) -> np.ndarray:
        """Each pair's score under weights fitted without its fold."""
        scores = np.empty(len(self.ratings))
        for held_out in statistics.folds(np.arange(len(self.ratings)), FOLDS):
            scores[held_out] = self.scores(self.keeping(self.names, ~held_out).fitted(start, prior, least))[
                held_out
            ]
        return scores

    def table(self, values: np.ndarray) -> dict[str, float]:
        return {
            name: value
            for name, value in zip(self.names, values.round(3).tolist(), strict=True)
            if value >= LEAST_WEIGHT
        }


def measure(graph: Graph, items: Sequence[Item], whole_text: bool) -> dict[int, Training]:
    """The items' features, by kind of length."""
    first, second = graph.read([item.first for item in items]), graph.read([item.second for item in items])
    offered = {
        name: feature for name, feature in features_of(graph).items() if whole_text or name != WHOLE_TEXT
    }
    features = [
        {name: own for name, own in offered.items() if kind in own.lengths} for kind in range(len(LENGTHS))
    ]
    penalties, measured = penalties_of(graph), dict[int, list[tuple[np.ndarray, FeatureValues]]]()
    for batch in FusedModel(graph, "", {}).batches(first, second):
        for kind, rows, pairs in Pairs.of(graph, first.rows(batch), second.rows(batch)).by_kind():
            measured.setdefault(kind, []).append(
                (batch[rows], FeatureValues.of(pairs, kind, features[kind], penalties))
            )
    return {
        kind: Training(
            [*features[kind], *penalties],
            np.vstack([values.scaled for _, values in parts]),
            np.vstack([values.strengths for _, values in parts]),
            np.array([items[row].rating for rows, _ in parts for row in rows]),
            np.array([items[row].group for rows, _ in parts for row in rows]),
        )
        for kind, parts in sorted(measured.items())
    }


def fit(graph: Graph, items: Sequence[Item], base: str = "fused") -> Fit:
    """Fit each kind of length that has enough pairs, from a preset. The other kinds keep its weights."""
    if len(items) > MOST_PAIRS:
        raise InputError(f"A fit takes {MOST_PAIRS:,} pairs at most, and this has {len(items):,}.")
    weights, rows = preset(graph, base), []
    with stage("Fitting"):
        for kind, training in measure(graph, items, whole_text=base != "network").items():
            length, count = LENGTHS[kind], training.scaled.shape[1]
            start = np.array([weights[length].get(name, 0) for name in training.names])
            start[:count] /= start[:count].sum()
            before, after = training.scores(start), None
            covered = int((~np.isnan(before)).sum())
            if covered >= LEAST_PAIRS and np.ptp(training.ratings) > 0:
                after = float(statistics.spearman(training.cross_validated(start), training.ratings))
                weights[length] = training.table(training.fitted(start))
            rows.append(
                (length, len(before), covered, float(statistics.spearman(before, training.ratings)), after)
            )
    if all(after is None for *_, after in rows):
        raise InputError(
            f"A fit needs {LEAST_PAIRS} pairs of one kind (words, phrases or sentences) that the network can "
            f"score, with ratings that differ. The most here is {max(covered for _, _, covered, *_ in rows)}."
        )
    method = (
        f"Spearman's rho over all pairs: of the `{base}` preset, and of the fit under {FOLDS}-fold cross-validation. "
        f"A kind with under {LEAST_PAIRS} pairs keeps the preset's weights."
    )
    return Fit(("kind", "pairs", "covered", "preset", "fitted"), rows, {"Method": method}, weights=weights)
