"""Fits the relation classifier to a user's own labelled pairs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.relations.classifier import LABELS, Classifier
from ndsm.relations.relating import WordPairs
from ndsm.results.report import Report
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import write_whole
from ndsm_loader.io.tables import Table, plain_name
from ndsm_loader.progress import stage

FOLDS = 5


@dataclass(frozen=True, repr=False)
class Trained(Report):
    """A row for each label, with the share of its pairs that cross-validation got right."""

    classifier: Classifier = field(kw_only=True)

    def save(self, path: str | Path, replace: bool = False) -> None:
        write_whole(
            sheets.free(Path(path), replace),
            self.classifier.to_toml("A relation model, from `ndsm relate --train`."),
        )


def read_labels(table: Table, columns: str | Sequence[str] | None = None) -> list[tuple[str, str, str]]:
    """Each row's two words and its label. The labels are the column `relation` or `label`, or else the last."""
    named = table.find("relation", "label")
    place = len(table.header) - 1 if named is None else named
    first, second = (
        (0, 1) if len(table.header) == 3 and place == 2 and not columns else table.text_columns(columns)
    )
    labels, rows = {plain_name(label): label for label in LABELS}, []
    for row in table.rows:
        if plain_name(row.cells[place]) not in labels:
            raise InputError(
                f"{table.name}, line {row.line}: {row.cells[place]!r} is not one of {', '.join(LABELS)}."
            )
        rows.append((row.cells[first], row.cells[second], labels[plain_name(row.cells[place])]))
    return rows


def train(graph: Graph, labelled: Sequence[tuple[str, str, str]]) -> Trained:
    pairs, given = (
        WordPairs.read(graph, [row[0] for row in labelled], [row[1] for row in labelled]),
        Counter(row[2] for row in labelled),
    )
    labels = np.array([row[2] for row in labelled], str)[pairs.usable]
    if len(given) < 2 or min((labels == label).sum() for label in given) < FOLDS:
        known = ", ".join(f"{(labels == label).sum()} {label}" for label in given) or "none"
        raise InputError(
            f"Training needs two labels, each with {FOLDS} pairs of the network's words. There are: {known}."
        )
    with stage("Training"):
        found, folds, right = (
            pairs.features(),
            np.argsort(np.argsort(labels, kind="stable")) % FOLDS,
            np.zeros(len(labels), bool),
        )
        for out in (folds == fold for fold in range(FOLDS)):
            model = Classifier.fit(
                {name: values[~out] for name, values in found.items()}, labels[~out].tolist()
            )
            right[out] = np.array(model.labels)[model.probabilities(found)[out].argmax(axis=1)] == labels[out]
        classifier = Classifier.fit(found, labels.tolist())
    rows = [
        (label, count, int((labels == label).sum()), float(right[labels == label].mean()))
        for label, count in given.items()
    ]
    facts = {
        "Method": f"The share of each label's covered pairs that {FOLDS}-fold cross-validation gets right."
    }
    return Trained(("label", "pairs", "covered", "recall"), rows, facts, classifier=classifier)
