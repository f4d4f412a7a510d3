"""Evaluates the psycholinguistic measures: on fluency lists, rated compounds and priming effects."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.activation.spreading import Spreader
from ndsm.core.errors import InputError
from ndsm.core.io.columns import Role
from ndsm.core.io.tables import read_table
from ndsm.core.messages import notice
from ndsm.evaluation import statistics
from ndsm.evaluation.ratings import number_or_nan, rated_rows
from ndsm.evaluation.results import RHO_METHOD, Evaluation, figure_columns, rho
from ndsm.graph.graph import Graph
from ndsm.graph.texts import single_words
from ndsm.results.report import Report

COMPOUNDS = Role("compounds", ["compound"])
COMPOSITIONALITY = Role("ratings", ("compositionality", "comptype", "rating"), numeric=True)
PRIMES_AND_TARGETS = Role("primes and targets", ("prime target", "prime targetword"), width=2)
EFFECTS = Role("priming effects", [".*priming.*"], width=None, numeric=True)
PREDICTORS = Role("predictors", ["fas|bas|lsa"], width=None, required=False)
"""The Semantic Priming Project's own columns: forward and backward association strength, and the LSA cosine."""


def evaluate_compounds(graph: Graph, path: Path, encoding: str) -> Evaluation:
    """The table has `compound`, and its rating as `CompType` (Garcia et al. 2021) or `compositionality`."""
    from ndsm.similarity.compositionality import compositionality

    with read_table(path, encoding, ("compound",), spaced=False) as table:
        rated = rated_rows(table, *table.columns_for(COMPOUNDS, COMPOSITIONALITY))
    compounds = [row.texts[0].strip().lower() for row in rated]
    scored = zip(compounds, rated, compositionality(graph, compounds), strict=True)
    items = Report(
        ("compound", "rating", "compositionality", "note"),
        [(compound, *row.ratings, *score) for compound, row, score in scored],
    )
    facts = {
        "Model": "compositionality",
        "Data": str(path),
        "Overlap": "Its formula and its scale were chosen on 82 of the English compounds of Garcia et al. (2021).",
        "Method": f"Spearman's rho against people's ratings, {RHO_METHOD}",
    }
    estimate = rho(*np.array([items["compositionality"], items["rating"]], float))
    return Evaluation(figure_columns("rho"), [estimate.figures()], facts, items)


