"""Trains the relation classifier that networks with senses use, on CogALex's training pairs and WordNet's links.

    uv run scripts/train_sense_relations.py cogalex/train.tsv STARTER CORPUS_NETWORK --ship

Both networks have senses. It prints each relation's F1 under cross-validation within the training file.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ndsm
from ndsm.evaluation import statistics
from ndsm.evaluation.cogalex import CLASSES, cogalex_figures
from ndsm.evaluation.labelled import Labelled, read_labelled
from ndsm.relations.chains import Chain, leading_kind
from ndsm.relations.classifier import LABELS, SENSE_MODEL, SHIPPED, Classifier, Example
from ndsm.relations.pairs import WordPairs
from sense_pairs import labels_of, proposed_pairs

FOLDS = 3
OFFERED = [label for labels in CLASSES.values() for label in labels]
LOOSELY = {
    "synonym": ("synonym",),
    "antonym": ("antonym", "co-hyponym"),
    "hypernym": ("hypernym", "hyponym"),
    "unrelated": ("unrelated",),
}
"""What a CogALex pair may be, among all the labels. People gave "neutron" and "electron" as antonyms."""
CHOICE_WEIGHTS = {"synonym": 4.8, "antonym": 3.3, "hypernym": 3.8, "unrelated": 1.3}
LOOSE_WEIGHT, LINKED_WEIGHT, UNLINKED_WEIGHT = 0.05, 0.65, 0.2
"""The weights of a CogALex pair under LOOSELY, and of a WordNet pair that some link joins, or none."""
DOUBT = {"related": 0.15, "co-hyponym": 0.12, "unrelated": 0.02}
"""The odds that a speaker would give a WordNet pair another label."""


class Data(NamedTuple):
    found: dict[str, np.ndarray]
    examples: list[Example]


def _rows(found: dict[str, np.ndarray], rows: np.ndarray) -> dict[str, np.ndarray]:
    return {name: values[rows] for name, values in found.items()}


def cogalex_data(found: dict[str, np.ndarray], relations: np.ndarray) -> list[Data]:
    """People chose among four labels, so a pair mostly teaches which of those four is likeliest."""
    return [
        Data(found, [Example(CLASSES[own], OFFERED, CHOICE_WEIGHTS[own]) for own in relations]),
        Data(found, [Example(LOOSELY[own], weight=LOOSE_WEIGHT) for own in relations]),
    ]


def wordnet_data(
    found: dict[str, np.ndarray], origins: list[str], chains: list[dict[str, Chain]]
) -> list[Data]:
    """WordNet's label is not always a speaker's, so a pair is also learnt, slightly, as having some other."""
    labels = [
        labels_of(origin, own, {name: values[row] for name, values in found.items()})
        for row, (origin, own) in enumerate(zip(origins, chains, strict=True))
    ]
    weights = [
        LINKED_WEIGHT if origin == "link" or leading_kind(own) else UNLINKED_WEIGHT
        for origin, own in zip(origins, chains, strict=True)
    ]
    right = [Example(own, weight=weight) for own, weight in zip(labels, weights, strict=True)]
    others = [
        Example(set(LABELS) - own, weight=weight * min(DOUBT.get(label, 0.05) for label in own))
        for own, weight in zip(labels, weights, strict=True)
    ]
    return [Data(found, right), Data(found, others)]


def fit(parts: list[Data]) -> Classifier:
    found = {name: np.concatenate([part.found[name] for part in parts]) for name in parts[0].found}
    return Classifier.fit_partial(found, [example for part in parts for example in part.examples])


def measured(network: str, items: list[Labelled]) -> tuple[list[Data], dict[str, np.ndarray], np.ndarray]:
    """A network's WordNet pairs; and the features of CogALex's pairs there, with those that have them."""
    with ndsm.open(network) as net:
        proposed = proposed_pairs(net)
        own, given = (
            WordPairs.read(net.graph, [pair[0] for pair in pairs], [pair[1] for pair in pairs])
            for pairs in (proposed, items)
        )
        found = _rows(own.sense_features | own.verdict_features, own.in_senses)
        origins = np.array(list(proposed.values()))[own.in_senses].tolist()
        data = wordnet_data(found, origins, own.senses.chains)
        return data, given.sense_features | given.verdict_features, given.in_senses


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cogalex", type=Path)
    parser.add_argument("networks", nargs="+")
    parser.add_argument("--ship", action="store_true", help="Write the model that ndsm ships.")
    given = parser.parse_args()
    items = read_labelled(given.cogalex)
    relations = np.array([item.relation for item in items])
    networks = [measured(network, items) for network in given.networks]

    def trained(rows: np.ndarray) -> Classifier:
        parts = []
        for wordnet, found, usable in networks:
            parts += wordnet + cogalex_data(_rows(found, rows & usable), relations[rows & usable])
        return fit(parts)

    folds = [(test, trained(~test)) for test in statistics.folds(np.arange(len(items)), FOLDS)]
    for name, (_, found, usable) in zip(given.networks, networks, strict=True):
        held_out = np.sum([model.probabilities(found) * test[:, None] for test, model in folds], axis=0)
        figures = cogalex_figures(relations, dict(zip(folds[0][1].labels, held_out.T, strict=True)), usable)
        print(name, {figure.task: f"{figure.all:.3f}" for figure in figures})
    if given.ship:
        comment = (
            "Trained on CogALex-VI's training pairs and WordNet 3.1 by scripts/train_sense_relations.py."
        )
        trained(np.ones(len(items), bool)).save(SHIPPED / SENSE_MODEL, comment)


if __name__ == "__main__":
    main()
