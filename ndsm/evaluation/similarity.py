"""Evaluates one model, or two against each other, on rated pairs or on a synonym test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ndsm.evaluation import statistics
from ndsm.evaluation.questions import Question
from ndsm.evaluation.rated import Item
from ndsm.results.report import Report
from ndsm.similarity.model import Model
from ndsm.similarity.scoring import ADDED, scored

LISTED_UNKNOWN = 30


@dataclass(frozen=True, repr=False)
class Evaluation(Report):
    """A row for each group and model. `items` holds each item's scores, and `unknown` every unknown word."""

    items: Report | None = None
    unknown: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"unknown": list(self.unknown), "items": list(self.items or ())}


@dataclass(frozen=True)
class _Run:
    """The models' scores for a list of pairs, a row for each model, and the table of items."""

    scores: np.ndarray
    items: Report
    unknown: list[str]

    @classmethod
    def of(cls, models: Sequence[Model], columns: Sequence[str], rows: Sequence[tuple]) -> "_Run":
        """`rows` hold the two texts in their second and third places."""
        runs = [
            [row[len(columns) :][: len(ADDED)] for row in scored(model, rows, (1, 2))] for model in models
        ]
        names = [*columns, *ADDED, *(f"against_{name}" for name in ADDED * (len(models) - 1))]
        items = Report(names, [sum(added, tuple(row)) for row, *added in zip(rows, *runs, strict=True)])
        unknown = dict.fromkeys(word for _, words, _ in runs[0] for word in words.split())
        return cls(np.array([[score for score, _, _ in run] for run in runs]), items, list(unknown))

    def evaluation(self, models: Sequence[Model], measure: str, rows: list[tuple], method: str) -> Evaluation:
        columns = ("group", "model", "items", "covered", measure, "low", "high", f"{measure}_covered", "p")
        more = len(self.unknown) - LISTED_UNKNOWN
        facts = dict(
            zip(
                ("Model A", "Model B") if len(models) > 1 else ("Model",),
                (model.name for model in models),
                strict=True,
            )
        )
        facts |= {
            "Method": method,
            "Unknown words": ", ".join(self.unknown[:LISTED_UNKNOWN]) + f", and {more:,} more" * (more > 0),
        }
        kept = [place for place, name in enumerate(columns) if len(models) > 1 or name not in ("model", "p")]
        table = [[row[place] for place in kept] for row in rows]
        return Evaluation([columns[place] for place in kept], table, facts, self.items, self.unknown)


def _rows(
    group: str, figures: list[statistics.Statistic], covered: np.ndarray, on_covered: list[float]
) -> Iterator[tuple]:
    """A row for each model and, with two, one for their difference."""
    items = covered.shape[1]
    values = [float(figure(np.arange(items))) for figure in figures]
    samples = [statistics.resampled(figure, items) for figure in figures]
    for label, value, sample, answered, own in zip("AB", values, samples, covered, on_covered, strict=False):
        yield group, label, items, int(answered.sum()), value, *statistics.interval(sample), own, None
    if len(figures) == 2:
        gaps = samples[0] - samples[1]
        both = int(covered.all(axis=0).sum())
        yield (
            group,
            "A - B",
            items,
            both,
            values[0] - values[1],
            *statistics.interval(gaps),
            None,
            statistics.p_value(gaps),
        )


def groups_of(items: Sequence[Item]) -> dict[str, np.ndarray]:
    names = np.array([item.group for item in items])
    return {name: np.flatnonzero(names == name) for name in dict.fromkeys(names.tolist())}


def evaluate_rated(models: Sequence[Model], items: Sequence[Item]) -> Evaluation:
    run, rows = _Run.of(models, Item._fields, items), list[tuple]()
    for group, places in groups_of(items).items():
        scores, ratings = run.scores[:, places], np.array([items[place].rating for place in places])
        figures: list[Any] = [
            lambda at, own=own, ratings=ratings: statistics.spearman(own[at], ratings[at]) for own in scores
        ]
        rows += _rows(
            group, figures, ~np.isnan(scores), [statistics.covered_spearman(own, ratings) for own in scores]
        )
    method = (
        "Spearman's rho against each pair's mean rating, over all items, with the unscored ranked last; "
        "its 95% bootstrap interval; and rho over the covered items."
    )
    return run.evaluation(models, "rho", rows, method)


def _credit(scores: np.ndarray, answer: int) -> float:
    """1 if the right choice scores highest; a share of that in a tie; NaN if no choice has a score."""
    if np.isnan(scores).all():
        return np.nan
    best = scores.round(6) == np.nanmax(scores.round(6))
    return best[answer] / best.sum()


def evaluate_questions(models: Sequence[Model], questions: Sequence[Question]) -> Evaluation:
    pairs = [
        (number, question.stem, choice, place == question.answer)
        for number, question in enumerate(questions, 1)
        for place, choice in enumerate(question.choices)
    ]
    run = _Run.of(models, ("question", "stem", "choice", "right"), pairs)
    ends = np.cumsum([len(question.choices) for question in questions])[:-1]
    credits = np.array(
        [
            [_credit(part, q.answer) for part, q in zip(np.split(own, ends), questions, strict=True)]
            for own in run.scores
        ]
    )
    covered, earned = ~np.isnan(credits), np.nan_to_num(credits)
    figures: list[Any] = [lambda at, own=own: own[at].mean(axis=-1) for own in earned]
    on_covered = [
        own.sum() / count if count else np.nan for own, count in zip(earned, covered.sum(axis=1), strict=True)
    ]
    method = (
        "Accuracy over all questions, with a tie shared out and no answer counted wrong; "
        "its 95% bootstrap interval; and accuracy over the covered questions."
    )
    return run.evaluation(models, "accuracy", list(_rows("all", figures, covered, on_covered)), method)
