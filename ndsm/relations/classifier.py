"""The relation classifier: multinomial logistic regression, kept as a readable TOML file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.files import read_toml, write_toml
from ndsm.core.messages import option
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import has_senses
from ndsm.relations.features import swapped

LABELS = (
    "synonym",
    "antonym",
    "hypernym",
    "hyponym",
    "co-hyponym",
    "meronym",
    "holonym",
    "related",
    "unrelated",
)
"""What the second word is to the first."""
CONVERSE = {"hypernym": "hyponym", "hyponym": "hypernym", "meronym": "holonym", "holonym": "meronym"}
SHIPPED, SENSE_MODEL = Path(__file__).parent, "with-senses.toml"
RIDGE = 5.0


def converse(label: str) -> str:
    """The label of the same pair reversed."""
    return CONVERSE.get(label, label)


class Example(NamedTuple):
    """A pair has one of `labels`, and whoever labelled it could choose only `among` these."""

    labels: Collection[str]
    among: Collection[str] = LABELS
    weight: float = 1.0


@dataclass(frozen=True)
class Classifier:
    """`weights` has a row for each of `features` and then the intercept's, and a column for each label."""

    labels: tuple[str, ...]
    features: tuple[str, ...]
    weights: np.ndarray

    @classmethod
    def fit(cls, features: Mapping[str, np.ndarray], labels: Sequence[str]) -> "Classifier":
        return cls.fit_partial(features, [Example((label,)) for label in labels])

    @classmethod
    def fit_partial(cls, features: Mapping[str, np.ndarray], examples: Sequence[Example]) -> "Classifier":
        """Maximise Σ weight × log P(one of an example's labels | one of those it was chosen among), less a ridge.

        Each pair is also learnt reversed, so that the answers for (x, y) and (y, x) always agree.
        """
        from scipy.optimize import minimize
        from scipy.special import log_softmax

        names, used = tuple(features), {label for example in examples for label in example.labels}
        labels = tuple(label for label in LABELS if {label, converse(label)} & used)
        twins = np.ix_(
            [*(names.index(swapped(name)) for name in names), -1],
            [labels.index(converse(label)) for label in labels],
        )
        rows = np.column_stack([*features.values(), np.ones(len(examples))]).astype(np.float32)
        right = np.array([[label in example.labels for label in labels] for example in examples])
        among = np.array([[label in example.among for label in labels] for example in examples])
        counts = np.array([example.weight for example in examples])
        ridge = np.append(np.full(len(names), RIDGE), 0)[:, None]

        def even(flat: np.ndarray) -> np.ndarray:
            weights = flat.reshape(-1, len(labels))
            return (weights + weights[twins]) / 2

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            weights = even(flat)
            logs = log_softmax(
                np.where(among, (rows @ weights.astype(np.float32)).astype(float), -np.inf), axis=1
            )
            shares = np.exp(logs) * right
            likelihood = np.maximum(shares.sum(axis=1), 1e-300)
            errors = (np.exp(logs) - shares / likelihood[:, None]) * counts[:, None]
            value = (ridge * weights**2).sum() / 2 - counts @ np.log(likelihood)
            return value, even(rows.T @ errors.astype(np.float32) + ridge * weights).ravel()

        start = np.zeros(rows.shape[1] * len(labels))
        best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6, "maxiter": 1000})
        return cls(labels, names, even(best.x).round(3))

    def terms(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        """The pairs' features, as a matrix in the order of the weights."""
        if lacking := [name for name in self.features if name not in features]:
            raise InputError(
                f"This network lacks the model's feature {lacking[0]}. Use a network that was built as the model's "
                f"own was, with the same of {option('corpus')}, {option('encoder')} and {option('senses', True)}."
            )
        return np.transpose([features[name] for name in self.features])

    def probabilities(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        logits = self.terms(features) @ self.weights[:-1] + self.weights[-1]
        exponentials = np.exp(logits - logits.max(axis=1, keepdims=True))
        return exponentials / exponentials.sum(axis=1, keepdims=True)

    def by_label(self, features: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Each label's probability for each pair."""
        return dict(zip(self.labels, self.probabilities(features).T, strict=True))

    def save(self, path: Path, comment: str) -> None:
        rows = dict(zip((*self.features, "intercept"), self.weights.tolist(), strict=True))
        comment += "\nEach list is a feature's weight for each label."
        write_toml(path, {"labels": self.labels, "weights": rows}, comment)

    @classmethod
    def read(cls, path: Path) -> "Classifier":
        table = read_toml(path)
        try:
            labels, rows = tuple(table["labels"]), dict(table["weights"])
            intercept = rows.pop("intercept")
            weights = np.array([*rows.values(), intercept], float)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a relation model: it needs `labels` and `weights`.") from error
        if not set(labels) <= set(LABELS):
            raise InputError(f"{path} may have only the labels {', '.join(LABELS)}.")
        if weights.shape[1:] != (len(labels),) or not np.isfinite(weights).all():
            raise InputError(f"{path} must have a finite weight for each label.")
        return cls(labels, tuple(rows), weights)


def predict_held_out(
    features: Mapping[str, np.ndarray], labels: np.ndarray, train: np.ndarray, test: np.ndarray
) -> np.ndarray:
    """The likeliest label of each `test` pair, by a classifier fitted to the `train` pairs."""
    model = Classifier.fit({name: values[train] for name, values in features.items()}, labels[train].tolist())
    return np.array(model.labels)[model.probabilities(features)[test].argmax(axis=1)]


_shipped = cache(Classifier.read)


def corpus_model(encoder: bool) -> str:
    return "with-encoder.toml" if encoder else "corpus-only.toml"


def corpus_classifier(graph: Graph) -> Classifier:
    """The shipped model that knows only a corpus."""
    return _shipped(SHIPPED / corpus_model("encoder" in graph.layers))


def _shipped_name(graph: Graph) -> str:
    return SENSE_MODEL if has_senses(graph) else corpus_model("encoder" in graph.layers)


def classifier_name(graph: Graph, path: str | PathLike | None) -> str:
    """What a result calls the classifier that `choose_classifier` gives."""
    return str(path) if path else f"the shipped {_shipped_name(graph)}"


def choose_classifier(graph: Graph, path: str | PathLike | None = None) -> Classifier:
    """A model file, or the shipped model for the evidence that the network has."""
    return Classifier.read(Path(path)) if path else _shipped(SHIPPED / _shipped_name(graph))
