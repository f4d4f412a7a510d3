"""Plots of a sweep, after the thesis's figures 4.1 to 4.5: rho against size, with a panel for each group."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000")
MARKERS = "os^Dv<P"
Lines = Iterator[tuple[str, "pd.DataFrame"]]


def _symmetric(cells: "pd.DataFrame", *weights: str) -> "pd.DataFrame":
    return cells[(cells[list(weights)].fillna(0.5) == 0.5).all(axis=1)]


def _best(cells: "pd.DataFrame", *settings: str) -> tuple[str, "pd.DataFrame"]:
    """The cells that share these settings with the best one, and the settings' values."""
    top = cells.loc[cells["rho"].fillna(-2).idxmax(), list(settings)]
    return ", ".join(top), cells[(cells[list(settings)] == top).all(axis=1)]


def _schemes(cells: "pd.DataFrame") -> Lines:
    thesis = _symmetric(cells[cells["metric"] != "cosine"], "w_act", "w_sim")
    for scheme, own in thesis.groupby("scheme", sort=False):
        metric, line = _best(own, "metric")
        yield f"{scheme} ({metric})", line


def _w_act(cells: "pd.DataFrame") -> Lines:
    own = _symmetric(cells[(cells["scheme"] == "most-similar") & (cells["metric"] != "cosine")], "w_sim")
    metric, _ = _best(_symmetric(own, "w_act"), "metric")
    for weight, line in own[own["metric"] == metric].groupby("w_act"):
        yield f"w_act {weight} ({metric})", line


def _metrics(cells: "pd.DataFrame") -> Lines:
    even = _symmetric(cells, "w_act", "w_sim")
    for _, own in even.groupby(even["metric"].str.rstrip("12345"), sort=False):
        yield _best(own, "metric", "scheme")


def _smoothing(cells: "pd.DataFrame") -> Lines:
    scheme, own = _best(_symmetric(cells[cells["metric"].str.startswith("M")], "w_act", "w_sim"), "scheme")
    for metric, line in own.groupby("metric"):
        yield f"{metric} ({scheme})", line


def _w_sim(cells: "pd.DataFrame") -> Lines:
    own = _symmetric(cells[cells["metric"] == "M2"], "w_act")
    scheme, _ = _best(_symmetric(own, "w_sim"), "scheme")
    for weight, line in own[own["scheme"] == scheme].groupby("w_sim"):
        yield f"w_sim {weight} ({scheme})", line


FIGURES: dict[str, tuple[str, Callable[["pd.DataFrame"], Lines]]] = {
    "4.1-schemes": ("Each scheme, with its best metric of the thesis", _schemes),
    "4.2-activation-asymmetry": ("Activation asymmetry, under most-similar", _w_act),
    "4.3-metrics": ("Each metric, with its best scheme", _metrics),
    "4.4-smoothing": ("Smoothing of M_k", _smoothing),
    "4.5-similarity-asymmetry": ("Similarity asymmetry, under M2", _w_sim),
}


def save_figures(grid: "pd.DataFrame", paths: dict[str, Path]) -> None:
    """The fixed intersection has sizes of another kind, so it appears only as the dashed baseline."""
    from matplotlib.figure import Figure

    groups = list(grid.astype({"w_act": float, "w_sim": float}).groupby("group", sort=False))
    for name, (title, lines) in FIGURES.items():
        figure = Figure(figsize=(max(6, 4.6 * len(groups)), 5.4), layout="constrained")
        panels = figure.subplots(1, len(groups), sharey=True, squeeze=False)[0]
        for panel, (group, cells) in zip(panels, groups, strict=True):
            fixed = cells["scheme"] == "intersection"
            for (label, line), colour, marker in zip(lines(cells[~fixed]), COLOURS, MARKERS, strict=False):
                panel.plot(line["size"], line["rho"], color=colour, marker=marker, markersize=4, label=label)
            baseline = _symmetric(cells[fixed & (cells["metric"] == "M1")], "w_sim")["rho"].max()
            panel.axhline(baseline, color="grey", linestyle="--", label="best fixed intersection (M1)")
            panel.set(title=group, xlabel="size θ")
            panel.grid(alpha=0.25)
            panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=2, fontsize=8, frameon=False)
        panels[0].set_ylabel("Spearman's rho, all items")
        figure.suptitle(f"{title} ({grid['layer'].iloc[0]} layer)")
        figure.savefig(paths[name], dpi=110)
