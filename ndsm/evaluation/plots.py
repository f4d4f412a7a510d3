"""Plots of a sweep, after the thesis's figures 4.1 to 4.5: rho against size, with a panel for each group."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

COLOURS = "#0072B2 #E69F00 #009E73 #D55E00 #CC79A7 #56B4E9 #000000".split()
MARKERS = "os^Dv<P"
SYMMETRIC = "w_act == 0.5 and w_sim == 0.5"


class Plot(NamedTuple):
    title: str
    cells: str
    """The pandas query that selects the grid's cells."""
    line: str
    """The setting that has a line for each of its values."""
    best: list[str]
    """The settings that are held at their best: for all the lines or, with `best_per_line`, for each."""
    label: str
    best_per_line: bool = False


PLOTS = {
    "4.1-schemes": Plot(
        "Each scheme, with its best metric of the thesis",
        f"metric != 'cosine' and {SYMMETRIC}",
        "scheme",
        ["metric"],
        "{scheme} ({metric})",
        True,
    ),
    "4.2-activation-asymmetry": Plot(
        "Activation asymmetry, under most-similar",
        "scheme == 'most-similar' and metric != 'cosine' and w_sim == 0.5",
        "w_act",
        ["metric"],
        "w_act {w_act} ({metric})",
    ),
    "4.3-metrics": Plot(
        "Each metric, with its best scheme",
        SYMMETRIC,
        "family",
        ["metric", "scheme"],
        "{metric}, {scheme}",
        True,
    ),
    "4.4-smoothing": Plot(
        "Smoothing of M_k", f"family == 'M' and {SYMMETRIC}", "metric", ["scheme"], "{metric} ({scheme})"
    ),
    "4.5-similarity-asymmetry": Plot(
        "Similarity asymmetry, under M2",
        "metric == 'M2' and w_act == 0.5",
        "w_sim",
        ["scheme"],
        "w_sim {w_sim} ({scheme})",
    ),
}


def _lines(plot: Plot, grid: "pd.DataFrame") -> Iterator["pd.DataFrame"]:
    cells = grid.query(plot.cells)
    for _, line in cells.groupby(plot.line, sort=False):
        rivals = line if plot.best_per_line else cells.query(SYMMETRIC)
        best = rivals.loc[rivals["rho"].fillna(-2).idxmax(), plot.best]
        yield line[(line[plot.best] == best).all(axis=1)]


def save_plots(grid: "pd.DataFrame", paths: list[Path]) -> None:
    """The fixed intersection has sizes of another kind, so it appears only as the dashed baseline."""
    from matplotlib.figure import Figure

    weights = grid[["w_act", "w_sim"]].astype(float).fillna(0.5)
    groups = grid.assign(**weights, family=grid["metric"].str.rstrip("12345")).groupby("group", sort=False)
    for plot, path in zip(PLOTS.values(), paths, strict=True):
        figure = Figure(figsize=(max(6, 4.6 * len(groups)), 5.4), layout="constrained")
        panels = figure.subplots(1, len(groups), sharey=True, squeeze=False)[0]
        for panel, (group, cells) in zip(panels, groups, strict=True):
            lines = _lines(plot, cells.query("scheme != 'intersection'"))
            for line, colour, marker in zip(lines, COLOURS, MARKERS, strict=False):
                label = plot.label.format(**line.iloc[0])
                panel.plot(line["size"], line["rho"], color=colour, marker=marker, markersize=4, label=label)
            baseline = cells.query(f"scheme == 'intersection' and metric == 'M1' and {SYMMETRIC}")[
                "rho"
            ].max()
            panel.axhline(baseline, color="grey", linestyle="--", label="best fixed intersection (M1)")
            panel.set(title=group, xlabel="size θ")
            panel.grid(alpha=0.25)
            panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=2, fontsize=8, frameon=False)
        panels[0].set_ylabel("Spearman's rho, all items")
        figure.suptitle(f"{plot.title} ({grid['layer'].iloc[0]} layer)")
        figure.savefig(path, dpi=110)
