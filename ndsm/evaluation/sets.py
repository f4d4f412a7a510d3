"""The one table of evaluation sets, and the evaluation that each gets."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ndsm.activation.edges import Along
from ndsm.evaluation import associates, cognition
from ndsm.evaluation.files import find_file, within_limit
from ndsm.evaluation.labelled import FILES, read_labelled
from ndsm.evaluation.overlap import overlap
from ndsm.evaluation.questions import QUESTIONS
from ndsm.evaluation.rated import RATED_NAMES, load_rated, refuse_options
from ndsm.graph.graph import Graph
from ndsm.relations.classifier import choose_classifier, classifier_name
from ndsm.similarity.ensemble.weights import PRESETS
from ndsm.similarity.model import Model
from ndsm_loader.errors import InputError, need_extra
from ndsm_loader.io.inputs import PathLike, TableLike, check_encoding

if TYPE_CHECKING:
    from ndsm.evaluation.similarity import Evaluation

TASKS = (*associates.SETS, *cognition.SETS)
"""The sets that test no similarity model, and so take none of its options."""
NAMES = (*RATED_NAMES, *QUESTIONS, *FILES, *TASKS, "analogies")
NOT_HELD_OUT = (
    "The shipped classifier was trained on WordNet pairs, with none of this set's words or pairs held out."
)


def evaluate_models(
    name: str,
    source: TableLike,
    models: Sequence[Model],
    columns: str | Sequence[str] | None,
    rating: str | Sequence[str] | None,
    encoding: str,
) -> "Evaluation":
    """Evaluate similarity models on a rated set or a synonym test."""
    from ndsm.evaluation import similarity  # SciPy loads only now.

    if name in QUESTIONS:
        refuse_options(name, columns=columns, rating=rating)
        patterns, read = QUESTIONS[name]
        path = find_file(set_path(name, source, encoding), patterns)
        return similarity.evaluate_questions(models, read(path, encoding), {"Data": str(path)})
    items, read_from = load_rated(name, source, columns, rating, encoding)
    fitted = any(model.name in PRESETS for model in models)
    facts = {"Data": read_from, "Overlap": overlap(items) if fitted else ""}
    return similarity.evaluate_rated(models, items, facts)


def evaluate_relations(
    graph: Graph, name: str, source: TableLike, model: PathLike | None, encoding: str
) -> "Evaluation":
    """Evaluate the relation measures and a classifier on a labelled set."""
    need_extra("classify", "sklearn")
    from ndsm.evaluation.relations import evaluate_labelled

    path = find_file(set_path(name, source, encoding), FILES[name])
    facts = {
        "Model": classifier_name(graph, model),
        "Data": str(path),
        "Overlap": "" if model else NOT_HELD_OUT,
    }
    return evaluate_labelled(
        graph,
        name,
        within_limit(graph.lexicon, read_labelled(path, encoding)),
        choose_classifier(graph, model),
        facts,
    )


def evaluate_task(
    graph: Graph, name: str, source: TableLike, encoding: str, along: Along | None
) -> "Evaluation":
    """Evaluate a network on one of `TASKS`."""
    path = set_path(name, source, encoding)
    if name in cognition.SETS:
        refuse_options(name, along=along)
        return cognition.SETS[name](graph, path, encoding)
    path = find_file(path, associates.SETS[name].patterns)
    return associates.evaluate_set(graph, name, path, encoding, along)


def set_path(name: str, source: TableLike, encoding: str) -> Path:
    """The file or folder of a set that cannot be given as a table."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"The set {name} is read from its file or folder. Give the path.")
    check_encoding(encoding, source)
    return Path(source)
