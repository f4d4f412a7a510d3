"""Writes ndsm/fused/presets.toml, from development sets only: MEN dev, BiRD dev, SICK train and trial.

    uv run scripts/fit_presets.py NETWORK DATASETS

NETWORK is built from a large corpus with --encoder. Each preset is fitted on the features that it may use.
"""

import sys
from pathlib import Path

import numpy as np

import ndsm
from ndsm.evaluation import statistics
from ndsm.evaluation.fitting import measure
from ndsm.evaluation.rated import read_rated
from ndsm.similarity.ensemble.features import WHOLE_TEXT
from ndsm.similarity.ensemble.pairs import LENGTHS
from ndsm.similarity.ensemble.penalties import PENALTIES
from ndsm.similarity.ensemble.weights import Weights, as_toml, preset_name

TARGET = Path(__file__).parent.parent / "ndsm/fused/presets.toml"
DEVELOPMENT = (
    [("men", "men/MEN_dataset_lemma_form.dev")],
    [("bird", "bird/dev.tsv")],
    [("sick", "sick/SICK_train.txt"), ("sick", "sick/SICK_trial.txt")],
)
SOURCES = (
    (False, False, False),
    (True, False, False),
    (False, True, False),
    (False, True, True),
    (True, True, False),
    (True, True, True),
)
PRIORS = (30, 300, 30)
"""Phrases are pulled towards equal weights as far as costs BiRD less than one standard error."""
SET_SHARES = {"negation": 0.85, "opposites": 0.4}
"""For words and phrases. MEN and BiRD hardly have a negation or an opposite, so these are set, not fitted."""


def allowed(name: str, corpus: bool, encoder: bool, whole_text: bool) -> bool:
    if name in PENALTIES:
        return corpus or name != "contrast"
    if name.startswith("encoder."):
        return encoder and (whole_text or name != WHOLE_TEXT)
    return corpus or (not encoder and name.startswith("context.") and name != "context.usage")


def main(network: str, datasets: str) -> None:
    with ndsm.open(network) as net:
        items = [
            [item for name, path in files for item in read_rated(name, Path(datasets, path))]
            for files in DEVELOPMENT
        ]
        measured = [measure(net.graph, own, whole_text=True)[kind] for kind, own in enumerate(items)]
    blocks = ["# The weights of the presets, for each set of sources. Written by scripts/fit_presets.py.\n"]
    for sources in SOURCES:
        weights: Weights = {}
        for length, everything, prior in zip(LENGTHS, measured, PRIORS, strict=True):
            training = everything.keeping([name for name in everything.names if allowed(name, *sources)])
            start = np.array(
                [0 if name in PENALTIES else 1 / training.scaled.shape[1] for name in training.names]
            )
            weights[length] = dict(
                zip(training.names, training.fitted(start, prior=prior).tolist(), strict=True)
            )
            rho = statistics.spearman(training.cross_validated(start, prior), training.ratings)
            print(f"{preset_name(*sources):20} {length:10} cross-validated rho {rho:.3f}")
        for length in LENGTHS:
            weights[length] |= {} if length == "sentences" else SET_SHARES
            weights[length] = {name: weight for name, weight in weights[length].items() if weight >= 0.005}
        blocks.append(as_toml(weights, f"{preset_name(*sources)}."))
    TARGET.write_text("\n".join(blocks))


if __name__ == "__main__":
    main(*sys.argv[1:])
