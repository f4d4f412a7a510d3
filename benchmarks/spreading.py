"""Spreading activation on the Remote Associates Test and on first associates, beside vectors; and its speed.

    uv run benchmarks/spreading.py DATASETS --network NETWORK --skip-gram sg.bin

--skip-gram names gensim's vectors, which quality.py trains.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import ndsm
from ndsm.evaluation.associates import (
    TOP,
    Solver,
    evaluate_solvers,
    read_first_associates,
    read_remote_associates,
)

SETS = {
    "remote_associates": ("remote_associates/dev.txt", read_remote_associates),
    "associates": ("priming/dev.csv", read_first_associates),
}
CUES = 1000


def by_gensim(net: ndsm.Network, path: Path) -> Solver:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(path, binary=True)

    def solve(cues: Sequence[str]) -> list[str]:
        words = [word for cue in cues for word in net.graph.lexicon.read(cue).words if word in vectors]
        return [word for word, _ in vectors.most_similar(words, topn=TOP)] if words else []

    return solve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--network")
    parser.add_argument("--skip-gram", type=Path)
    given = parser.parse_args()
    with ndsm.open(given.network) as net:
        cues = net.words[:: max(1, len(net.words) // (4 * CUES))][:CUES]
        for state in ("with the edges still to be read", "again"):
            start, cpu = time.perf_counter(), time.process_time()
            answers = len(net.spread_table(cues))
            print(
                f"{len(cues):,} cues, {answers:,} answers with their paths, {state}: "
                f"{time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of this process's CPU)"
            )
        peers = {"gensim's skip-gram": by_gensim(net, given.skip_gram)} if given.skip_gram else {}
        for name, (file, read) in SETS.items():
            print(f"\n{net.evaluate(name, given.datasets / file)}")
            if peers:
                print(evaluate_solvers(net.graph, read(given.datasets / file), peers, {}))


if __name__ == "__main__":
    main()
