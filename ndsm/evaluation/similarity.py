"""Evaluates a model, and any rivals, on rated pairs or on a synonym test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from ndsm.evaluation import statistics
from ndsm.evaluation.questions import Question
from ndsm.evaluation.rated import Item
from ndsm.results.report import Report
from ndsm.similarity.model import Model
from ndsm.similarity.scoring import ADDED, score_columns
from ndsm_loader.messages import first_few

LISTED_UNKNOWN = 30
LETTERS = ascii_uppercase
"""They label the models of one evaluation."""
PAIRED = " Each p is that of a two-sided paired bootstrap test, with no correction for the number of tests."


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


class _Row(NamedTuple):
    group: str
    model: str
    items: int
    covered: int
    value: float
    low: float
    high: float
    on_covered: float | None
    p: float | None


@dataclass(frozen=True)
class _Run:
    """The models' scores for a list of pairs, a row for each model, and the table of items."""

    models: Sequence[Model]
    scores: np.ndarray
    items: Report
    unknown: list[str]

    @classmethod
    def of(cls, models: Sequence[Model], columns: Sequence[str], rows: Sequence[tuple]) -> "_Run":
        """`rows` hold the two texts in their second and third places."""
        runs = [
            [row[len(columns) :][: len(ADDED)] for row in score_columns(model).rows(rows, (1, 2))]
            for model in models
        ]
        prefixes = ["", "against_", *(f"against{number}_" for number in range(2, len(models)))]
        names = [*columns, *(prefix + name for prefix in prefixes[: len(models)] for name in ADDED)]
        items = Report(names, [sum(added, tuple(row)) for row, *added in zip(rows, *runs, strict=True)])
        unknown = dict.fromkeys(word for _, words, _ in runs[0] for word in (words or "").split())
        scores = np.array([[score for score, _, _ in run] for run in runs], float)
        return cls(models, scores, items, list(unknown))

    def evaluation(
        self, measure: str, rows: Sequence[_Row], facts: dict[str, str], method: str
    ) -> Evaluation:
        titles = {field: field for field in _Row._fields} | {
            "value": measure,
            "on_covered": f"{measure}_covered",
        }
        if len(self.models) > 1:
            named = {f"Model {letter}": own.name for letter, own in zip(LETTERS, self.models, strict=False)}
            method += PAIRED
        else:
            named = {"Model": self.models[0].name}
            del titles["model"], titles["p"]
        facts = named | facts | {"Method": method, "Unknown words": first_few(self.unknown, LISTED_UNKNOWN)}
        table = [[getattr(row, field) for field in titles] for row in rows]
        return Evaluation(list(titles.values()), table, facts, self.items, self.unknown)


def _rows(group: str, figures: Sequence[statistics.Statistic], covered: np.ndarray) -> Iterator[_Row]:
    """A row for each model, and one for the first model's lead over each of the others."""
    items = covered.shape[1]
    values = [float(figure(np.arange(items))) for figure in figures]
    samples = [statistics.resampled(figure, items) for figure in figures]
    for model, answered in enumerate(map(np.flatnonzero, covered)):
        on_covered = float(figures[model](answered)) if len(answered) else np.nan
        low, high = statistics.interval(samples[model])
        yield _Row(group, LETTERS[model], items, len(answered), values[model], low, high, on_covered, None)
    for rival in range(1, len(figures)):
        leads = samples[0] - samples[rival]
        low, high = statistics.interval(leads)
        both = int((covered[0] & covered[rival]).sum())
        lead = values[0] - values[rival]
        yield _Row(
            group, f"A - {LETTERS[rival]}", items, both, lead, low, high, None, statistics.p_value(leads)
        )


def groups_of(items: Sequence[Item]) -> dict[str, np.ndarray]:
    """The places of each group's items."""
    names = np.array([item.group for item in items])
    return {name: np.flatnonzero(names == name) for name in dict.fromkeys(names.tolist())}


def _rho(scores: np.ndarray, ratings: np.ndarray, places: np.ndarray) -> np.ndarray:
    return statistics.spearman(scores[places], ratings[places])


def evaluate_rated(models: Sequence[Model], items: Sequence[Item], facts: dict[str, str]) -> Evaluation:
    """Spearman's rho for each group of items."""
    run = _Run.of(models, Item._fields, items)
    ratings = np.array([item.rating for item in items])
    rows: list[_Row] = []
    for group, places in groups_of(items).items():
        scores = run.scores[:, places]
        rows += _rows(group, [partial(_rho, own, ratings[places]) for own in scores], ~np.isnan(scores))
    method = (
        "Spearman's rho against each pair's mean rating, over all items, with the unscored ranked last; "
        "its 95% bootstrap interval, from low to high; and rho over the covered items."
    )
    return run.evaluation("rho", rows, facts, method)


def _credit(scores: np.ndarray, answer: int) -> float:
    """1 if the right choice scores highest; a share of that in a tie; NaN if no choice has a score."""
    if np.isnan(scores).all():
        return np.nan
    best = scores.round(6) == np.nanmax(scores.round(6))
    return best[answer] / best.sum()


def _accuracy(credits: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.nan_to_num(credits[places]).mean(axis=-1)


def evaluate_questions(
    models: Sequence[Model], questions: Sequence[Question], facts: dict[str, str]
) -> Evaluation:
    """Accuracy on a multiple-choice synonym test."""
    pairs = [
        (number, question.stem, choice, place == question.answer)
        for number, question in enumerate(questions, 1)
        for place, choice in enumerate(question.choices)
    ]
    run = _Run.of(models, ("question", "stem", "choice", "right"), pairs)
    ends = np.cumsum([len(question.choices) for question in questions])[:-1]
    answers = [question.answer for question in questions]
    credits = np.array([list(map(_credit, np.split(own, ends), answers)) for own in run.scores])
    rows = _rows("all", [partial(_accuracy, own) for own in credits], ~np.isnan(credits))
    method = (
        "Accuracy over all questions, with a tie shared out and no answer counted wrong; "
        "its 95% bootstrap interval, from low to high; and accuracy over the covered questions."
    )
    return run.evaluation("accuracy", list(rows), facts, method)
