"""Times the first command on an empty cache, downloads included; then commands with and without a server to start.

    uv run benchmarks/first_command.py NDSM [NDSM ...]

Each NDSM is an installed `ndsm` command, such as an earlier release's.
"""

import argparse
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from headline import timed

RUNS = 5


def measure(program: str, home: Path) -> str:
    def run(*arguments: str) -> float:
        environment = os.environ | {"NDSM_HOME": str(home)}
        return timed(
            partial(subprocess.run, [program, *arguments], env=environment, check=True, capture_output=True)
        )

    compare = partial(run, "compare", "capital market", "stock exchange")
    first, starting, warm = compare(), [], []
    for _ in range(RUNS):
        run("stop")
        starting.append(compare())
        warm.append(compare())
    run("stop")
    disk = sum(path.lstat().st_size for path in home.rglob("*"))
    return f"| {program} | {first:.0f} s | {disk / 1e9:.2f} GB | {median(starting):.1f} s | {median(warm):.1f} s |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+")
    print("| | First command | On disk | With a server to start | With it running |\n|---|---|---|---|---|")
    for program in parser.parse_args().programs:
        with tempfile.TemporaryDirectory() as home:
            print(measure(program, Path(home)), flush=True)


if __name__ == "__main__":
    main()
