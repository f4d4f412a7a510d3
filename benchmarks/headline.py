"""Times ndsm beside stock MiniLM and gensim, in turns, and gives the median of each.

    uv run benchmarks/headline.py DATASETS CORPUS --network NETWORK

NETWORK is built from CORPUS with --encoder --senses. Each run opens it anew, on a running server, so it fetches
every profile again. Words are drawn at random from its 10,000 commonest.
"""

import argparse
import os
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from xopen import xopen

import ndsm
from ndsm.evaluation.rated import read_rated
from peers import StockMiniLM, same_vectors

Pairs = list[tuple[str, str]]


def timed(work: Callable[..., Any], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def passages(corpus: Path, words: int, count: int) -> Pairs:
    """Pairs of stretches of running text, from the corpus's last file."""
    with xopen(max(corpus.iterdir()), encoding="utf-8") as file:
        tokens = file.read(20 * words * count).split()
    texts = [" ".join(tokens[start * words : (start + 1) * words]) for start in range(2 * count)]
    return list(zip(texts[:count], texts[count:], strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--network")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="Run just the rows whose titles hold this.")
    given = parser.parse_args()
    os.environ["NDSM_QUIET"] = "1"
    rng, minilm = np.random.default_rng(2), StockMiniLM()
    with ndsm.open(given.network) as net:
        keyed = same_vectors(net)
    words = [word for word in keyed.index_to_key if word.isalpha()][:10_000]
    sick = read_rated("sick", given.datasets / "sick")
    sentences = [(sick[row].first, sick[row].second) for row in rng.choice(len(sick), 1400, replace=False)]
    phrases = [(f"{a} {b}", f"{c} {d}") for a, b, c, d in rng.choice(words, (50_000, 4))]
    scored = {
        "1,400 pairs of SICK's sentences": (sentences, ("fused", "network")),
        "1,400 pairs of 20 words of running text": (passages(given.corpus, 20, 1400), ("fused", "network")),
        "50,000 pairs of phrases": (phrases, ("network",)),
        "200 pairs of 300 words": (passages(given.corpus, 300, 200), ("fused", "network")),
        "67 pairs of 900 words": (passages(given.corpus, 900, 67), ("network",)),
    }

    def report(
        title: str, jobs: Mapping[str, Callable[[ndsm.Network], Any]], peer: Callable[[], Any]
    ) -> None:
        if given.only not in title:
            return
        theirs, ours = [], {name: list[tuple[float, float]]() for name in jobs}
        for _ in range(given.runs):
            theirs.append(timed(peer))
            for name, job in jobs.items():
                with ndsm.open(given.network) as net:
                    ours[name].append((timed(job, net), timed(job, net)))
        for name, runs in ours.items():
            first, again = np.median(runs, axis=0)
            times = f"{first:.1f} s | {again:.1f} s | {median(theirs):.1f} s"
            print(f"| {name}{title} | {times} | {median(theirs) / first:.1f}x |", flush=True)

    print("| Work | Newly opened | Again | Peer | Times as fast, newly opened |\n|---|---|---|---|---|")
    for title, (pairs, models) in scored.items():
        jobs = {f"`{model}`, ": partial(ndsm.Network.score, pairs=pairs, model=model) for model in models}
        report(title, jobs, partial(minilm.score, pairs))
    report(
        "Neighbours of 10,000 words, beside gensim",
        {"": lambda net: net.neighbours(words)},
        lambda: [keyed.most_similar(word) for word in words],
    )


if __name__ == "__main__":
    main()
