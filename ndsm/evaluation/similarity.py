"""Evaluates a model, and any rivals, on rated pairs or on multiple-choice questions."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from ndsm.evaluation.questions import Question
from ndsm.evaluation.ratings import Item
from ndsm.evaluation.results import (
    RHO_METHOD,
    Estimate,
    Evaluation,
    accuracy,
    auc,
    figure_columns,
    rho,
    with_unknown,
)
from ndsm.evaluation.statistics import groups
from ndsm.results.report import Report
from ndsm.similarity.model import Model
from ndsm.similarity.scoring import ADDED, score_columns

ACCURACY_METHOD = (
    "Accuracy over all questions, with a tie shared out and no answer counted wrong; "
    "its 95% bootstrap interval, from low to high; and accuracy over the covered questions."
)
AUC_METHOD = (
    "How often a paraphrase scores above a pair that is none, with the unscored ranked last; "
    "its 95% bootstrap interval, from low to high; and the same over the covered items."
)
PAIRED = " Each p is that of a two-sided paired bootstrap test, with no correction for the number of tests."


def _score(
    models: Sequence[Model], columns: Sequence[str], rows: Sequence[tuple]
) -> tuple[np.ndarray, Report]:
    """Score the texts in each row's second and third cells. Returns each model's scores, and the table of items."""
    prefixes = ["", "against_", *(f"against{number}_" for number in range(2, len(models)))][: len(models)]
    for prefix, model in zip(prefixes, models, strict=True):
        columns = [*columns, *(prefix + name for name in ADDED)]
        rows = [row[: len(columns)] for row in score_columns(model).rows(rows, (1, 2))]
    items = Report(columns, rows)
    return np.array([items[f"{prefix}score"] for prefix in prefixes], float), items


def _report(
    models: Sequence[Model],
    name: str,
    estimates: dict[str, list[Estimate]],
    facts: dict[str, str],
    items: Report,
) -> Evaluation:
    """For each group: a row for each model, and one for the first model's lead over each rival."""
    unknown = " ".join(filter(None, items["unknown"])).split()
    if len(models) == 1:
        rows = [(group, *only.figures()) for group, [only] in estimates.items()]
        facts = {"Model": models[0].name} | facts
        return with_unknown(("group", *figure_columns(name)), rows, facts, items, unknown)
    compared: list[tuple] = []
    for group, each in estimates.items():
        lettered = list(zip(ascii_uppercase, each, strict=False))
        compared += [(group, letter, *estimate.figures(), None) for letter, estimate in lettered]
        compared += [(group, f"A - {letter}", *each[0].lead_over(rival)) for letter, rival in lettered[1:]]
    names = {f"Model {letter}": model.name for letter, model in zip(ascii_uppercase, models, strict=False)}
    facts = names | facts | {"Method": facts["Method"] + PAIRED}
    return with_unknown(("group", "model", *figure_columns(name), "p"), compared, facts, items, unknown)


def evaluate_rated(
    models: Sequence[Model], items: Sequence[Item], facts: dict[str, str], is_binary: bool = False
) -> Evaluation:
    """For each group of items: Spearman's rho or, if the ratings are 0 and 1, the area under the ROC curve."""
    scores, table = _score(models, Item._fields, items)
    ratings, statistic = np.array(table["rating"]), auc if is_binary else rho
    estimates = {
        group: [statistic(row[members], ratings[members]) for row in scores]
        for group, members in groups(table["group"]).items()
    }
    method = AUC_METHOD if is_binary else f"Spearman's rho against each pair's mean rating, {RHO_METHOD}"
    return _report(models, statistic.__name__, estimates, facts | {"Method": method}, table)


def _credit(scores: np.ndarray, right: np.ndarray) -> float:
    """1 if the right choice scores highest, a share of that in a tie, and NaN if no choice has a score."""
    return np.nan if np.isnan(scores).all() else right[scores == np.nanmax(scores)].mean()


def evaluate_questions(
    models: Sequence[Model], questions: Sequence[Question], facts: dict[str, str]
) -> Evaluation:
    """For each group of questions: how often the right pair scores highest."""
    pairs = [
        (number, item.first, item.second, bool(item.rating))
        for number, question in enumerate(questions, 1)
        for item in question.items
    ]
    scores, table = _score(models, ("question", "stem", "choice", "right"), pairs)
    right, by_question = np.array(table["right"]), groups(table["question"]).values()
    credits = np.array(
        [[_credit(row[choices], right[choices]) for choices in by_question] for row in scores.round(6)]
    )
    by_group = groups(question.group for question in questions).items()
    estimates = {group: list(map(accuracy, credits[:, members])) for group, members in by_group}
    return _report(models, "accuracy", estimates, facts | {"Method": ACCURACY_METHOD}, table)