def evaluate_priming(graph: Graph, path: Path, encoding: str) -> Evaluation:
    """The table has primes and targets, and each column with `priming` in its name is an effect."""
    from ndsm.apps.network_norms import path_length
    from ndsm.similarity.options import bind_options

    with read_table(path, encoding, ("prime",)) as table:
        if not (titles := [table.header[index] for index in sorted(table.headed(EFFECTS))]):
            raise InputError(f"{table.name} has no column of effects. Head it `priming`.")
        z_scores = [title for title in titles if "z" in title.lower().split()]
        texts, effects, predictors = table.columns_for(
            PRIMES_AND_TARGETS, EFFECTS.at(z_scores or titles), PREDICTORS
        )
        rated = rated_rows(table, texts, effects)
    observed, given = (
        {
            table.header[index]: np.array([number_or_nan(table, item.row, index) for item in rated])
            for index in indexes
        }
        for indexes in (effects, predictors)
    )
    primes, targets = ([item.texts[side].strip().lower() for item in rated] for side in (0, 1))
    pairs, model, spreader = (
        (graph.read(primes), graph.read(targets)),
        bind_options(graph, {}),
        Spreader(graph),
    )
    first, second = map(single_words, pairs)
    lengths = map(partial(path_length, graph, graph.layer()), first.tolist(), second.tolist())
    measures = {
        "score": model.score(*pairs).values,
        **{name: layer.pairwise(first, second) for name, layer in graph.layers.items()},
        "activation": spreader.between(first, second),
        "minus_path_length": -np.array(list(lengths), float),
    } | given
    rows = [
        (effect, name, *rho(scores, values).figures())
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
    items = Report(("prime", "target", *columns), list(cells))
    return Evaluation(("effect", "measure", *figure_columns("rho")), rows, facts, items)


class Transition(NamedTuple):
    """Two neighbouring responses, with the scheme's verdict on them and ndsm's."""

    category: str
    participant: str
    previous: str
    response: str
    read_as: str | None
    scheme_switch: bool
    similarity: float | None
    switch: bool | None


def evaluate_fluency(graph: Graph, path: Path, encoding: str) -> Evaluation:
    """The lists have each category's subcategories beside them, in a file such as `animals_scheme.csv`."""
    from ndsm.apps.fluency.meanings import space_of

    files = (
        sorted(file for file in path.glob("*.csv") if "scheme" not in file.name) if path.is_dir() else [path]
    )
    items = Report(Transition._fields, [row for file in files for row in _transitions(graph, file, encoding)])
    if not items:
        raise InputError(
            f"{path} has no lists whose category has a scheme. Put one beside them, named as in animals_scheme.csv."
        )
    rows = [
        (category, *_switch_figures(Report(items.columns, [items.rows[index] for index in members])))
        for category, members in statistics.groups(items["category"]).items()
    ]
    facts = {
        "Model": space_of(graph).name,
        "Data": ", ".join(map(str, files)),
        "Method": "The items are neighbouring responses that the scheme has as they were typed, and a switch is two "
        "with no subcategory in common. The AUC of `similarity`, with the unscored ranked lowest; its 95% bootstrap "
        "interval over participants, from low to high; and how often `switch` agrees with the scheme.",
    }
    return Evaluation(("category", "items", "covered", "auc", "low", "high", "agreement"), rows, facts, items)


def _switch_figures(items: Report) -> tuple[float, ...]:
    scores, switches = np.array(items["similarity"], float), np.array(items["scheme_switch"])
    people = [members for _, members in sorted(statistics.groups(items["participant"]).items())]

    def auc(sample: np.ndarray) -> np.ndarray:
        chosen = np.concatenate([people[person] for person in sample])
        return statistics.auc(scores[chosen], switches[chosen])

    samples = statistics.resampled(partial(np.apply_along_axis, auc, -1), len(people))
    covered, agreement = int(np.isfinite(scores).sum()), float(np.mean(switches == items["switch"]))
    return (
        len(items),
        covered,
        statistics.auc(scores, switches).item(),
        *statistics.interval(samples),
        agreement,
    )


def _transitions(graph: Graph, path: Path, encoding: str) -> Iterator[Transition]:
    from ndsm.apps.fluency.lists import read_lists, squeezed
    from ndsm.apps.fluency.schemes import read_subcategories
    from ndsm.apps.fluency.scoring import Scored, Settings, score_lists

    table, files = read_lists(path, encoding=encoding), sorted(path.parent.glob("*scheme*"))
    scored = [Scored(*row[len(table.header) :]) for row in score_lists(graph, table, Settings()).rows]
    left_out = 0
    for category, members in statistics.groups(
        one.category.lower() or path.stem for one in table.lists
    ).items():
        named = [file for file in files if squeezed(file.name).startswith(squeezed(category))]
        if not named:
            notice(f"{path}: the lists of {category!r} are left out, as no scheme is beside them.")
            continue
        scheme = read_subcategories(named[0], encoding)
        for one in (table.lists[member] for member in members):
            for pair, index in zip(pairwise(one.responses), one.indexes[1:], strict=True):
                before, after = (scheme.get(squeezed(response)) for response in pair)
                if before and after:
                    row, is_switch = scored[index], before.isdisjoint(after)
                    yield Transition(
                        category, one.participant, *pair, row.read_as, is_switch, row.similarity, row.switch
                    )
                else:
                    left_out += 1
    if left_out:
        notice(f"{path}: {left_out:,} transitions are left out, as the scheme lacks one of their responses.")
