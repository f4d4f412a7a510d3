"""Writes the presets' weights, from development sets only.

    uv run scripts/fit_presets.py DATASETS STARTER CORPUS_NETWORK

STARTER is built with --encoder --senses, and CORPUS_NETWORK from a large corpus with the same. Each preset has one
table of weights, so it is fitted on all the kinds of network that it serves at once. The two CSV files
beside this script are model-written and model-labelled, and share no pair with a test set. They fill gaps:
SimVerb has only verbs, and BiRD has none.

It then cross-validates `fused` on the sets of paraphrases, in two halves that differ in no pair of words alike.
"""

import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import ndsm
from ndsm.core.io.files import write_toml
from ndsm.evaluation.fitting import Training, training_data
from ndsm.evaluation.questions import QUESTIONS, Question
from ndsm.evaluation.rated import Item, read_rated
from ndsm.evaluation.similarity import evaluate_questions, evaluate_rated
from ndsm.similarity.fused.features import WHOLE_TEXT, features_of
from ndsm.similarity.fused.pairs import LENGTHS
from ndsm.similarity.fused.penalties import PENALTIES
from ndsm.similarity.fused.weights import NEED_SENSES, SHIPPED, WITHOUT_SENSES, usable_weights

DEVELOPMENT: dict[str, list[tuple[str, str | Path]]] = {
    "men": [("men", "men/MEN_dataset_lemma_form.dev")],
    "simverb": [("simverb", "simverb/SimVerb-500-dev.txt")],
    "words": [("pairs", Path(__file__).with_name("word-ratings.csv").absolute())],
    "bird": [("bird", "bird/dev.tsv")],
    "phrases": [("pairs", Path(__file__).with_name("phrase-ratings.csv").absolute())],
    "sick": [("sick", "sick/SICK_train.txt"), ("sick", "sick/SICK_trial.txt")],
    "sts": [("sts", "sts/sts-train.csv")],
    "paws": [("paws", "paws/dev.csv")],
    "sugarcrepe": [("sugarcrepe", "sugarcrepe/dev.csv")],
    "semantoneg": [("semantoneg", "semantoneg/dev.csv")],
}
PARAPHRASES = {"paws": 2, "sugarcrepe": 1, "semantoneg": 1}
"""Here a paraphrase is rated 1, and any other pair 0."""
SENTENCES = {"sts": 4, "sick": 1, **PARAPHRASES}
ALL_ROUND = ({"men": 2, "simverb": 1, "words": 2}, {"bird": 1, "phrases": 3}, SENTENCES)
RELATEDNESS = ({"men": 1}, {"bird": 1}, {"sick": 1})
SIMILARITY = ({"simverb": 8, "words": 24, "men": 1}, {"phrases": 1}, SENTENCES)
"""For each kind of length: the sets to fit on, and how many times each of their pairs counts."""
PRIORS = (30, 500, 30)
"""The pull towards equal weights, in pairs."""
MIN_SHARES = {"negation": 0.85, "opposites": 0.5, "numbers": 0.5, "roles": 0.45}
"""The sets for words and phrases hardly show these differences, so each has at least this share."""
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
    """A neighbourhood is slow to fetch, and adds little but to phrases. So is the association layer, but to words.

    Two lone words of one kind are no less related for that. Two with no link may be close, except in `similarity`.
    """
    if name in PENALTIES:
        of_words = (
            *MIN_SHARES,
            *["same-kind"] * (table != "relatedness"),
            *["replaced"] * (table == "similarity"),
        )
        return length != "words" or name in of_words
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


