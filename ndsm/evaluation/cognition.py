"""Evaluates the psycholinguistic measures: on fluency lists, rated compounds and priming effects."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ndsm.evaluation.files import find_file, is_blank
from ndsm.graph.graph import Graph
from ndsm.graph.texts import single_words
from ndsm.results.report import Report
from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import is_missing
from ndsm_loader.io.columns import Role
from ndsm_loader.io.tables import Table, read_table
from ndsm_loader.messages import notice

if TYPE_CHECKING:
    from ndsm.evaluation.similarity import Evaluation

RHO_COLUMNS = ("items", "covered", "rho", "low", "high", "rho_covered")
RHO_METHOD = (
    "over all items, with the unscored ranked last; its 95% bootstrap interval, from low to high; "
    "and rho over the covered items."
)
COMPOUNDS = Role("compounds", ["compound"])
COMPOSITIONALITY = Role("ratings", ("compositionality", "comptype", "rating"), numeric=True)
PRIMES_AND_TARGETS = Role("primes and targets", ("prime target", "prime targetword"), width=2)
EFFECTS = Role("priming effects", [".*priming.*"], width=None, numeric=True)
OWN_PREDICTORS = Role("predictors", ["fas|bas|lsa"], width=None, required=False)
"""The Semantic Priming Project's own columns: forward and backward association strength, and the LSA cosine."""


def _evaluation(
    columns: Sequence[str], rows: Sequence[Any], facts: dict[str, str], items: Report
) -> "Evaluation":
    from ndsm.evaluation.similarity import Evaluation  # SciPy loads only now.

    return Evaluation(columns, rows, facts, items)


def rho_figures(scores: np.ndarray, ratings: np.ndarray) -> tuple[int, int, float, float, float, float]:
    """The values of RHO_COLUMNS, over the items that have a rating."""
    from ndsm.evaluation import statistics

    scores, ratings = scores[~np.isnan(ratings)], ratings[~np.isnan(ratings)]
    samples = statistics.resampled(lambda at: statistics.spearman(scores[at], ratings[at]), len(scores))
    rho, covered = float(statistics.spearman(scores, ratings)), int((~np.isnan(scores)).sum())
    return (
        len(scores),
        covered,
        rho,
        *statistics.interval(samples),
        statistics.covered_spearman(scores, ratings),
    )


def _read(
    table: Table, texts: Sequence[int], numbers: Sequence[int], needed: int
) -> tuple[list[list[str]], np.ndarray]:
    """Some columns of texts, and of numbers. A row needs each text, and one of the first `needed` numbers."""
    kept, values, lacking = [], [], []
    for row in table.rows:
        own = [np.nan if is_missing(row.cells[at]) else table.number(row, at) for at in numbers]
        if np.isnan(own[:needed]).all() or any(is_blank(row.cells[at]) for at in texts):
            lacking.append(row)
        else:
            kept.append([row.cells[at].strip().lower() for at in texts])
            values.append(own)
    table.name_left_out(lacking, "an empty cell")
    if not kept:
        raise InputError(f"{table.name} has no complete row.")
    return list(map(list, zip(*kept, strict=True))), np.array(values).T


def evaluate_compounds(graph: Graph, path: Path, encoding: str) -> "Evaluation":
    """A table with `compound`, and its rating as `CompType` (Garcia et al. 2021) or `compositionality`."""
    from ndsm.similarity.compositionality import compositionality

    path = find_file(path, ("*.tsv", "*.csv"))
    with read_table(path, encoding, ("compound",), spaced=False) as table:
        texts, rated = table.columns_for(COMPOUNDS, COMPOSITIONALITY)
        (compounds,), (ratings,) = _read(table, texts, rated, 1)
    found = compositionality(graph, compounds)
    scores = np.array([score for score, _ in found], float)
    rows = [
        (compound, rating, *own)
        for compound, rating, own in zip(compounds, ratings.tolist(), found, strict=True)
    ]
    facts = {
        "Model": "compositionality",
        "Data": str(path),
        "Overlap": "Its formula and its scale were chosen on 82 of the English compounds of Garcia et al. (2021).",
        "Method": f"Spearman's rho against people's ratings, {RHO_METHOD}",
    }
    items = Report(("compound", "rating", "compositionality", "note"), rows)
    return _evaluation(RHO_COLUMNS, [rho_figures(scores, ratings)], facts, items)


def evaluate_priming(graph: Graph, path: Path, encoding: str) -> "Evaluation":
    """A table of primes and targets, in which each column with `priming` in its name is an effect."""
    from ndsm.activation.spreading import Spreader
    from ndsm.lexical.network_norms import path_length
    from ndsm.similarity.options import bind_options

    path = find_file(path, ("*.csv", "*.tsv", "*.xlsx"))
    with read_table(path, encoding, ("prime",)) as table:
        if not (effects := table.headed(EFFECTS)):
            raise InputError(f"{table.name} has no column of effects. Head it `priming`.")
        in_z = [index for index in effects if "z" in table.header[index].lower().split()]
        chosen = EFFECTS.at([table.header[index] for index in sorted(in_z or effects)])
        texts, effects, own = table.columns_for(PRIMES_AND_TARGETS, chosen, OWN_PREDICTORS)
        (primes, targets), numbers = _read(table, texts, [*effects, *own], len(effects))
    pairs, model, spreader = (
        (graph.read(primes), graph.read(targets)),
        bind_options(graph, {}),
        Spreader(graph),
    )
    first, second = map(single_words, pairs)
    lengths = map(partial(path_length, graph, graph.layer()), first.tolist(), second.tolist())
    given = list(zip((table.header[at] for at in [*effects, *own]), numbers, strict=True))
    measures = {
        "score": model.score(*pairs).values,
        **{name: layer.pairwise(first, second) for name, layer in graph.layers.items()},
        "activation": spreader.between(first, second),
        "minus_path_length": -np.array(list(lengths), float),
    } | dict(given[len(effects) :])
    observed = dict(given[: len(effects)])
    rows = [
        (effect, name, *rho_figures(scores, values))
        for effect, values in observed.items()
        if not np.isnan(values).all()
        for name, scores in measures.items()
    ]
    facts = {
        "Model": f"`score` is {model.name}; `activation` is {spreader.name}",
        "Data": str(path),
        "Method": f"Spearman's rho against each item's priming effect, {RHO_METHOD}",
    }
    columns = observed | measures
    cells = zip(primes, targets, *(values.tolist() for values in columns.values()), strict=True)
    return _evaluation(
        ("effect", "measure", *RHO_COLUMNS), rows, facts, Report(("prime", "target", *columns), list(cells))
    )


