"""The thesis's grid of schemes, sizes, metrics and weights (section 4.2.2), on a rated set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.activation.schemes import SCHEMES, Activator
from ndsm.evaluation import statistics
from ndsm.evaluation.rated import Item
from ndsm.evaluation.similarity import groups_of
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.texts import Texts
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.similarity.metrics import metric
from ndsm.similarity.network import Activated, NetworkModel
from ndsm_loader.errors import InputError, need_extra
from ndsm_loader.progress import stage

FIXED_SIZES, VARIABLE_SIZES = (10, 25, 50, 100, 150, 200, 500), (1, 5, 10, 15, 20, 25, 30, 40)
WEIGHTS = (0.1, 0.25, 0.33, 0.5, 0.67, 0.9)
METRICS = (*(f"{name}{k}" for name in "MP" for k in range(1, 6)), "R", "Q", "H", "E", "cosine")
FOLDS, REPEATS = 10, 10
MAX_ITEMS = 20_000


class Cell(NamedTuple):
    """A weight is None where it cannot matter."""

    layer: str
    scheme: str
    size: int
    w_act: float | None
    metric: str
    w_sim: float | None


@dataclass(frozen=True, repr=False)
class Sweep(Report):
    """Its own rows give each group's best cell. `grid` has every cell, and `scores` every cell's scores."""

    grid: Report = field(kw_only=True)
    cells: Sequence[Cell] = field(kw_only=True)
    scores: np.ndarray = field(kw_only=True)

    def save(self, folder: str | Path, replace: bool = False) -> list[Path]:
        """Write grid.csv and the five plots into a folder."""
        from ndsm.evaluation.plots import FIGURES, save_figures

        paths = self.targets(folder, replace)
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        sheets.save(paths[0], self.grid.columns, self.grid.rows)
        save_figures(self.grid.to_frame(), dict(zip(FIGURES, paths[1:], strict=True)))
        return paths

    @staticmethod
    def targets(folder: str | Path, replace: bool) -> list[Path]:
        from ndsm.evaluation.plots import FIGURES

        need_extra("plot", "matplotlib")
        return [
            sheets.free(Path(folder) / name, replace)
            for name in ("grid.csv", *(f"{name}.png" for name in FIGURES))
        ]


def cross_validated(scores: np.ndarray, ratings: np.ndarray) -> float:
    """Rho when each item is scored by the cell that did best on the other folds; the mean of several splits.

    Cells differ in scale, so an item's score is its rank in its cell.
    """
    ranks, wanted, rng = statistics.ranks(scores), statistics.ranks(ratings), np.random.default_rng(0)
    if len(ratings) < 2 * FOLDS:
        return np.nan
    figures = []
    for _ in range(REPEATS):
        folds, held_out = rng.permutation(len(ratings)) % FOLDS, np.empty(len(ratings))
        for fold in range(FOLDS):
            fits = statistics.pearson(ranks[:, folds != fold], wanted[folds != fold])
            held_out[folds == fold] = ranks[np.argmax(np.nan_to_num(fits, nan=-2)), folds == fold]
        figures.append(statistics.spearman(held_out, ratings))
    return float(np.mean(figures))


def _activators(graph: Graph, layer: Layer, refused: list[str]) -> Iterator[Activator]:
    for name, scheme in SCHEMES.items():
        for size in FIXED_SIZES if name == "intersection" else VARIABLE_SIZES:
            try:
                yield from [
                    Activator(graph, layer, name, size, w) for w in (WEIGHTS if scheme.uses_w_act else [0.5])
                ]
            except InputError:
                refused.append(f"{name} of {size}")


def _cells(activator: Activator, first: Texts, second: Texts) -> tuple[list[Cell], np.ndarray, np.ndarray]:
    """Every metric's scores on one fetch of the activations, and whether each pair's is short or is empty."""
    metrics = [
        (found, w) for found in map(metric, METRICS) for w in (WEIGHTS if found.uses_w_sim else [None])
    ]
    scores, flags = np.empty((len(metrics), len(first)), np.float32), np.zeros((2, len(first)), bool)
    for rows in NetworkModel(activator.graph, activator, metric("H")).batches(first, second):
        pairs = Activated.of(activator, first.rows(rows), second.rows(rows))
        for place, (found, w_sim) in enumerate(metrics):
            scores[place, rows] = found(pairs.profiles(found, w_sim or 0.5, activator.graph.lexicon))
        least = np.minimum(
            *((active >= 0).sum(axis=1) for active in (pairs.field.active_i, pairs.field.active_j))
        )
        flags[:, rows] = (
            (least > 0) & (least < activator.size) & (activator.scheme != "intersection"),
            least == 0,
        )
    w_act = activator.w_act if SCHEMES[activator.scheme].uses_w_act else None
    cells = [
        Cell(activator.layer.name, activator.scheme, activator.size, w_act, found.name, w)
        for found, w in metrics
    ]
    return cells, scores, np.repeat(flags[None], len(cells), axis=0)


def sweep(graph: Graph, items: Sequence[Item], layer: str | None = None) -> Sweep:
    """By default on the association layer, the thesis's network, if there is one."""
    if len(items) > MAX_ITEMS:
        raise InputError(f"A sweep takes {MAX_ITEMS:,} pairs at most, and this set has {len(items):,}.")
    chosen, refused = (
        graph.associative(layer),
        list[str](),
    )
    activators = list(_activators(graph, chosen, refused))
    first, second = graph.read([item.first for item in items]), graph.read([item.second for item in items])
    parts = []
    with stage("Sweeping the grid", len(activators)) as advance:
        for activator in activators:
            parts.append(_cells(activator, first, second))
            advance(1)
    cells = [cell for part in parts for cell in part[0]]
    scores, flags = (np.concatenate([part[place] for part in parts]) for place in (1, 2))
    grid, best = [], []
    for group, places in groups_of(items).items():
        own, ratings = (
            scores[:, places].astype(np.float64),
            np.array([items[place].rating for place in places]),
        )
        rho, covered = statistics.spearman(own, ratings), (~np.isnan(own)).sum(axis=1)
        for at, (short, empty) in enumerate(flags[:, :, places].sum(axis=2).tolist()):
            on_covered = (
                rho[at] if covered[at] == len(places) else statistics.covered_spearman(own[at], ratings)
            )
            grid.append(
                (
                    group,
                    *cells[at],
                    float(rho[at]),
                    float(on_covered),
                    len(places),
                    int(covered[at]),
                    short,
                    empty,
                )
            )
        top = np.argmax(np.nan_to_num(rho, nan=-2))
        best.append((group, *cells[top], float(rho[top]), cross_validated(own, ratings)))
    facts = {
        "Method": f"Spearman's rho over all items: the best of {len(cells):,} settings, chosen on the items that "
        f"it is scored on, and so too high; and the figure under {FOLDS}-fold cross-validation.",
        "Left out": f"{', '.join(refused)}: past the stored depth of {chosen.depth}" * bool(refused),
    }
    columns = ("group", *Cell._fields, "rho", "rho_covered", "items", "covered", "short", "empty")
    return Sweep(
        ("group", *Cell._fields, "best_rho", "cross_validated"),
        best,
        facts,
        grid=Report(columns, grid),
        cells=cells,
        scores=scores,
    )
