"""Chapter 4 of Georgiladakis (2015), on your own corpus: its tables as CSV and text, and its figures.

    uv run benchmarks/thesis.py CORPUS --ratings mitchell_data.txt

It builds a network for each vector space under --out, and uses them again when it is run again.
"""

import argparse
import time
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

import ndsm
from ndsm.core.store.folder import is_network
from ndsm.evaluation import statistics
from ndsm.evaluation.rated import Item, read_rated
from ndsm.evaluation.sweep import Cell, Sweep, cross_validated
from ndsm.similarity.composition.functions import CompositionName
from ndsm.similarity.composition.regression import RegressionName
from ndsm.similarity.fusion import FUSIONS
from ndsm.similarity.specs import VectorModel

SPACES = ("svd-300", "svd-500", "nmf-300", "nmf-500", "svd-300-window")
"""The thesis's four spaces of sentence contexts, and ndsm's default, a window of two words."""
NETWORK_ROWS = (
    *(("intersection", 150, "M"), ("intersection-variable", 10, "M"), ("intersection-variable", 10, "M5")),
    *(
        ("intersection-variable", 10, "H"),
        ("union", 10, "M5"),
        ("headedge", 40, "M5"),
        ("most-similar", 20, "M2"),
    ),
    *(("most-similar", 20, "Q"), ("projection", 20, "M5")),
)
VECTOR_MODELS = {
    **{name: VectorModel(name) for name in get_args(CompositionName) if name != "lexical-function"},
    **{
        f"lexical-function, {name}": VectorModel("lexical-function", regression=name)
        for name in get_args(RegressionName)
    },
}


class Experiment:
    """Scores models on the rated pairs, and keeps every model's scores for the best of the grid."""

    def __init__(self, items: list[Item], out: Path) -> None:
        self.items, self.out, self.groups = items, out, statistics.groups(item.group for item in items)
        self.ratings = np.array([item.rating for item in items])
        self.scores: dict[str, np.ndarray] = {}

    def row(self, net: ndsm.Network, name: str, **options: Any) -> dict[str, Any]:
        scores = self.scores[name] = net.score(
            [(item.first, item.second) for item in self.items], **options
        ).score.to_numpy()
        rho = {
            group: statistics.covered_spearman(scores[at], self.ratings[at])
            for group, at in self.groups.items()
        }
        covered = "/".join(str((~np.isnan(scores[at])).sum()) for at in self.groups.values())
        return {"model": name, **rho, "covered": covered}

    def table(self, name: str, rows: Any) -> None:
        frame = pd.DataFrame(rows)
        frame.to_csv(self.out / f"{name}.csv", index=False)
        print(f"\n{name}\n{frame.to_string(index=False, float_format='{:.2f}'.format)}", flush=True)

    def best(self) -> list[dict[str, Any]]:
        names, scores, rows = list(self.scores), np.array(list(self.scores.values()), float), []
        for group, at in self.groups.items():
            rho = np.nan_to_num(statistics.spearman(scores[:, at], self.ratings[at]))
            figures = {"best": rho.max(), "cross-validated": cross_validated(scores[:, at], self.ratings[at])}
            rows.append({"group": group, "settings": len(names), **figures, "model": names[rho.argmax()]})
        return rows


def network_tables(experiment: Experiment, net: ndsm.Network, swept: Sweep) -> None:
    grid = swept.grid.to_frame().dropna(subset="rho").query("metric != 'cosine'")
    even = grid[(grid[["w_act", "w_sim"]].astype(float).fillna(0.5) == 0.5).all(axis=1)]
    shown = ["group", *Cell._fields[1:], "rho"]
    experiment.table(
        "table-4.1-best-metric-for-each-scheme",
        even.loc[even.groupby(["group", "scheme"]).rho.idxmax(), shown],
    )
    experiment.table(
        "table-4.2-best-scheme-for-each-metric",
        even.loc[even.groupby(["group", even.metric.str[0]]).rho.idxmax(), shown],
    )
    rows = [
        experiment.row(
            net, f"{scheme} of {size}, {metric}", layer="association", scheme=scheme, size=size, metric=metric
        )
        for scheme, size, metric in NETWORK_ROWS
    ]
    experiment.table("table-4.3-network-models", rows)
    experiment.table("table-4.4-best-network-models", grid.loc[grid.groupby("group").rho.idxmax(), shown])


def fusion_rows(experiment: Experiment, net: ndsm.Network, space: str, swept: Sweep) -> list[dict[str, Any]]:
    """The thesis fuses the network model that does best on the first group, NN. So does the last row here."""
    best = {name: value for name, value in next(iter(swept)).items() if name in Cell._fields}
    rows = [experiment.row(net, f"{space}: fusion, {name}", fusion=name) for name in FUSIONS]
    if best["scheme"] in ("union", "most-similar") or net.graph.layer("association").depth >= 1500:
        rows += [
            experiment.row(net, f"{space}: fusion, {name}, best network model", fusion=name, **best)
            for name in ("network", "calibrated")
        ]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--ratings", type=Path, help="Mitchell & Lapata's file. Default: datasets/ml2010 beside CORPUS."
    )
    parser.add_argument("--out", type=Path, default=Path("thesis"))
    parser.add_argument("--words", type=int, default=20_000)
    parser.add_argument("--spaces", nargs="+", default=SPACES, help=f"Default: {' '.join(SPACES)}.")
    given = parser.parse_args()
    ratings = given.ratings or given.corpus.resolve().parent / "datasets/ml2010"
    if not ratings.exists():
        parser.error("give Mitchell & Lapata's ratings with --ratings")
    experiment = Experiment(read_rated("ml2010", ratings), given.out)
    compositions, fusions, swept = [], [], None
    for space in given.spaces:
        folder, (reduction, dimensions, *window) = given.out / space, space.split("-")
        if not is_network(folder):
            # The grid runs on the first network, and its variable intersections need deep lists.
            shape: dict[str, Any] = {"window": 2 if window else "sentence", "depth": 100 if swept else 1500}
            ndsm.build(
                folder,
                corpus=given.corpus,
                words=given.words,
                reduction=reduction,
                dimensions=int(dimensions),
                **shape,
            )
        with ndsm.open(folder) as net:
            if swept is None:
                started, swept = time.perf_counter(), net.sweep("ml2010", ratings)
                print(f"\nThe grid took {time.perf_counter() - started:.0f} s.\n{swept}")
                swept.save(given.out / "figures", replace=True)
                experiment.scores |= {
                    str(cell): scores for cell, scores in zip(swept.cells, swept.scores, strict=True)
                }
                network_tables(experiment, net, swept)
                modifiers = sorted(
                    {text.split()[0] for item in experiment.items for text in (item.first, item.second)}
                )
                net.modifiers(modifiers).to_frame().to_csv(given.out / "table-3.1-modifiers.csv", index=False)
            compositions += [
                experiment.row(net, f"{space}: {name}", model=model) for name, model in VECTOR_MODELS.items()
            ]
            fusions += fusion_rows(experiment, net, space, swept)
        ndsm.stop(folder)
    experiment.table("table-4.5-compositions", compositions)
    experiment.table("table-4.6-fusions", fusions)
    experiment.table("best-of-the-grid", experiment.best())


if __name__ == "__main__":
    main()
