"""Writes the presets' weights, from development sets only.

    uv run scripts/fit_presets.py DATASETS STARTER CORPUS_NETWORK

STARTER is built with --encoder --senses, and CORPUS_NETWORK from a large corpus with the same. Each preset is fitted
on the features that it may use. The two CSV files beside this script are model-written and model-labelled, and share
no pair with a test set. They fill gaps: SimVerb has only verbs, and BiRD has none.
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

import ndsm
from ndsm.evaluation import statistics
from ndsm.evaluation.fitting import Training, measure
from ndsm.evaluation.rated import read_rated
from ndsm.similarity.ensemble.features import WHOLE_TEXT
from ndsm.similarity.ensemble.pairs import LENGTHS
from ndsm.similarity.ensemble.penalties import PENALTIES
from ndsm.similarity.ensemble.weights import NEED_SENSES, PRESETS, SHIPPED, sources_name
from ndsm_loader.io.files import write_toml

DEVELOPMENT: dict[str, list[tuple[str, str | Path]]] = {
    "men": [("men", "men/MEN_dataset_lemma_form.dev")],
    "simverb": [("simverb", "simverb/SimVerb-500-dev.txt")],
    "words": [("pairs", Path(__file__).with_name("word-ratings.csv").absolute())],
    "bird": [("bird", "bird/dev.tsv")],
    "phrases": [("pairs", Path(__file__).with_name("phrase-ratings.csv").absolute())],
    "sick": [("sick", "sick/SICK_train.txt"), ("sick", "sick/SICK_trial.txt")],
}
ALL_ROUND = ({"men": 2, "simverb": 1, "words": 2}, {"bird": 1, "phrases": 3}, {"sick": 1})
RELATEDNESS = ({"men": 1}, {"bird": 1}, {"sick": 1})
SIMILARITY = ({"simverb": 1, "words": 3}, {"phrases": 1}, {"sick": 1})
"""For each kind of length: the sets to fit on, and how many times each of their pairs counts."""
PRIORS = (30, 500, 30)
"""The pull towards equal weights, in pairs."""
LEAST_SHARES = {
    "negation": 0.85,
    "opposites": 0.35,
    "numbers": 0.5,
    "function-words": 0.4,
    "head": 0.4,
    "roles": 0.45,
}
"""The sets for words and phrases hardly show these differences, so each penalty has at least this share."""
SENTENCE_FLOOR, RELATEDNESS_FLOOR = 0.5, 0.0
"""The floors are scaled by these: for sentences, where SICK shows more, and for `relatedness`."""
MOST_ANTONYMY = {"fused": 0.7, "similarity": 0.95}
"""SimVerb rates antonyms as low as unrelated words. An all-round model keeps them above those."""


def allowed(name: str, preset: str, length: str, corpus: bool, encoder: bool, senses: bool) -> bool:
    """Given vectors are weighed as the context layer is."""
    source = name.partition(".")[0]
    if name in PENALTIES:
        return {"contrast": corpus, "other-kind": preset == "similarity"}.get(name, True)
    if name == "senses.coverage":  # The encoder makes it needless.
        return senses and (preset == "network" or not encoder)
    if source == "association" and length != "words" and encoder and senses:
        return False  # It would add nothing there, and its rows are the slowest to fetch.
    if source in ("encoder", "senses"):
        return {"encoder": encoder, "senses": senses}[source] and (name != WHOLE_TEXT or preset != "network")
    return corpus or (not encoder and source == "context" and name != "context.usage")


def fitted(
    everything: dict[int, Training], preset: str, sources: tuple[bool, bool, bool]
) -> Iterator[dict[str, float]]:
    """A preset's weights for each kind of length."""
    sets = {"similarity": SIMILARITY, "relatedness": RELATEDNESS}.get(preset, ALL_ROUND)
    for kind, (length, copies, prior) in enumerate(zip(LENGTHS, sets, PRIORS, strict=True)):
        measured = everything[kind]
        rows = np.repeat(np.arange(len(measured.groups)), [copies.get(group, 0) for group in measured.groups])
        training = measured.keeping(
            [name for name in measured.names if allowed(name, preset, length, *sources)], rows
        )
        floor = (
            RELATEDNESS_FLOOR if preset == "relatedness" else SENTENCE_FLOOR if length == "sentences" else 1
        )
        least = floor * np.array([LEAST_SHARES.get(name, 0) for name in training.names])
        start = np.where(np.isin(training.names, list(PENALTIES)), least, 1 / training.scaled.shape[1])
        values = training.fitted(start, prior, least)
        antonymy = training.names.index("opposites")
        values[antonymy] = min(values[antonymy], MOST_ANTONYMY.get(preset, MOST_ANTONYMY["fused"]))
        scores = training.scores(values)
        rhos = {
            group: statistics.spearman(
                scores[training.groups == group], training.ratings[training.groups == group]
            )
            for group in copies
        }
        print(
            f"{sources_name(*sources):22} {preset:12}", *(f"{group} {rho:.3f}" for group, rho in rhos.items())
        )
        yield training.table(values)


def main(datasets: str, starter: str, corpus_network: str) -> None:
    items = [
        item._replace(group=group)
        for group, files in DEVELOPMENT.items()
        for name, path in files
        for item in read_rated(name, Path(datasets, path))
    ]
    measured = []
    for folder in (starter, corpus_network):
        with ndsm.open(folder) as net:
            measured.append(measure(net.graph, items, whole_text=True))
    tables = {}
    for corpus, encoder, senses in product((False, True), repeat=3):
        sources = corpus, encoder, senses
        presets = [
            name for name in PRESETS if (senses or name not in NEED_SENSES) and (encoder or name != "network")
        ]
        everything = measured[corpus or not encoder]
        tables[sources_name(*sources)] = {
            name: dict(zip(LENGTHS, fitted(everything, name, sources), strict=True)) for name in presets
        }
    write_toml(
        SHIPPED,
        tables,
        "The weights of the presets, for each set of sources. Written by scripts/fit_presets.py.",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
