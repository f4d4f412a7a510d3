"""Types other texts into the statements that `ndsm cypher` prints, and sets their answers beside Python's.

uv run benchmarks/statements.py DATASETS [NETWORK]
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import ndsm
from ndsm.activation.schemes import SCHEMES
from ndsm.evaluation.rated import read_rated
from ndsm.evaluation.statistics import spearman

PRINTED = "young cow", "old truck"


def retyped(net: ndsm.Network, statement: str, *texts: str) -> tuple[list[Any], float]:
    """A statement's rows for other texts, and the seconds that Neo4j took to parse and to run it."""
    for old, new in zip(PRINTED, texts, strict=False):
        statement = statement.replace(json.dumps(old), json.dumps(new))
    started = time.perf_counter()
    return net.graph.connection.records(statement, {})[1], time.perf_counter() - started


def compare(net: ndsm.Network, datasets: Path) -> None:
    statement, items = str(net.cypher("compare", *PRINTED)), read_rated("ml2010", datasets / "ml2010")
    for group in ("NN", "AN", "VO"):
        pairs = [item for item in items if item.group == group]
        rows, seconds = zip(
            *(retyped(net, statement, pair.first, pair.second) for pair in pairs), strict=True
        )
        rho = spearman(
            np.array([row[0]["score"] for row in rows], float), np.array([pair.rating for pair in pairs])
        )
        print(f"compare, {group}: rho {rho:.2f}, median {1000 * np.median(seconds):.0f} ms")


def sample_texts(datasets: Path) -> list[str]:
    """Thirty phrases with capitals and a final -s, ten words, and ten sentences."""
    rng, texts = random.Random(0), []
    for name, count, written in (("ml2010", 30, "{}s"), ("simlex999", 10, "{}"), ("sick", 10, "{}.")):
        items = rng.sample(read_rated(name, datasets / name), count)
        texts += [written.format(item.first).capitalize() for item in items]
    return texts


def schemes(net: ndsm.Network, texts: list[str], size: int) -> None:
    for scheme in SCHEMES:
        statement, shares, same, times = str(net.cypher(scheme, PRINTED[0], size=size)), [], 0, []
        for text in texts:
            rows, seconds = retyped(net, statement, text)
            given = {row["word"]: row["weight"] for row in rows if row["word"]}
            expected = dict(net.activate(text, scheme=scheme, size=size))
            shares.append(len(given.keys() & expected.keys()) / len(expected) if expected else not given)
            same += list(given) == list(expected) and np.allclose(
                [*given.values()], [*expected.values()], atol=1e-4
            )
            times.append(seconds)
        print(
            f"{scheme} of {size}: has {np.mean(shares):.1%} of the words (at least {min(shares):.0%}), is the same for "
            f"{same} of {len(texts)} texts, median {1000 * np.median(times):.0f} ms, slowest {max(times):.1f} s"
        )


if __name__ == "__main__":
    with ndsm.open(*sys.argv[2:]) as network:
        compare(network, Path(sys.argv[1]))
        for each in (20, 100):
            schemes(network, sample_texts(Path(sys.argv[1])), each)
