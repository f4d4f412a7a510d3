"""Prints the ten nearest words of each ambiguous phrase in ambiguous-phrases.txt, for a reader to judge.

uv run benchmarks/senses.py [NETWORK]
"""

import sys
from pathlib import Path

import ndsm

if __name__ == "__main__":
    phrases = Path(__file__).with_name("ambiguous-phrases.txt").read_text().splitlines()[1:]
    with ndsm.open(*sys.argv[1:]) as net:
        for phrase, near in net.neighbours(phrases).items():
            print(f"{phrase}: {', '.join(near.words)}")
