"""Times each feature through Python, the command line and Cypher, beside its peer where it has one.

    uv run benchmarks/speed.py DATASETS --network NETWORK

NETWORK is built from a corpus with --encoder. The inputs are drawn at random from its words. "First" is
a newly opened network, which must fetch its profiles, on a running server; "again" is the same call again.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import ndsm
from ndsm.activation.schemes import THESIS_SCHEMES, Activator
from ndsm.evaluation.labelled import read_labelled
from ndsm.evaluation.rated import read_rated
from ndsm.graph.phrases import Phrases
from ndsm.io import sheets
from ndsm_loader.encoder.model import Encoder
from peers import same_vectors

Job = Callable[[ndsm.Network], Any]


def seconds(work: Callable[[], Any]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def shown(value: float | None) -> str:
    return "" if value is None else f"{1000 * value:.0f} ms" if value < 1 else f"{value:.1f} s"


class Bench:
    def __init__(self, network: str, only: str) -> None:
        self.network, self.only = network, only

    def command(self, *arguments: Any) -> float:
        line = [sys.executable, "-m", "ndsm", *map(str, arguments), "--network", self.network]
        return seconds(lambda: subprocess.run(line, check=True, capture_output=True))

    def row(
        self, title: str, job: Job, arguments: tuple = (), peer: tuple[str, Callable[[], Any]] | None = None
    ) -> None:
        if self.only not in title:
            return
        with ndsm.open(self.network) as net:
            first, again = (seconds(lambda: job(net)) for _ in range(2))
        theirs, command = seconds(peer[1]) if peer else None, self.command(*arguments) if arguments else None
        versus = (
            f"{peer[0]}, {shown(theirs)} | {theirs / first:.1f}, {theirs / again:.1f}"
            if peer and theirs
            else " | "
        )
        print(
            f"| {title} | {shown(first)} | {shown(again)} | {shown(command)} | {versus} |",
            flush=True,
        )


def small_inputs(bench: Bench, words: list[str], scratch: Path) -> None:
    a, b, c, d = words[:4]
    x, y = f"{a} {b}", f"{c} {d}"
    (scratch / "list.txt").write_text("\n".join(words[:2000]))
    bench.row("compare", lambda net: net.compare(x, y), ("compare", x, y))
    bench.row(
        "compare, `network`",
        lambda net: net.compare(x, y, model="network"),
        ("compare", x, y, "--model", "network"),
    )
    bench.row("neighbours", lambda net: net.neighbours(a), ("neighbours", a))
    bench.row("activate", lambda net: net.activate(x), ("activate", x))
    bench.row("relate", lambda net: net.relate(a, b), ("relate", a, b))
    bench.row("path", lambda net: net.path(a, b), ("path", a, b))
    bench.row("contrast", lambda net: net.contrast(a, b), ("contrast", a, b))
    bench.row("senses", lambda net: net.senses(a), ("senses", a))
    bench.row("terms", lambda net: net.terms(), ("terms",))
    bench.row(
        "search, in 2,000 words",
        lambda net: net.search(x, words[:2000]),
        ("search", x, "--in", scratch / "list.txt"),
    )


def large_inputs(bench: Bench, net: ndsm.Network, words: list[str], datasets: Path, scratch: Path) -> None:
    rng, keyed, encoder = np.random.default_rng(1), same_vectors(net), Encoder()
    pairs = list(dict.fromkeys((f"{a} {b}", f"{c} {d}") for a, b, c, d in rng.choice(words, (100_000, 4))))
    sick = [(item.first, item.second) for item in read_rated("sick", datasets / "sick")]
    bless = [item[:2] for item in read_labelled(datasets / "bless/BLESS.txt")]
    for name, rows in (("pairs", pairs), ("sick", sick), ("bless", bless)):
        sheets.save(scratch / f"{name}.csv", ("text1", "text2"), rows)
    sheets.save(scratch / "targets.csv", ("target",), [(word,) for word in words[:200]])

    def minilm(rows: list[tuple[str, str]]) -> tuple[str, Callable[[], Any]]:
        def run() -> Any:
            places = {
                text: place for place, text in enumerate(dict.fromkeys(text for row in rows for text in row))
            }
            return np.vecdot(
                *encoder.encode(list(places))[[[places[row[side]] for row in rows] for side in (0, 1)]]
            )

        return "MiniLM", run

    many, table = words[:10_000], scratch / "pairs.csv"
    bench.row(
        "neighbours, 10,000 words",
        lambda net: net.neighbours(many),
        (),
        ("gensim", lambda: [keyed.most_similar(word) for word in many]),
    )
    similarity = "gensim", lambda: [keyed.n_similarity(a.split(), b.split()) for a, b in pairs]
    bench.row(
        "score, `additive`, 100,000 pairs",
        lambda net: net.score(pairs, composition="additive"),
        ("score", table, "--composition", "additive"),
        similarity,
    )
    bench.row(
        "score, `network`, 100,000 pairs",
        lambda net: net.score(pairs, model="network"),
        ("score", table, "--model", "network"),
        minilm(pairs),
    )
    bench.row(
        "score, `network`, SICK test",
        lambda net: net.score(sick, model="network"),
        ("score", scratch / "sick.csv", "--model", "network"),
        minilm(sick),
    )
    bench.row("score, `fused`, SICK test", lambda net: net.score(sick), ("score", scratch / "sick.csv"))
    bench.row(
        "relate, 26,554 BLESS pairs",
        lambda net: net.relate_pairs(bless),
        ("relate", "--pairs", scratch / "bless.csv"),
    )
    bench.row(
        "stimuli, 200 targets", lambda net: net.stimuli(words[:200]), ("stimuli", scratch / "targets.csv")
    )
    bench.row("norms, 200 words", lambda net: net.norms(words[:200]), ("norms", scratch / "targets.csv"))
    layer = net.graph.layer("association")
    phrases = Phrases.of(net.graph.read([first for first, _ in pairs[:1000]]), layer)

    def activations(scheme: str, net: ndsm.Network) -> Any:
        return Activator(net.graph, layer, scheme).ask(phrases)

    for scheme in (name for name in THESIS_SCHEMES if name != "most-similar"):
        bench.row(
            f"Cypher, {scheme} of 20, 1,000 phrases",
            partial(activations, scheme),
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--network", required=True)
    parser.add_argument("--only", default="", help="Run just the rows whose titles hold this.")
    given = parser.parse_args()
    os.environ["NDSM_QUIET"] = "1"
    bench = Bench(given.network, given.only)
    ndsm.stop(given.network)
    print(
        f"A command that must first start the server takes {shown(bench.command('compare', 'cat', 'dog'))}.\n"
    )
    print(
        "| Feature | Python, first | Again | Command | Peer | Times as fast: first, again |\n"
        + "|---" * 6
        + "|"
    )
    with ndsm.open(given.network) as net, tempfile.TemporaryDirectory() as scratch:
        common = [
            word
            for word, kept in zip(net.words, net.graph.layer().present, strict=False)
            if kept and word.isalpha()
        ]
        words = np.random.default_rng(0).permutation(common[:10_000]).tolist()
        small_inputs(bench, words, Path(scratch))
        large_inputs(bench, net, words, given.datasets, Path(scratch))


if __name__ == "__main__":
    main()
