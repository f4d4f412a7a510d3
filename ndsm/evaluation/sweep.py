"""The thesis's grid of schemes, sizes, metrics and weights (section 4.2.2), on a rated set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.activation.schemes import SCHEMES, Activator
from ndsm.core.errors import InputError, need_extra
from ndsm.core.progress import stage
from ndsm.evaluation import statistics
from ndsm.evaluation.files import within_limit
from ndsm.evaluation.plots import PLOTS, save_plots
from ndsm.evaluation.rated import Ratings
from ndsm.evaluation.statistics import FOLDS
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.texts import Texts
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.similarity.metrics import metric
from ndsm.similarity.network import Activated, NetworkScorer

FIXED_SIZES, VARIABLE_SIZES = (10, 25, 50, 100, 150, 200, 500), (1, 5, 10, 15, 20, 25, 30, 40)
WEIGHTS = (0.1, 0.25, 0.33, 0.5, 0.67, 0.9)
METRICS = (*(f"{name}{k}" for name in "MP" for k in range(1, 6)), "R", "Q", "H", "E", "cosine")
WEIGHTED_METRICS = [
    (measure, w_sim)
    for measure in map(metric, METRICS)
    for w_sim in (WEIGHTS if measure.uses_w_sim else [None])
]
REPEATS = 10
"""The cross-validated figure is the mean over this many splits."""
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
    """A row for each group's best cell of the grid, with its rho and the cross-validated rho.

    Attributes
    ----------
    grid : Report
        Every cell's rho and coverage, for each group.
    cells : list of Cell
        Every cell's settings.
    scores : array
        A row for each of `cells`, and a column for each item.

    Examples
    --------
    >>> swept = net.sweep("pairs", [("dog", "cat", 7), ("dog", "tax", 1)])
    >>> swept.scores.shape == (len(swept.cells), 2)
    True
    """

    grid: Report = field(kw_only=True)
    cells: Sequence[Cell] = field(kw_only=True)
    scores: np.ndarray = field(kw_only=True)

    def save(self, folder: str | Path, replace: bool = False) -> list[Path]:
        """Write grid.csv and the five plots into a folder."""
        paths = self.targets(folder, replace)
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        sheets.save(paths[0], self.grid.columns, self.grid.rows)
        save_plots(self.grid.to_frame(), paths[1:])
        return paths

    @staticmethod
    def targets(folder: str | Path, replace: bool) -> list[Path]:
        need_extra("plot", "matplotlib")
        return [
            sheets.free(Path(folder) / name, replace)
            for name in ("grid.csv", *(f"{name}.png" for name in PLOTS))
        ]


def _blocks(scores: np.ndarray) -> Iterator[np.ndarray]:
    """The scores of a few cells at a time, so that the whole grid is held only once."""
    return (
        block.astype(float) for block in np.array_split(scores, 1 + scores.size // statistics.BLOCK_SCORES)
    )


def cross_validated(scores: np.ndarray, ratings: np.ndarray) -> float:
    """Rho when each item is scored by the cell that did best on the other folds, as the mean over several splits.

    `scores` has a row for each cell. Cells differ in scale, so an item's score is its rank in its cell.
    """
    if len(ratings) < 2 * FOLDS:
        return np.nan
    rng, wanted = np.random.default_rng(0), statistics.ranks(ratings)
    held_out = np.concatenate([statistics.folds(np.arange(len(ratings)), FOLDS, rng) for _ in range(REPEATS)])
    fits = [
        statistics.pearson_within(statistics.ranks(block), wanted, ~held_out) for block in _blocks(scores)
    ]
    chosen = np.nan_to_num(np.vstack(fits), nan=-2).argmax(axis=0)
    ranks = statistics.ranks(scores[chosen].astype(float)) * held_out
    return float(statistics.spearman(ranks.reshape(REPEATS, FOLDS, -1).sum(axis=1), ratings).mean())


def _activators(graph: Graph, layer: Layer, refused: list[str]) -> Iterator[Activator]:
    for name, scheme in SCHEMES.items():
        if scheme.reads_texts:  # It is not one of the thesis's.
            continue
        for size in FIXED_SIZES if name == "intersection" else VARIABLE_SIZES:
            try:
                yield from [
                    Activator(graph, layer, name, size, w) for w in (WEIGHTS if scheme.uses_w_act else [0.5])
                ]
            except InputError:
                refused.append(f"{name} of {size}")


def _fill(scores: np.ndarray, activator: Activator, first: Texts, second: Texts) -> np.ndarray:
    """Fill in every metric's scores from one fetch. Returns the size of each pair's smaller activation."""
    sizes = np.zeros(len(first), int)
    for rows in NetworkScorer(activator.graph, activator, metric("H")).batches(first, second):
        pairs = Activated.of(activator, first.rows(rows), second.rows(rows))
        for index, (measure, w_sim) in enumerate(WEIGHTED_METRICS):
            scores[index, rows] = measure(pairs.profiles(measure, w_sim or 0.5, activator.graph.lexicon))
        sizes[rows] = np.minimum(
            *((active >= 0).sum(axis=1) for active in (pairs.field.active_i, pairs.field.active_j))
        )
    return sizes


def _figures(scores: np.ndarray, ratings: np.ndarray) -> Iterator[tuple[float, ...]]:
    """Each cell's rho over all items and over the covered ones, and the number of each."""
    for block in _blocks(scores):
        for row, rho in zip(block, statistics.spearman(block, ratings).tolist(), strict=True):
            covered = int((~np.isnan(row)).sum())
            yield (
                rho,
                rho if covered == len(row) else statistics.covered_spearman(row, ratings),
                len(row),
                covered,
            )


