"""Writes the presets' weights, from development sets only.

    uv run scripts/fit_presets.py DATASETS STARTER CORPUS_NETWORK

STARTER is built with --encoder --senses, and CORPUS_NETWORK from a large corpus with the same. Each preset has one
table of weights, so it is fitted on all the kinds of network that it serves at once. The two CSV files
beside this script are model-written and model-labelled, and share no pair with a test set. They fill gaps:
SimVerb has only verbs, and BiRD has none.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import ndsm
from ndsm.core.io.files import write_toml
from ndsm.evaluation import statistics
from ndsm.evaluation.fitting import Training, training_data
from ndsm.evaluation.rated import read_rated
from ndsm.similarity.fused.features import WHOLE_TEXT
from ndsm.similarity.fused.pairs import LENGTHS
from ndsm.similarity.fused.penalties import PENALTIES
from ndsm.similarity.fused.weights import NEED_SENSES, SHIPPED, WITHOUT_SENSES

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
MIN_SHARES = {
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
MIN_FEATURE_WEIGHT = 0.001
"""Every feature keeps some weight, as a network may offer no other."""
MAX_ANTONYMY = {"fused": 0.7, "similarity": 0.95}
"""SimVerb rates antonyms as low as unrelated words. An all-round model keeps them above those."""


WITH_SENSES = [
    (0, ()),
    (0, (WHOLE_TEXT,)),
    (1, ()),
    (1, (WHOLE_TEXT,)),
    (1, ("encoder",)),
]
NO_SENSES = [(0, ("senses",)), (1, ("senses",)), (1, ("senses", WHOLE_TEXT)), (1, ("senses", "encoder"))]
"""Each kind of network that a table serves: the starter (0) or the corpus network (1), less some features."""


def is_weighed(name: str, table: str, length: str) -> bool:
    """A neighbourhood is slow to fetch, and adds little but to phrases. So is the association layer, but to words."""
    if name in PENALTIES:
        return name != "other-kind" or table == "similarity"
    if name.startswith("association") and table != WITHOUT_SENSES:
        return name == "association.alignment" and length == "words"
    if name.startswith("senses"):
        return table != WITHOUT_SENSES
    return length == "phrases" or not name.endswith("neighbourhood")


def as_measured_without(
    training: Training, names: list[str], lacking: tuple[str, ...], label: str
) -> Training:
    """Training data with a column for each of `names`. A feature that the network lacks has no answer."""
    columns = dict(zip(training.names, np.hstack([training.scaled, training.strengths]).T, strict=True))
    count = len(training.ratings)
    features = [
        columns[name] if name in columns and not name.startswith(lacking) else np.full(count, np.nan)
        for name in names
        if name not in PENALTIES
    ]
    penalties = [columns.get(name, np.zeros(count)) for name in names if name in PENALTIES]
    groups = np.char.add(training.groups, label)
    return Training(names, np.transpose(features), np.transpose(penalties), training.ratings, groups)


def fitted(networks: list[dict[int, Training]], table: str) -> Iterator[dict[str, float]]:
    """A table's weights for each length of text."""
    sets = {"similarity": SIMILARITY, "relatedness": RELATEDNESS}.get(table, ALL_ROUND)
    kinds = NO_SENSES if table == WITHOUT_SENSES else WITH_SENSES
    for index, (length, copies, prior) in enumerate(zip(LENGTHS, sets, PRIORS, strict=True)):
        names = [name for name in networks[1][index].names if is_weighed(name, table, length)]
        parts = []
        for network, lacking in kinds:
            measured = networks[network][index]
            rows = np.repeat(
                np.arange(len(measured.groups)), [copies.get(group, 0) for group in measured.groups]
            )
            parts.append(as_measured_without(measured.rows(rows), names, lacking, f" {network}{lacking}"))
        training = Training.stacked(parts)
        floor = (
            RELATEDNESS_FLOOR if table == "relatedness" else SENTENCE_FLOOR if length == "sentences" else 1
        )
        least = floor * np.array([MIN_SHARES.get(name, 0) for name in names])
        start = np.where(np.isin(names, list(PENALTIES)), least, 1 / training.scaled.shape[1])
        values = training.fitted(start, prior * len(kinds), least)
        antonymy = names.index("opposites")
        values[antonymy] = min(values[antonymy], MAX_ANTONYMY.get(table, MAX_ANTONYMY["fused"]))
        scores = training.scores(values)
        for group in dict.fromkeys(training.groups):
            rows = training.groups == group
            print(f"{table:15}{group:50}{statistics.spearman(scores[rows], training.ratings[rows]):.3f}")
        features = zip(names, values.round(4).tolist(), strict=True)
        yield {
            name: max(weight, MIN_FEATURE_WEIGHT) for name, weight in features if name not in PENALTIES
        } | {name: share for name, share in training.table(values).items() if name in PENALTIES}


def main(datasets: str, starter: str, corpus_network: str) -> None:
    items = [
        item._replace(group=group)
        for group, files in DEVELOPMENT.items()
        for name, path in files
        for item in read_rated(name, Path(datasets, path))
    ]
    networks = []
    for folder in (starter, corpus_network):
        with ndsm.open(folder) as net:
            networks.append(training_data(net.graph, items, whole_text=True))
    tables = {
        table: dict(zip(LENGTHS, fitted(networks, table), strict=True))
        for table in ("fused", *NEED_SENSES, WITHOUT_SENSES)
    }
    write_toml(SHIPPED, tables, "The weights of the presets. Written by scripts/fit_presets.py.")


if __name__ == "__main__":
    main(*sys.argv[1:])
