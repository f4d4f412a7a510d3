"""Tests `change` on two random halves of a corpus: as they are, and with 20 pairs of common words swapped in one.

    uv run benchmarks/change.py CORPUS FOLDER                 builds three networks in FOLDER, and keeps them
    uv run benchmarks/change.py CORPUS FOLDER --share 0.2     on a fifth of the documents

An empty line ends a document. Every form of a swapped word becomes the other word.
"""

import argparse
import random
import re
from itertools import groupby
from pathlib import Path

from xopen import xopen

import ndsm

PAIRS, RANKS, TOP, DEPTH = 20, slice(100, 2000), 50, 20


def write_halves(corpus: Path, halves: list[Path], share: float) -> None:
    rng = random.Random(0)
    with halves[0].open("w", encoding="utf-8") as one, halves[1].open("w", encoding="utf-8") as other:
        for path in sorted(corpus.iterdir()):
            with xopen(path, encoding="utf-8") as lines:
                for empty, document in groupby(lines, str.isspace):
                    if not empty and rng.random() < share:
                        rng.choice([one, other]).writelines([*document, "\n"])


def write_swapped(net: ndsm.Network, source: Path, target: Path, swaps: dict[str, str]) -> None:
    lexicon = net.graph.lexicon
    forms = swaps | {
        form: swaps[name] for form, word in lexicon.forms.items() if (name := lexicon.names[word]) in swaps
    }
    words = re.compile(r"[^\W\d_]+")
    with source.open(encoding="utf-8") as lines, target.open("w", encoding="utf-8") as file:
        file.writelines(words.sub(lambda word: forms.get(word[0].lower(), word[0]), line) for line in lines)


def built(folder: Path, text: Path) -> ndsm.Network:
    if not folder.exists():
        ndsm.build(folder, corpus=text, depth=DEPTH)
    return ndsm.open(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--share", type=float, default=1)
    arguments = parser.parse_args()
    folders = [arguments.folder / name for name in ("first", "second", "swapped")]
    texts = [folder.with_suffix(".txt") for folder in folders]
    arguments.folder.mkdir(exist_ok=True)
    if not folders[1].exists():
        write_halves(arguments.corpus, texts[:2], arguments.share)
    with built(folders[0], texts[0]) as first, built(folders[1], texts[1]) as second:
        stop = second.graph.lexicon.normaliser.is_function_word
        common = [
            word for word in second.words[RANKS] if word.isalpha() and word.islower() and not stop(word)
        ]
        chosen = random.Random(0).sample(common, 2 * PAIRS)
        swaps = dict(zip(chosen, chosen[::-1], strict=True))
        if not folders[2].exists():
            write_swapped(second, texts[1], texts[2], swaps)
        with built(folders[2], texts[2]) as swapped:
            print(first.change(second), end="\n\n")
            found = first.change(swapped, top=TOP)
            print(found, end="\n\n")
            print(
                f"{len(swaps.keys() & found['word'])} of the {len(swaps)} swapped words are in the top {TOP}."
            )
            print("Missed:", *(f"{word}/{swaps[word]}" for word in swaps.keys() - found["word"]))
    for folder in folders:
        ndsm.stop(folder)


if __name__ == "__main__":
    main()
