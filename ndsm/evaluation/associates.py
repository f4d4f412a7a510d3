"""Evaluates spreading activation on the Remote Associates Test, and on people's first associates."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.activation.cue_tables import CUES
from ndsm.activation.edges import Along, kinds_of
from ndsm.activation.spreading import Spreader
from ndsm.core.errors import InputError
from ndsm.core.io.columns import Role
from ndsm.core.io.responses import read_norms
from ndsm.core.io.tables import read_table
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import notice
from ndsm.core.text.tokens import fold, respell
from ndsm.evaluation.results import Evaluation, accuracy, figure_columns, with_unknown
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.results.report import Report

TOP = 10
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
"""It takes the cues, and gives its first TOP answers."""


def read_remote_associates(path: Path, encoding: str = "utf-8") -> list[Problem]:
    """Read rows of three cues and then the solution. The cues may share a cell, as in `cottage/swiss/cake`."""
    problems = []
    with read_table(path, encoding, ("cue1", "cues", *SOLUTIONS.headings[:-1]), headerless=True) as table:
        if table.headed(SOLUTIONS):
            width = 3 if len(table.filled(numbers=False)) == 4 and not table.headed(CUES) else None
            cues, solution = table.columns_for(CUES._replace(width=width, option=""), SOLUTIONS)
            columns = cues + solution
        else:
            columns = table.filled(numbers=False)
            table.name_unused(table.filled(numbers=True))
        for row in table.rows:
            words = [cell for index in columns if (cell := row.cells[index].strip().lower())]
            if len(columns) < 4:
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
        Problem((cue,), tuple(word for word, strength in responses.items() if strength == strongest))
        for cue, responses in norms.strengths.items()
        for strongest in [max(responses.values())]
    ]


def _by_vectors(graph: Graph, layer: VectorLayer, cues: Sequence[str]) -> list[str]:
    ids = [token.id for cue in cues for token in graph.lexicon.read(cue).content if layer.present[token.id]]
    if not ids:
        return []
    [nearest], _ = layer.search(unit(layer.units(np.array(ids)).sum(axis=0)[None]), TOP + len(ids))
    return [graph.lexicon.names[word] for word in nearest if word >= 0 and word not in ids][:TOP]


def evaluate_spreading(
    read: Callable[[Path, str], list[Problem]], graph: Graph, path: Path, encoding: str, along: Along | None
) -> Evaluation:
    """Evaluate spreading activation, beside the words nearest to the cues' summed vectors in each main layer."""
    if along is None and read is read_remote_associates and "compound" in kinds_of(graph):
        along = "compound"  # That test is about compounds.
    problems, spreader = read(path, encoding), Spreader(graph, along=along)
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
) -> Evaluation:
    read, rows, items = graph.lexicon.read, [], []
    for model, solve in solvers.items():
        ranks, answered = [], []
        for cues, answers in problems:
            right = {tokens[0].word for answer in answers if len(tokens := read(answer).tokens) == 1}
            given = solve(cues)
            ranks.append(next((rank for rank, word in enumerate(given, 1) if word in right), None))
            answered.append(bool(given))
            items.append((model, " ".join(cues), " ".join(answers), ranks[-1], ", ".join(given)))
        for measure, worst in {"first": 1, "top ten": TOP}.items():
            credits = np.where(answered, np.array(ranks, float) <= worst, np.nan)
            rows.append((model, measure, *accuracy(credits).figures()))
    return with_unknown(
        ("model", "measure", *figure_columns("accuracy")),
        rows,
        facts | {"Method": METHOD},
        Report(("model", "cues", "right", "rank", "answers"), items),
        (word for cues, answers in problems for text in cues + answers for word in read(text).unknown),
    )