def auc(similarities: np.ndarray, switches: np.ndarray, weights: np.ndarray | None = None) -> float:
    """How often a switch has a lower similarity than a transition within a cluster. No answer ranks lowest.

    >>> auc(np.array([0.9, 0.1, 0.5, 0.7]), np.array([False, True, False, True]))
    0.75
    """
    weights = np.ones(len(switches)) if weights is None else weights
    _, levels = np.unique(np.nan_to_num(similarities, nan=-np.inf).round(6), return_inverse=True)
    between, within = (np.bincount(levels, weights * own) for own in (switches, ~switches))
    pairs = between.sum() * within.sum()
    return float(within @ (between.cumsum() - between / 2) / pairs) if pairs else np.nan


def evaluate_fluency(graph: Graph, path: Path, encoding: str) -> "Evaluation":
    """Fluency lists, with each category's subcategories beside them in a file such as `animals_scheme.csv`."""
    from ndsm.evaluation import statistics
    from ndsm.fluency.meanings import space_of

    files = (
        sorted(file for file in path.glob("*.csv") if "scheme" not in file.name) if path.is_dir() else [path]
    )
    found = [row for file in files for row in _transitions(graph, file, encoding)]
    if not found:
        raise InputError(
            f"{path} has no lists whose category has a scheme. Put one beside them, named as in animals_scheme.csv."
        )
    columns = (
        "category",
        "participant",
        "previous",
        "response",
        "read_as",
        "scheme_switch",
        "similarity",
        "switch",
    )
    items, rows = Report(columns, found), []
    for category in dict.fromkeys(items["category"]):
        own = Report(columns, [row for row in found if row[0] == category])
        scores, truth = np.array(own["similarity"], float), np.array(own["scheme_switch"])
        names, people = np.unique(own["participant"], return_inverse=True)
        samples = statistics.resampled(partial(_aucs, scores, truth, people), len(names))
        agreement = float(np.mean([row["switch"] == row["scheme_switch"] for row in own]))
        covered = int((~np.isnan(scores)).sum())
        rows.append(
            (category, len(own), covered, auc(scores, truth), *statistics.interval(samples), agreement)
        )
    facts = {
        "Model": space_of(graph).name,
        "Data": ", ".join(map(str, files)),
        "Method": "The items are neighbouring responses that the scheme has as they were typed, and a switch is two "
        "with no subcategory in common. The AUC of `similarity`, with the unscored ranked lowest; its 95% bootstrap "
        "interval over participants, from low to high; and how often `switch` agrees with the scheme.",
    }
    return _evaluation(
        ("category", "items", "covered", "auc", "low", "high", "agreement"), rows, facts, items
    )


def _aucs(scores: np.ndarray, truth: np.ndarray, people: np.ndarray, samples: np.ndarray) -> np.ndarray:
    return np.array([auc(scores, truth, np.bincount(own, minlength=len(own))[people]) for own in samples])


def _transitions(graph: Graph, path: Path, encoding: str) -> list[tuple[Any, ...]]:
    from ndsm.fluency.lists import read_lists, squeezed
    from ndsm.fluency.schemes import read_subcategories
    from ndsm.fluency.scoring import Scored, Settings, score_lists

    lists, rows, passed = read_lists(path, encoding=encoding), [], 0
    scored = score_lists(graph, lists, Settings()).rows
    files, schemes = sorted(path.parent.glob("*scheme*")), {}
    for name in dict.fromkeys(own.category.lower() for own in lists.lists):
        if named := [file for file in files if squeezed(file.name).startswith(squeezed(name or path.stem))]:
            schemes[name] = read_subcategories(named[0], encoding)
        else:
            notice(f"{path}: the lists of {name or path.stem!r} are left out, as no scheme is beside them.")
    for own in lists.lists:
        scheme = schemes.get(own.category.lower(), {})
        for previous, response, place in zip(own.responses, own.responses[1:], own.indexes[1:], strict=False):
            before, after = scheme.get(squeezed(previous)), scheme.get(squeezed(response))
            if before and after:
                row = Scored(*scored[place][len(lists.header) :])
                pair = own.category.lower() or path.stem, own.participant, previous, response
                rows.append((*pair, row.read_as, before.isdisjoint(after), row.similarity, row.switch))
            else:
                passed += bool(scheme)
    if passed:
        notice(f"{path}: {passed:,} transitions are left out, as the scheme lacks one of their responses.")
    return rows


SETS: dict[str, Callable[[Graph, Path, str], "Evaluation"]] = {
    "fluency": evaluate_fluency,
    "compounds": evaluate_compounds,
    "priming": evaluate_priming,
}
"""Each takes the set's file or folder, and its encoding."""
