"""Writes the checksums of the pairs that the presets are fitted on, so that an evaluation can name an overlap.

uv run scripts/fingerprint_pairs.py DATASETS
"""

import sys
import textwrap
from pathlib import Path

from ndsm.evaluation.overlap import FINGERPRINTS, fingerprint
from ndsm.evaluation.rated import read_rated

DEVELOPMENT = {
    "MEN dev": ("men", "men/MEN_dataset_lemma_form.dev"),
    "BiRD dev": ("bird", "bird/dev.tsv"),
    "SimVerb dev": ("simverb", "simverb/SimVerb-500-dev.txt"),
    "SICK train": ("sick", "sick/SICK_train.txt"),
    "SICK trial": ("sick", "sick/SICK_trial.txt"),
}


def main(datasets: str) -> None:
    blocks = [
        "# Checksums of the pairs that the presets were fitted on. Written by scripts/fingerprint_pairs.py.\n"
    ]
    for title, (name, path) in DEVELOPMENT.items():
        marks = sorted(set(map(fingerprint, read_rated(name, Path(datasets, path)))))
        blocks.append(f'"{title}" = """\n{textwrap.fill(" ".join(marks), 110)}\n"""\n')
    FINGERPRINTS.write_text("\n".join(blocks))


if __name__ == "__main__":
    main(*sys.argv[1:])
