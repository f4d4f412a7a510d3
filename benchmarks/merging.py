"""Times merging a network into a new, empty Neo4j, linking 10,000 texts of 25 words there, and taking it out.

uv run benchmarks/merging.py CORPUS [NETWORK]
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import ndsm
from headline import passages, timed
from ndsm.core.server import java, lifecycle
from ndsm.core.store.folder import STORE_PARTS

TEXTS, WORDS, TOP = 10_000, 25, 20


def main(corpus: str, network: str | None = None) -> None:
    texts = [text for pair in passages(Path(corpus), WORDS, TEXTS // 2) for text in pair]
    with ndsm.open(network) as net, TemporaryDirectory() as scratch:
        java.SHORT_RUN = "-XX:+TieredCompilation"  # A user's server runs with Java's defaults.
        for part in STORE_PARTS:
            (Path(scratch) / "store" / part).mkdir(parents=True)
        with lifecycle.writable(Path(scratch) / "store") as driver:
            driver.execute_query("UNWIND $texts AS text CREATE (:Film {plot: text})", texts=texts)
            print(f"Merging, with top={TOP}: {timed(lambda: net.export(driver, top=TOP)):.0f} s")
            for turn in ("Linking", "Linking again"):
                print(f"{turn}: {timed(lambda: ndsm.open(driver).link('Film', 'plot')):.0f} s")
            print(f"Taking it out: {timed(lambda: net.export(driver, remove=True)):.0f} s")


if __name__ == "__main__":
    os.environ["NDSM_QUIET"] = "1"
    main(*sys.argv[1:])
