"""Writes the sets of English words that rhyme, from the CMU Pronouncing Dictionary.

    uv run scripts/list_rhymes.py FOLDER

FOLDER holds the dictionary's `cmudict.dict` and `LICENSE`.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from wordfreq import zipf_frequency

from ndsm.apps.stimuli.forms import RHYMES

MIN_ZIPF = 2.5
HEADING = (
    "Each line's words sound the same from their last stressed vowel on. Written by scripts/list_rhymes.py\n"
    "from the CMU Pronouncing Dictionary, under this licence:\n\n"
)


def main(folder: str) -> None:
    rhymes = defaultdict(set)
    for line in Path(folder, "cmudict.dict").read_text(encoding="utf-8").splitlines():
        entry = re.fullmatch(r"([a-z]+)(?:\(\d\))? (?:.* )?([A-Z]+)[12](.*)", line.partition(" #")[0])
        if entry and zipf_frequency(entry[1], "en") >= MIN_ZIPF:
            rhymes[entry[2] + entry[3]].add(entry[1])
    notice = HEADING + Path(folder, "LICENSE").read_text(encoding="utf-8")
    lines = [f"# {line}".rstrip() for line in notice.splitlines()]
    lines += sorted({" ".join(sorted(words)) for words in rhymes.values() if len(words) > 1})
    RHYMES.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
