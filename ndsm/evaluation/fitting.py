"""Fits a fused model's weights to ratings. The shipped presets come from this code too."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from ndsm.core.errors import InputError
from ndsm.core.io.files import write_toml
from ndsm.core.progress import stage
from ndsm.evaluation import statistics
from ndsm.evaluation.rated import Item
from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.similarity.fused.features import WHOLE_TEXT, features_of
from ndsm.similarity.fused.model import FusedModel, mean_terms, measure, penalised
from ndsm.similarity.fused.pairs import LENGTHS, Pairs
from ndsm.similarity.fused.penalties import PENALTIES
from ndsm.similarity.fused.weights import MIN_WEIGHT, Weights, preset
from ndsm.similarity.specs import Fitted

FOLDS, MIN_PAIRS, MAX_PAIRS = 5, 20, 200_000
PRIOR_PAIRS = 30
"""The starting weights count for about this many rated pairs, which steadies a fit to few."""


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

    @classmethod
    def stacked(cls, parts: Sequence["Training"]) -> "Training":
        _, *columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(parts[0].names, *map(np.concatenate, columns))

    def scores(self, values: np.ndarray) -> np.ndarray:
        weights, shares = np.split(values, [self.scaled.shape[1]])
        return penalised(mean_terms(self.scaled, weights).sum(axis=1), self.strengths, shares)

    def rows(self, chosen: np.ndarray) -> "Training":
        columns = self.scaled, self.strengths, self.ratings, self.groups
        return Training(self.names, *(column[chosen] for column in columns))

    def fitted(
        self, start: np.ndarray, prior: float = PRIOR_PAIRS, least: np.ndarray | float = 0
    ) -> np.ndarray:
        """The weights whose scores, through a free rising curve for each group, lie closest to the ratings' ranks."""
        usable = self.rows(~np.isnan(self.scaled).all(axis=1))
        labels, groups = np.unique(usable.groups, return_inverse=True)
        wanted, count = np.empty(len(groups)), self.scaled.shape[1]
        for rows in (groups == group for group in range(len(labels))):
            wanted[rows] = statistics.ranks(usable.ratings[rows]) / rows.sum()

        def errors(values: np.ndarray) -> np.ndarray:
            weights, curves = np.split(values, [len(start)])
            slope, offset, bend = curves.reshape(-1, 3)[groups].T
            curve = slope * (np.nan_to_num(usable.scores(weights)) + 1e-3) ** bend + offset
            return np.concatenate(
                [curve - wanted, 0.2 * np.sqrt(prior) * (weights - start), [10 * (weights[:count].sum() - 1)]]
            )

        lower = [*np.broadcast_to(least, len(start)), *[0, -np.inf, 0.2] * len(labels)]
        upper = [*[1] * len(start), *[np.inf, np.inf, 3] * len(labels)]
        first = np.clip([*np.maximum(start, 0.01), *[1, 0, 1] * len(labels)], lower, upper)
        return least_squares(errors, first, bounds=(lower, upper), xtol=1e-4).x[: len(start)]

    def cross_validated(self, start: np.ndarray) -> np.ndarray:
        """Each pair's score under weights fitted without its fold."""
        scores = np.empty(len(self.ratings))
        for held_out in statistics.folds(np.arange(len(self.ratings)), FOLDS):
            scores[held_out] = self.rows(held_out).scores(self.rows(~held_out).fitted(start))
        return scores

    def table(self, values: np.ndarray) -> dict[str, float]:
        return {
            name: value
            for name, value in zip(self.names, values.round(3).tolist(), strict=True)
            if value >= MIN_WEIGHT
        }


def training_data(graph: Graph, items: Sequence[Item], whole_text: bool) -> dict[int, Training]:
    """The items' features and penalties, for each length of text."""
    first, second = graph.read([item.first for item in items]), graph.read([item.second for item in items])
    offered = {
        name: feature for name, feature in features_of(graph).items() if whole_text or name != WHOLE_TEXT
    }
    ratings, groups = np.array([item.rating for item in items]), np.array([item.group for item in items])
    penalties, batches = list(PENALTIES), defaultdict(list)
    for batch in FusedModel(graph, "", {}).batches(first, second):
        for rows, pairs in Pairs.of(
            graph, first.rows(batch), second.rows(batch), WHOLE_TEXT in offered
        ).by_length():
            features = [name for name, feature in offered.items() if pairs.lengths[0] in feature.lengths]
            values = measure(pairs, features, penalties)
            batches[int(pairs.lengths[0])].append(
                Training(features + penalties, *values, ratings[batch[rows]], groups[batch[rows]])
            )
    return {length: Training.stacked(parts) for length, parts in sorted(batches.items())}


def fit(graph: Graph, items: Sequence[Item], base: str = "fused") -> Fit:
    """Fit each kind of length that has enough pairs, from a preset. The other kinds keep its weights."""
    if len(items) > MAX_PAIRS:
        raise InputError(f"A fit takes {MAX_PAIRS:,} pairs at most, and this has {len(items):,}.")
    weights, rows = preset(graph, base), []
    with stage("Fitting"):
        for kind, training in training_data(graph, items, whole_text=base != "network").items():
            length = LENGTHS[kind]
            start = np.array([weights[length].get(name, 0) for name in training.names])
            before, after = training.scores(start), None
            covered = int((~np.isnan(before)).sum())
            if covered >= MIN_PAIRS and np.ptp(training.ratings) > 0:
                after = float(statistics.spearman(training.cross_validated(start), training.ratings))
                weights[length] = training.table(training.fitted(start))
            rows.append(
                (length, len(before), covered, float(statistics.spearman(before, training.ratings)), after)
            )
    if all(after is None for *_, after in rows):
        raise InputError(
            f"A fit needs {MIN_PAIRS} pairs of one kind (words, phrases or sentences) that the network can "
            f"score, with ratings that differ. The most here is {max(covered for _, _, covered, *_ in rows)}."
        )
    method = (
        f"Spearman's rho over all pairs: of the `{base}` preset, and of the fit under {FOLDS}-fold cross-validation. "
        f"A kind with under {MIN_PAIRS} pairs keeps the preset's weights."
    )
    return Fit(("kind", "pairs", "covered", "preset", "fitted"), rows, {"Method": method}, weights=weights)
