"""Writes the checksums of the pairs that the presets are fitted on, so that an evaluation can name an overlap.

uv run scripts/fingerprint_pairs.py DATASETS
"""

import sys
import textwrap

from fit_presets import pairs_of, read_set
from ndsm.evaluation.overlap import FINGERPRINTS, fingerprint

TITLES = {
    "men": "MEN dev",
    "bird": "BiRD dev",
    "simverb": "SimVerb dev",
    "sick": "SICK train and trial",
    "sts": "STS train",
    "paws": "PAWS dev",
    "sugarcrepe": "SugarCrepe++ dev",
    "semantoneg": "SemAntoNeg dev",
}


def main(datasets: str) -> None:
    blocks = [
        "# Checksums of the pairs that the presets were fitted on. Written by scripts/fingerprint_pairs.py.\n"
    ]
    for group, title in TITLES.items():
        marks = sorted({fingerprint(item) for entry in read_set(datasets, group) for item in pairs_of(entry)})
        blocks.append(f'"{title}" = """\n{textwrap.fill(" ".join(marks), 110)}\n"""\n')
    FINGERPRINTS.write_text("\n".join(blocks))


if __name__ == "__main__":
    main(*sys.argv[1:])
