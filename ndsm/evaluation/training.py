"""Fits the relation classifier to a user's own labelled pairs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.columns import TEXTS, ColumnNames, Role
from ndsm.core.io.tables import Table, plain_name
from ndsm.core.progress import stage
from ndsm.evaluation import statistics
from ndsm.evaluation.files import within_limit
from ndsm.evaluation.fitting import FOLDS
from ndsm.evaluation.labelled import Labelled
from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.relations.classifier import LABELS, Classifier, predict_held_out
from ndsm.relations.pairs import WordPairs
from ndsm.results.report import Report

RELATIONS = Role("relations", ("relation", "label"))


@dataclass(frozen=True, repr=False)
class Trained(Report):
    """A relation classifier from `train_relations`: a row for each label, with its cross-validated recall.

    Examples
    --------
    >>> animals = ["dog", "cat", "horse", "cow", "goat"]
    >>> labelled = [(a, b, label) for a in animals for b, label in (("animal", "hypernym"), ("saw", "unrelated"))]
    >>> [row["label"] for row in wiki.train_relations(labelled)]
    ['hypernym', 'unrelated']
    """

    classifier: Classifier = field(kw_only=True)

    def save(self, path: str | Path, replace: bool = False) -> None:
        """Write the file that `relate` takes as its `model`."""
        self.classifier.save(sheets.free(Path(path), replace), "A relation model, fitted by ndsm.")


def read_labels(table: Table, columns: ColumnNames = None) -> list[Labelled]:
    """Each row's two words and its label. The labels are the column `relation` or `label`, or else the last."""
    last = None if table.headed(RELATIONS) else table.header[-1]
    [index], (first, second) = table.columns_for(RELATIONS.at(last), TEXTS.at(columns))
    labels = {plain_name(label): label for label in LABELS}
    rows = []
    for row in table.rows:
        if plain_name(row.cells[index]) not in labels:
            raise InputError(f"{table.where(row)}: {row.cells[index]!r} is not one of {', '.join(LABELS)}.")
        rows.append(Labelled(row.cells[first], row.cells[second], labels[plain_name(row.cells[index])]))
    return rows


def train(graph: Graph, labelled: Sequence[Labelled]) -> Trained:
    labelled = within_limit(graph.lexicon, labelled)
    pairs = WordPairs.read(graph, [row.first for row in labelled], [row.second for row in labelled])
    given = Counter(row.relation for row in labelled)
    labels = np.array([row.relation for row in labelled], str)[pairs.usable()]
    if len(given) < 2 or min((labels == label).sum() for label in given) < FOLDS:
        known = ", ".join(f"{(labels == label).sum()} {label}" for label in given) or "none"
        raise InputError(
            f"Training needs two labels, each with {FOLDS} pairs of the network's words. There are: {known}."
        )
    with stage("Training"):
        features = {name: values[pairs.usable()] for name, values in pairs.features().items()}
        right = np.zeros(len(labels), bool)
        strata = np.argsort(np.argsort(labels, kind="stable")) % FOLDS  # Each label is dealt evenly.
        for test in statistics.folds(strata, FOLDS):
            right[test] = predict_held_out(features, labels, ~test, test) == labels[test]
        classifier = Classifier.fit(features, labels.tolist())
    rows = [
        (label, count, int((labels == label).sum()), float(right[labels == label].mean()))
        for label, count in given.items()
    ]
    facts = {"Method": f"Recall on each label's covered pairs, under {FOLDS}-fold cross-validation."}
    return Trained(("label", "pairs", "covered", "recall"), rows, facts, classifier=classifier)
