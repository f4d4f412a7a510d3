"""Times `search` beside stock MiniLM with exact search, and `matrix`. Each runs in a process of its own.

    uv run benchmarks/lists.py [--queries 10000] [--entries 100000] [--words 2000] [--network FOLDER]

The entries are WordNet's. A query is one of them with a letter left out, its words reversed, or a word added.
"""

import argparse
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import ndsm
from ndsm.core.measures.nearest import best_of
from ndsm.reading.inventory import inventory_of

TOP = 5


def altered(entry: str, rng: random.Random) -> str:
    place = rng.randrange(len(entry))
    return rng.choice([entry[:place] + entry[place + 1 :], " ".join(entry.split()[::-1]), f"common {entry}"])


def by_ndsm(net: ndsm.Network, queries: list[str], entries: list[str]) -> list[str]:
    return [row["match"] for row in net.search(queries, entries, top=TOP) if row["rank"] in (1, None)]


def by_encoder(queries: list[str], entries: list[str]) -> list[str]:
    from peers import StockMiniLM

    asked, listed = map(StockMiniLM().encode, (queries, entries))
    blocks = np.array_split(asked, len(asked) // 500 + 1)
    return [entries[best] for block in blocks for best in best_of(block @ listed.T, TOP)[0][:, 0]]


def measure(job: str, arguments: argparse.Namespace) -> str:
    rng, right = random.Random(0), ""
    with ndsm.open(arguments.network) as net:
        if job == "matrix":
            words = [word for word in net.words if word.isalpha()][: arguments.words]
            start, cpu = time.perf_counter(), time.process_time()
            net.matrix(words)
        else:
            entries = rng.sample(inventory_of(net.graph).index.entries, arguments.entries)
            wanted = rng.choices(entries, k=arguments.queries)
            queries = [altered(entry, rng) for entry in wanted]
            start, cpu = time.perf_counter(), time.process_time()
            found = by_ndsm(net, queries, entries) if job == "search" else by_encoder(queries, entries)
            right = f", {np.mean(np.array(found) == wanted):.1%} right"
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu
    return f"{job}: {wall:.1f} s, {cpu:.1f} s of CPU, {memory:.2f} GB{right}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("queries", 10_000), ("entries", 100_000), ("words", 2_000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--network")
    parser.add_argument("--only", choices=("matrix", "search", "encoder"))
    arguments = parser.parse_args()
    for job in [arguments.only] if arguments.only else ("matrix", "search", "encoder"):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(measure, job, arguments).result(), flush=True)


if __name__ == "__main__":
    main()
