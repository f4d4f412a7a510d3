"""Times each feature through Python, the command line and Cypher: alone, in bulk, and at ten times that.

    uv run benchmarks/speed.py DATASETS --network NETWORK

NETWORK is built from a corpus with --encoder --senses. The inputs are drawn at random from its 10,000 commonest
words. Python's time is on a newly opened network, which must fetch its profiles, on a running server.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import ndsm
from headline import timed
from ndsm.activation.schemes import SCHEMES, Activator
from ndsm.graph.phrases import Phrases
from ndsm.io import sheets

Job = Callable[[ndsm.Network], Any]
TIMES = (1, 10)


class Bench:
    def __init__(self, network: str, only: str, scratch: Path) -> None:
        self.network, self.only, self.scratch = network, only, scratch
        self._rng = np.random.default_rng(0)
        with ndsm.open(network) as net:
            known = zip(net.words, net.graph.layer().present, strict=False)
            self._words = [word for word, kept in known if kept and word.isalpha()][:10_000]

    def texts(self, count: int, words: int = 1) -> list[str]:
        return list(map(" ".join, self._rng.choice(self._words, (count, words)).tolist()))

    def table(self, **columns: list[Any]) -> Path:
        path = self.scratch / f"{len(list(self.scratch.iterdir()))}.csv"
        sheets.save(path, list(columns), list(zip(*columns.values(), strict=True)))
        return path

    def command(self, *arguments: Any) -> float:
        line = [sys.executable, "-m", "ndsm", *map(str, arguments), "--network", self.network]
        return timed(partial(subprocess.run, line, check=True, capture_output=True))

    def python(self, job: Job) -> float:
        with ndsm.open(self.network) as net:
            return timed(job, net)

    def row(self, title: str, *times: Callable[[], float]) -> None:
        if self.only in title:
            print(f"| {title} |", *(f"{time():.2f} |" for time in times), flush=True)


def single_calls(bench: Bench) -> None:
    (a, b, c), (x, y) = bench.texts(3), bench.texts(2, words=2)
    calls: dict[tuple[str, ...], Job] = {
        ("compare", x, y): lambda net: net.compare(x, y),
        ("neighbours", x): lambda net: net.neighbours(x),
        ("senses", a): lambda net: net.senses(a),
        ("spread", a, b, c): lambda net: net.spread([a, b, c]),
        ("relate", a, b): lambda net: net.relate(a, b),
        ("path", a, b): lambda net: net.path(a, b),
        ("contrast", a, b): lambda net: net.contrast(a, b),
        ("concordance", a): lambda net: net.concordance(a),
    }
    print("| One call | Python | Command |\n|---|---|---|")
    for arguments, job in calls.items():
        bench.row(f"`{arguments[0]}`", partial(bench.python, job), partial(bench.command, *arguments))


def in_bulk(bench: Bench, animals: list[str]) -> None:
    def pairs(rows: int, words: int = 1) -> Path:
        return bench.table(text1=bench.texts(rows, words), text2=bench.texts(rows, words))

    def words(rows: int, words: int = 1) -> Path:
        return bench.table(text=bench.texts(rows, words))

    def lists(rows: int) -> Path:
        said = np.random.default_rng(0).choice(animals, rows).tolist()
        return bench.table(id=[row // 25 for row in range(rows)], category=["animals"] * rows, item=said)

    def row(title: str, rows: int, table: Callable[[int], Path], job: Callable[..., Any], *line: Any) -> None:
        def by_python(times: int) -> float:
            path = table(rows * times)
            return bench.python(lambda net: job(net, path))

        timings = (partial(by_python, times) for times in TIMES)
        bench.row(title.format(f"{rows:,}"), *timings, lambda: bench.command(*line, table(rows)))

    net, glossary = ndsm.Network, words(5_000, 2)
    print("\n| In bulk | Python | Ten times as many | Command |\n|---|---|---|---|")
    row("`score`, {} pairs of words", 2_000, pairs, net.score, "score")
    additive = partial(net.score, composition="additive")
    row(
        "`score`, additive, {} pairs of phrases",
        20_000,
        partial(pairs, words=2),
        additive,
        "score",
        "--composition",
        "additive",
    )
    row("`relate`, {} pairs", 1_000, pairs, net.relate_pairs, "relate", "--pairs")
    row("`spread`, {} cues", 500, words, net.spread_table, "spread", "--table")
    row("`norms`, {} words", 500, words, net.norms, "norms")
    row("`norms`, {} pairs", 200, pairs, net.norms, "norms")
    row("`fluency`, {} responses", 2_000, lists, net.fluency, "fluency")
    row(
        "`search`, {} phrases in 5,000",
        200,
        partial(words, words=2),
        partial(net.search, among=glossary),
        "search",
        "--in",
        glossary,
        "--for",
    )
    row("`matrix`, {} words", 300, words, net.matrix, "matrix")
    row("`stimuli`, {} targets", 50, words, net.stimuli, "stimuli")


def in_cypher(bench: Bench) -> None:
    def activated(scheme: str, count: int) -> float:
        with ndsm.open(bench.network) as net:
            layer = net.graph.layer()
            phrases = Phrases.of(net.graph.read(bench.texts(count, 2)), layer)
            return timed(Activator(net.graph, layer, scheme), phrases)

    print("\n| Scheme, at size 20 | 100 phrases | 1,000 |\n|---|---|---|")
    for scheme in SCHEMES:
        bench.row(f"`{scheme}`", *(partial(activated, scheme, 100 * times) for times in TIMES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--network", required=True)
    parser.add_argument("--only", default="", help="Run just the rows whose titles hold this.")
    given = parser.parse_args()
    os.environ["NDSM_QUIET"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.network, given.only, Path(scratch))
        ndsm.stop(given.network)
        print(f"A command that must start the server takes {bench.command('compare', 'cat', 'dog'):.1f} s.\n")
        single_calls(bench)
        in_bulk(bench, pd.read_csv(given.datasets / "fluency/animals.csv")["item"].dropna().tolist())
        in_cypher(bench)


if __name__ == "__main__":
    main()
