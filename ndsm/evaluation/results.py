"""How every evaluation is reported: a figure over all items, its interval, and the figure over the covered items."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ndsm.core.messages import first_few
from ndsm.core.threads import cached_property
from ndsm.evaluation import statistics
from ndsm.results.report import Report

RHO_METHOD = (
    "over all items, with the unscored ranked last; its 95% bootstrap interval, from low to high; "
    "and rho over the covered items."
)


@dataclass(frozen=True, repr=False)
class Evaluation(Report):
    """A model's figures on a set: a row for each group and model, or for each task and measure.

    Attributes
    ----------
    facts : dict
        The models, the file that was read, any overlap with the data that a model was fitted on, and the method.
    items : Report
        Each item, with its scores.
    unknown : list of str
        Every word that is out of vocabulary.

    Examples
    --------
    >>> rated = [("dog", "cat", 9), ("dog", "tax", 1), ("dog", "qzx", 0)]
    >>> result = net.evaluate("pairs", rated)
    >>> result[0]["covered"], result.unknown
    (..., ['qzx'])
    """

    items: Report | None = None
    unknown: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"unknown": list(self.unknown), "items": list(self.items or ())}


def with_unknown(
    columns: Sequence[str], rows: Sequence[Any], facts: dict[str, str], items: Report, words: Iterable[str]
) -> Evaluation:
    """An evaluation that lists each unknown word once, and names the first few among its facts."""
    unknown = list(dict.fromkeys(words))
    return Evaluation(columns, rows, facts | {"Unknown words": first_few(unknown)}, items, unknown)


def figure_columns(name: str) -> tuple[str, ...]:
    """The headings of `Estimate.figures`, for the statistic with this name."""
    return "items", "covered", name, "low", "high", f"{name}_covered"


@dataclass(frozen=True)
class Estimate:
    """One model's statistic on a set. `scores` has a value for each item, with NaN for no answer."""

    scores: np.ndarray
    statistic: statistics.Statistic

    @cached_property
    def samples(self) -> np.ndarray:
        return statistics.resampled(self.statistic, len(self.scores))

    @property
    def value(self) -> float:
        return float(self.statistic(np.arange(len(self.scores))))

    def figures(self) -> tuple[float, ...]:
        """The values under `figure_columns`."""
        covered = np.flatnonzero(~np.isnan(self.scores))
        on_covered = float(self.statistic(covered)) if len(covered) else np.nan
        return len(self.scores), len(covered), self.value, *statistics.interval(self.samples), on_covered

    def lead_over(self, rival: "Estimate") -> tuple[float | None, ...]:
        """The same figures for the difference between two models, and then the p of a paired test."""
        leads, both = self.samples - rival.samples, int(np.isfinite(self.scores + rival.scores).sum())
        lead = self.value - rival.value
        return len(self.scores), both, lead, *statistics.interval(leads), None, statistics.p_value(leads)


def rho(scores: np.ndarray, ratings: np.ndarray) -> Estimate:
    """Spearman's rho, over the items that have a rating."""
    rated = ~np.isnan(ratings)
    scores, ratings = scores[rated], ratings[rated]
    return Estimate(scores, lambda sample: statistics.spearman(scores[sample], ratings[sample]))


def auc(scores: np.ndarray, labels: np.ndarray) -> Estimate:
    """How often an item that is labelled 1 scores above one that is labelled 0."""
    return Estimate(scores, lambda sample: statistics.auc(scores[sample], labels[sample] == 0))


def accuracy(credits: np.ndarray) -> Estimate:
    """The items' mean credit, where no answer earns none."""
    return Estimate(credits, lambda sample: np.nan_to_num(credits[sample]).mean(axis=-1))
