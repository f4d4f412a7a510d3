"""Evaluates spreading activation on the Remote Associates Test, and on people's first associates."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ndsm.activation.cue_tables import CUES
from ndsm.activation.edges import Along, kinds_of
from ndsm.activation.spreading import Spreader
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.results.report import Report
from ndsm_loader.errors import InputError
from ndsm_loader.io.columns import Role
from ndsm_loader.io.responses import read_norms
from ndsm_loader.io.tables import read_table
from ndsm_loader.measures.nearest import unit
from ndsm_loader.messages import first_few, notice
from ndsm_loader.text.tokens import fold, respell

if TYPE_CHECKING:
    from ndsm.evaluation.similarity import Evaluation

TOP = 10
MEASURES = {"first": 1, "top ten": TOP}
SOLUTIONS = Role("solutions", ("solution", "solutions", "answer", "target"))
METHOD = (
    "The share of all items whose right answer is first, and among the first ten, with no answer counted wrong; "
    "and its 95% bootstrap interval, from low to high. Cues are not answers, and a word's inflections are one."
)
OVERLAP = "The response layer takes part. If it was built from these norms, this is no test of prediction."


class Problem(NamedTuple):
    """Any of the `answers` is right."""

    cues: tuple[str, ...]
    answers: tuple[str, ...]


Solver = Callable[[Sequence[str]], list[str]]
"""From cues to the first TOP answers."""


def read_remote_associates(path: Path, encoding: str = "utf-8") -> list[Problem]:
    """Rows of three cues and then the solution. The cues may share a cell, as in `cottage/swiss/cake`."""
    problems = []
    with read_table(path, encoding, ("cue1", "cues", *SOLUTIONS.headings[:-1]), headerless=True) as table:
        if table.headed(SOLUTIONS):
            width = 3 if len(table.filled(numbers=False)) == 4 and not table.headed(CUES) else None
            cues, solution = table.columns_for(CUES._replace(width=width, option=""), SOLUTIONS)
            places = cues + solution
        else:
            places = table.filled(numbers=False)
            table.name_unused(table.filled(numbers=True))
        for row in table.rows:
            words = [cell for place in places if (cell := row.cells[place].strip().lower())]
            if len(places) < 4:
                words = re.findall(r"[^\s/,]+", " ".join(words))
            if len(words) != 4:
                raise InputError(f"{table.where(row)}: expected three cues and then the solution.")
            problems.append(Problem(tuple(words[:-1]), (words[-1],)))
    if not problems:
        raise InputError(f"{path} has no problems.")
    return problems


def read_first_associates(path: Path, encoding: str = "utf-8") -> list[Problem]:
    """Each cue of any association norms, with its strongest response, or all those that tie for that."""
    norms = read_norms(path, encoding, lambda word: fold(respell(word)))
    for note in norms.notes:
        notice(note)
    return [
        Problem((cue,), tuple(word for word, strength in own.items() if strength == strongest))
        for cue, own in norms.strengths.items()
        for strongest in [max(own.values())]
    ]


class AssociateSet(NamedTuple):
    patterns: tuple[str, ...]
    read: Callable[[Path, str], list[Problem]]
    along: str | None
    """The kind of edge that the task calls for, where a network has it."""


SETS = {
    "remote_associates": AssociateSet(("*test*", "*.txt", "*.csv"), read_remote_associates, "compound"),
    "associates": AssociateSet(("*test*", "*.csv", "*.txt"), read_first_associates, None),
}


def _by_vectors(graph: Graph, layer: VectorLayer, cues: Sequence[str]) -> list[str]:
    own = [token.id for cue in cues for token in graph.lexicon.read(cue).content if layer.present[token.id]]
    if not own:
        return []
    [found], _ = layer.search(unit(layer.units(np.array(own)).sum(axis=0)[None]), TOP + len(own))
    return [graph.lexicon.names[word] for word in found.tolist() if word >= 0 and word not in own][:TOP]


def evaluate_set(
    graph: Graph, name: str, path: Path, encoding: str, along: Along | None = None
) -> "Evaluation":
    """Spreading activation, beside the words nearest to the cues' summed vectors in each main layer."""
    problems, usual = SETS[name].read(path, encoding), SETS[name].along
    spreader = Spreader(graph, along=usual if along is None and usual in kinds_of(graph) else along)
    solvers: dict[str, Solver] = {"spreading": lambda cues: spreader.answers(cues, TOP, paths=0).words}
    for layer in graph.main_layers:
        if isinstance(layer, VectorLayer):
            solvers[f"nearest in {layer.name}"] = partial(_by_vectors, graph, layer)
    tied = sum(len(problem.answers) > 1 for problem in problems)
    facts = {
        "Model": spreader.name,
        "Data": str(path),
        "Overlap": OVERLAP if "response" in spreader.dynamics.mix.weights else "",
        "Ties": f"{tied:,} cues have several strongest responses, and any of them is right" if tied else "",
    }
    return evaluate_solvers(graph, problems, solvers, facts)


def evaluate_solvers(
    graph: Graph, problems: Sequence[Problem], solvers: Mapping[str, Solver], facts: dict[str, str]
) -> "Evaluation":
    from ndsm.evaluation import statistics  # SciPy loads only now.
    from ndsm.evaluation.similarity import LISTED_UNKNOWN, Evaluation

    read, rows, items = graph.lexicon.read, [], []
    for model, solve in solvers.items():
        given = [solve(problem.cues) for problem in problems]
        ranks = list(map(partial(_rank, graph), problems, given))
        items += [
            (model, " ".join(problem.cues), " ".join(problem.answers), rank, ", ".join(words))
            for problem, rank, words in zip(problems, ranks, given, strict=True)
        ]
        for measure, worst in MEASURES.items():
            right = np.array(ranks, float) <= worst
            interval = statistics.interval(statistics.resampled(partial(_share, right), len(right)))
            rows.append((model, measure, len(right), sum(map(bool, given)), float(right.mean()), *interval))
    texts = (text for problem in problems for text in (*problem.cues, *problem.answers))
    unknown = list(dict.fromkeys(word for text in texts for word in read(text).unknown))
    return Evaluation(
        ("model", "measure", "items", "covered", "accuracy", "low", "high"),
        rows,
        facts | {"Method": METHOD, "Unknown words": first_few(unknown, LISTED_UNKNOWN)},
        Report(("model", "cues", "right", "rank", "answers"), items),
        unknown,
    )


def _rank(graph: Graph, problem: Problem, given: list[str]) -> int | None:
    readings = (graph.lexicon.read(answer).tokens for answer in problem.answers)
    right = {tokens[0].word for tokens in readings if len(tokens) == 1}
    return next((rank for rank, word in enumerate(given, 1) if word in right), None)


def _share(right: np.ndarray, places: np.ndarray) -> np.ndarray:
    return right[places].mean(axis=-1)
