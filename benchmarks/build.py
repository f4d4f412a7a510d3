"""Times a build from raw text to a first answer, by stage, beside gensim's Word2Vec.

    uv run benchmarks/build.py CORPUS                            the default build, then gensim
    uv run benchmarks/build.py CORPUS --repeat 10 --alone        ten times the text
    uv run benchmarks/build.py CORPUS --words 100000 --alone

gensim is given the same vocabulary, and its tokens free.
"""

import argparse
import logging
import os
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

import ndsm
from ndsm.core.progress import timings


class Meter(logging.Handler):
    """Prints each stage's time, and the most memory that Python and Java held together during it."""

    def __init__(self) -> None:
        super().__init__()
        self.stage_peak = self.peak = 0
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            with suppress(psutil.Error):
                family = [psutil.Process(), *psutil.Process().children(recursive=True)]
                self.stage_peak = max(self.stage_peak, sum(process.memory_info().rss for process in family))
                self.peak = max(self.peak, self.stage_peak)
            time.sleep(0.25)

    def emit(self, record: logging.LogRecord) -> None:
        print(f"  {record.getMessage():55} {self.stage_peak / 1e9:.1f} GB", flush=True)
        self.stage_peak = 0


def repeated(corpus: Path, times: int, scratch: Path) -> list[Path]:
    """Links to each file under new names, since a build reads a file only once."""
    files = sorted(path for path in corpus.rglob("*") if path.is_file()) if corpus.is_dir() else [corpus]
    links = {
        scratch / f"{copy}-{number}-{file.name}": file
        for copy in range(times)
        for number, file in enumerate(files)
    }
    for link, file in links.items():
        link.symlink_to(file.resolve())
    return list(links)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--repeat", type=int, default=1)
    parser.add_argument("--words", type=int, default=30_000)
    parser.add_argument("--alone", action="store_true", help="Do not run gensim.")
    parser.add_argument("--keep", type=Path, help="Keep the network in this folder.")
    given = parser.parse_args()
    os.environ["NDSM_QUIET"] = "1"
    with tempfile.TemporaryDirectory() as name:
        scratch, meter = Path(name), Meter()
        folder, corpus = given.keep or scratch / "network", repeated(given.corpus, given.repeat, scratch)
        timings.addHandler(meter)
        timings.setLevel(logging.DEBUG)
        started = time.perf_counter()
        info = ndsm.build(folder, corpus=corpus, words=given.words)
        with ndsm.open(folder) as net:
            net.compare(*net.words[-2:])
        ours = time.perf_counter() - started
        timings.removeHandler(meter)
        ndsm.stop(folder)
        disk = sum(path.stat().st_size for path in folder.rglob("*"))
        tokens = info.manifest["corpus"]["tokens"]
        print(
            f"ndsm: {ours:.0f} s for {tokens:,} tokens; {meter.peak / 1e9:.1f} GB at most; {disk / 1e9:.1f} GB on disk",
            flush=True,
        )
        if not given.alone:
            from peers import train, write_tokens

            write_tokens(corpus, scratch / "tokens.txt")
            started = time.perf_counter()
            train(scratch / "tokens.txt", skip_gram=False)
            theirs = time.perf_counter() - started
            print(f"gensim CBOW: {theirs:.0f} s. ndsm takes {ours / theirs:.2f} of that.")


if __name__ == "__main__":
    main()