def fitted(
    networks: list[dict[int, Training]], table: str, held_out: str | None = None
) -> Iterator[dict[str, float]]:
    """A table's weights for each length of text. One half of the paraphrases may be `held_out`."""
    sets = {"similarity": SIMILARITY, "relatedness": RELATEDNESS}.get(table, ALL_ROUND)
    kinds = NO_SENSES if table == WITHOUT_SENSES else WITH_SENSES
    for index, (length, copies, prior) in enumerate(zip(LENGTHS, sets, PRIORS, strict=True)):
        names = [name for name in networks[1][index].names if is_weighed(name, table, length)]
        parts = []
        for turn, (network, lacking) in enumerate(kinds):
            measured = networks[network][index]
            sets_of_rows, _, halves = np.char.partition(measured.groups, " ").T
            counts = [copies.get(name, 0) for name in sets_of_rows] * (halves != held_out)
            rows = np.repeat(np.arange(len(counts)), counts)
            if length == "sentences":  # They are so many that the kinds of network take turns.
                rows = rows[turn :: len(kinds)]
            measured = replace(measured, groups=sets_of_rows)
            parts.append(as_measured_without(measured.rows(rows), names, lacking, f" {network}{lacking}"))
        training = Training.stacked(parts)
        least = np.array([MIN_SHARES.get(name, 0) for name in names]) * (
            table != "relatedness" and length != "sentences"
        )
        start = np.where(np.isin(names, list(PENALTIES)), least, 1 / training.scaled.shape[1])
        values = training.fitted(start, prior * len(kinds), least)
        antonymy = names.index("opposites")
        if length == "words":
            values[antonymy] = min(values[antonymy], MAX_ANTONYMY.get(table, MAX_ANTONYMY["fused"]))
        features = zip(names, values.round(4).tolist(), strict=True)
        yield {
            name: max(weight, MIN_FEATURE_WEIGHT) for name, weight in features if name not in PENALTIES
        } | {name: share for name, share in training.table(values).items() if name in PENALTIES}


def read_set(datasets: str, group: str) -> list[Item | Question]:
    return [
        entry
        for name, path in DEVELOPMENT[group]
        for entry in (
            QUESTIONS[name][1](Path(datasets, path))
            if name in QUESTIONS
            else read_rated(name, Path(datasets, path))
        )
    ]


def pairs_of(entry: Item | Question) -> list[Item]:
    return entry.items if isinstance(entry, Question) else [entry]


def half_of(entry: Item | Question) -> str:
    """Entries whose texts differ in the same words are in the same half. If they differ in none, it goes by text."""
    item = next((item for item in pairs_of(entry) if not item.rating), pairs_of(entry)[0])
    first, second = (set(re.findall(r"\w{3,}", text.lower())) - {"not"} for text in item[1:3])
    return "AB"[zlib.crc32(" ".join(sorted(first ^ second or first)).encode()) % 2]


def cross_validate(net: ndsm.Network, networks: list[dict[int, Training]], sets: dict[str, list]) -> None:
    for half in "AB":
        usable, tables = {*features_of(net.graph), *PENALTIES}, fitted(networks, "fused", half)
        weights = {
            length: usable_weights(table, usable) for length, table in zip(LENGTHS, tables, strict=True)
        }
        models = [ndsm.Fitted(weights).bind(net.graph)]
        for name in PARAPHRASES:
            held = [entry for entry in sets[name] if half_of(entry) == half]
            result = (
                evaluate_questions(models, held, {})
                if name in QUESTIONS
                else evaluate_rated(models, held, {}, True)
            )
            for group, count, _, figure, *_ in result.rows:
                print(f"{name}, {group}, half {half}: {figure:.3f} of {count}")


def main(datasets: str, starter: str, corpus_network: str) -> None:
    sets = {group: read_set(datasets, group) for group in DEVELOPMENT}
    items = [
        item._replace(group=f"{group} {half_of(entry)}" if group in PARAPHRASES else group)
        for group, entries in sets.items()
        for entry in entries
        for item in pairs_of(entry)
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
    with ndsm.open(starter) as net:
        cross_validate(net, networks, sets)


if __name__ == "__main__":
    main(*sys.argv[1:])
