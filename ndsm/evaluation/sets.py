"""The one table of evaluation sets, and the evaluation that each gets."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ndsm.evaluation.labelled import FILES, read_labelled
from ndsm.evaluation.questions import QUESTIONS
from ndsm.evaluation.rated import RATED, find_file, read_rated
from ndsm.graph.graph import Graph
from ndsm.relations.classifier import Classifier
from ndsm.similarity.model import Model
from ndsm_loader.errors import InputError, check_choice, need_extra

if TYPE_CHECKING:
    from ndsm.evaluation.similarity import Evaluation

RATED_NAMES = (*RATED, "pairs")
NAMES = (*RATED_NAMES, *QUESTIONS, *FILES)


def evaluate(
    name: str, source: Any, models: Sequence[Model], columns: Any, rating: str | None, encoding: str
) -> "Evaluation":
    from ndsm.evaluation import similarity  # SciPy loads only now.

    check_choice("set", name, NAMES)
    if name not in QUESTIONS:
        return similarity.evaluate_rated(models, read_rated(name, source, columns, rating, encoding))
    questions = QUESTIONS[name](Path(source), encoding)
    if not questions:
        raise InputError(f"{source} has no questions.")
    return similarity.evaluate_questions(models, questions)


def evaluate_relations(
    graph: Graph, name: str, path: Path, classifier: Classifier, encoding: str
) -> "Evaluation":
    need_extra("classify", "sklearn")
    from ndsm.evaluation.relations import evaluate_labelled

    return evaluate_labelled(graph, name, read_labelled(find_file(path, *FILES[name]), encoding), classifier)
