"""The relation classifier: multinomial logistic regression, kept as a readable TOML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.relations.features import swapped
from ndsm_loader.errors import InputError, need_extra
from ndsm_loader.io.files import read_toml, write_toml
from ndsm_loader.messages import option

LABELS = ("synonym", "antonym", "hypernym", "hyponym", "co-hyponym", "related", "unrelated")
CONVERSE = {"hypernym": "hyponym", "hyponym": "hypernym"}
SHIPPED = Path(__file__).parent


def converse(label: str) -> str:
    """The label of the same pair reversed."""
    return CONVERSE.get(label, label)


@dataclass(frozen=True)
class Classifier:
    """`weights` has a row for each of `features` and then the intercept's, and a column for each label."""

    labels: tuple[str, ...]
    features: tuple[str, ...]
    weights: np.ndarray

    @classmethod
    def fit(cls, found: Mapping[str, np.ndarray], labels: Sequence[str]) -> "Classifier":
        """Each pair is also learnt reversed, so that the answers for (x, y) and (y, x) always agree."""
        need_extra("classify", "sklearn")
        from sklearn.linear_model import LogisticRegression

        names = tuple(found)
        twins = [names.index(swapped(name)) for name in names]
        rows = np.transpose([found[name] for name in names])
        model = LogisticRegression(C=0.1, max_iter=1000)
        model.fit(np.vstack([rows, rows[:, twins]]), [*labels, *map(converse, labels)])
        weights = np.vstack([model.coef_.T, model.intercept_])
        weights = np.hstack([-weights, weights]) / 2 if weights.shape[1] == 1 else weights
        columns = dict(zip(model.classes_.tolist(), weights.T, strict=True))
        order = tuple(sorted(columns, key=LABELS.index))
        even = [(columns[label] + columns[converse(label)][[*twins, -1]]) / 2 for label in order]
        return cls(order, names, np.transpose(even).round(3))

    def terms(self, found: Mapping[str, np.ndarray]) -> np.ndarray:
        """The pairs' features, as a matrix in the order of the weights."""
        if lacking := [name for name in self.features if name not in found]:
            raise InputError(
                f"This network lacks the model's {lacking[0]}. Does it need {option('encoder')}?"
            )
        return np.transpose([found[name] for name in self.features])

    def probabilities(self, found: Mapping[str, np.ndarray]) -> np.ndarray:
        logits = self.terms(found) @ self.weights[:-1] + self.weights[-1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def by_label(self, found: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Each label's probability for each pair."""
        return dict(zip(self.labels, self.probabilities(found).T, strict=True))

    def save(self, path: Path, comment: str) -> None:
        rows = dict(zip((*self.features, "intercept"), self.weights.tolist(), strict=True))
        comment += "\nEach list is a standardised feature's weight for each label."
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
    found: Mapping[str, np.ndarray], labels: np.ndarray, train: np.ndarray, test: np.ndarray
) -> np.ndarray:
    """The likeliest label of each `test` pair, by a classifier fitted to the `train` pairs."""
    model = Classifier.fit({name: values[train] for name, values in found.items()}, labels[train].tolist())
    return np.array(model.labels)[model.probabilities(found)[test].argmax(axis=1)]


_shipped = cache(Classifier.read)


def model_name(encoder: bool) -> str:
    return "with-encoder.toml" if encoder else "corpus-only.toml"


def classifier_name(graph: Graph, path: str | PathLike | None) -> str:
    """What a result calls the classifier that `choose_classifier` gives."""
    return str(path) if path else f"the shipped {model_name('encoder' in graph.layers)}"


def choose_classifier(graph: Graph, path: str | PathLike | None = None) -> Classifier:
    """A model file, or the shipped model for the evidence that the network has."""
    return Classifier.read(Path(path)) if path else _shipped(SHIPPED / model_name("encoder" in graph.layers))
