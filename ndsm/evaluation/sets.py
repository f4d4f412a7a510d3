"""The evaluation sets by name: where each one's file is, which options it takes, and how it is evaluated."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ndsm.core.errors import InputError, need_extra
from ndsm.core.io.columns import ColumnNames
from ndsm.core.io.inputs import TableLike, check_encoding
from ndsm.evaluation import cognition
from ndsm.evaluation.analogies import evaluate_analogies
from ndsm.evaluation.associates import evaluate_spreading, read_first_associates, read_remote_associates
from ndsm.evaluation.files import SPLITS, find_file, refuse_options
from ndsm.evaluation.inference import evaluate_inference
from ndsm.evaluation.overlap import overlap
from ndsm.evaluation.questions import QUESTIONS
from ndsm.evaluation.rated import RATED, RATED_NAMES, load_rated
from ndsm.evaluation.results import Evaluation
from ndsm.evaluation.senses import evaluate_senses
from ndsm.evaluation.similarity import evaluate_questions, evaluate_rated
from ndsm.graph.graph import Graph
from ndsm.similarity.fused.weights import PRESETS
from ndsm.similarity.model import Model


class Task(NamedTuple):
    """A set that tests something other than a similarity model."""

    evaluate: Callable[..., Evaluation]
    """It takes the graph, the path, the encoding and, if the task has one, the value of its option."""
    patterns: Sequence[str] = ()
    """The files to look for in the set's folder, with the test split first."""
    option: str = ""


def _relations(name: str, *arguments: Any, **options: Any) -> Evaluation:
    need_extra("classify", "sklearn")
    from ndsm.evaluation.relations import evaluate_labelled

    return evaluate_labelled(name, *arguments, **options)


LABELLED_FILES = {
    "bless": ("BLESS.test", "BLESS.txt"),
    "evalution": ("EVALution.test", "RELATIONS.txt"),
    "lenci_benotto": ("LenciBenotto.test",),
    "weeds": ("Weeds.test",),
    "root9": ("Dataset_9600_HyperCoordRandom",),
    "cogalex": ("gold_english*", "test*", "val*"),
}
TASKS = {name: Task(partial(_relations, name), files, "model") for name, files in LABELLED_FILES.items()} | {
    "remote_associates": Task(
        partial(evaluate_spreading, read_remote_associates), ("*test*", "*.txt", "*.csv"), "along"
    ),
    "associates": Task(
        partial(evaluate_spreading, read_first_associates), ("*test*", "*.csv", "*.txt"), "along"
    ),
    "fluency": Task(cognition.evaluate_fluency),
    "compounds": Task(cognition.evaluate_compounds, ("*.tsv", "*.csv")),
    "priming": Task(cognition.evaluate_priming, ("*.csv", "*.tsv", "*.xlsx")),
    "wsd": Task(evaluate_senses, ("ALL.data.xml", "*.data.xml")),
    "breaking_nli": Task(evaluate_inference, SPLITS, "model"),
    "analogies": Task(evaluate_analogies, option="layer"),
}
NAMES = (*RATED_NAMES, *QUESTIONS, *TASKS)


def evaluate_task(
    graph: Graph, name: str, source: TableLike, encoding: str, options: dict[str, Any]
) -> Evaluation:
    """Evaluate a network on one of `TASKS`. Any option but the task's own is refused."""
    task = TASKS[name]
    taken = {task.option: options.pop(task.option, None)} if task.option else {}
    refuse_options(name, **options)
    return task.evaluate(graph, _path(name, source, encoding, task.patterns), encoding, **taken)


def evaluate_models(
    name: str,
    source: TableLike,
    models: Sequence[Model],
    columns: ColumnNames,
    rating: ColumnNames,
    encoding: str,
) -> Evaluation:
    """Evaluate similarity models on a rated set or a multiple-choice test."""
    is_fitted = any(model.name in PRESETS for model in models)
    if name in QUESTIONS:
        refuse_options(name, columns=columns, rating=rating)
        patterns, read = QUESTIONS[name]
        questions = read(path := _path(name, source, encoding, patterns), encoding)
        seen = overlap([item for question in questions for item in question.items]) if is_fitted else ""
        return evaluate_questions(models, questions, {"Data": str(path), "Overlap": seen})
    items, read_from = load_rated(name, source, columns, rating, encoding)
    facts = {"Data": read_from, "Overlap": overlap(items) if is_fitted else ""}
    return evaluate_rated(models, items, facts, name in RATED and RATED[name].is_binary)


def _path(name: str, source: TableLike, encoding: str, patterns: Sequence[str]) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"The set {name} is read from its file or folder. Give the path.")
    check_encoding(encoding, source)
    return find_file(Path(source), patterns) if patterns else Path(source)