def sweep(graph: Graph, rated: Ratings, layer: str | None = None) -> Sweep:
    """Score every cell. The default layer is that of the thesis, association, if the network has it."""
    items = within_limit(graph.lexicon, rated.items)
    if len(items) > MAX_ITEMS:
        raise InputError(f"A sweep takes {MAX_ITEMS:,} pairs at most, and this set has {len(items):,}.")
    chosen = graph.associative(layer)
    refused: list[str] = []
    activators = list(_activators(graph, chosen, refused))
    first, second = graph.read([item.first for item in items]), graph.read([item.second for item in items])
    cells = [
        Cell(
            chosen.name,
            one.name,
            one.size,
            one.w_act if one.definition.uses_w_act else None,
            measure.name,
            w_sim,
        )
        for one in activators
        for measure, w_sim in WEIGHTED_METRICS
    ]
    scores = np.empty((len(cells), len(items)), np.float32)
    sizes = []
    with stage("Sweeping the grid", len(activators)) as advance:
        for activator, rows in zip(activators, np.split(scores, len(activators)), strict=True):
            sizes += [_fill(rows, activator, first, second)] * len(rows)
            advance(1)
    grid, best = [], []
    for group, members in statistics.groups(item.group for item in items).items():
        ratings = np.array([items[index].rating for index in members])
        in_group = scores[
            :, members[0] : members[-1] + 1
        ]  # A group's items are adjacent, so this is no copy.
        figures = list(_figures(in_group, ratings))
        for cell, figure, size in zip(cells, figures, sizes, strict=True):
            empty = int((size[members] == 0).sum())
            short = 0 if cell.scheme == "intersection" else int((size[members] < cell.size).sum()) - empty
            grid.append((group, *cell, *figure, short, empty))
        rhos = [rho for rho, *_ in figures]
        top = np.nan_to_num(rhos, nan=-2).argmax()
        best.append((group, *cells[top], rhos[top], cross_validated(in_group, ratings)))
    facts = {
        "Data": rated.source,
        "Method": f"Spearman's rho over all items: the best of {len(cells):,} settings, chosen on the items that "
        f"it is scored on, and so too high; and the figure under {FOLDS}-fold cross-validation.",
        "Left out": f"{', '.join(refused)}: past the stored depth of {chosen.depth}" if refused else "",
    }
    columns = ("group", *Cell._fields, "rho", "rho_covered", "items", "covered", "short", "empty")
    summary = ("group", *Cell._fields, "best_rho", "cross_validated")
    return Sweep(summary, best, facts, grid=Report(columns, grid), cells=cells, scores=scores)
