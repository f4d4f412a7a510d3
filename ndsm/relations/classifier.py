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
from ndsm_loader.io.files import read_toml

LABELS = ("synonym", "antonym", "hypernym", "hyponym", "co-hyponym", "related", "unrelated")
CONVERSE = {"hypernym": "hyponym", "hyponym": "hypernym"}
SHIPPED = Path(__file__).parent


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
        rows = np.vstack(
            [
                np.transpose([found[name] for name in names]),
                np.transpose([found[swapped(name)] for name in names]),
            ]
        )
        model = LogisticRegression(C=0.1, max_iter=1000).fit(
            rows, [*labels, *(CONVERSE.get(label, label) for label in labels)]
        )
        weights = np.vstack([model.coef_.T, model.intercept_])
        weights = np.hstack([-weights, weights]) / 2 if weights.shape[1] == 1 else weights
        classes = model.classes_.tolist()
        order = sorted(classes, key=LABELS.index)
        mirrored = weights[[*(names.index(swapped(name)) for name in names), -1]][
            :, [classes.index(CONVERSE.get(c, c)) for c in classes]
        ]
        return cls(
            tuple(order),
            names,
            ((weights + mirrored) / 2)[:, [classes.index(label) for label in order]].round(3),
        )

    def terms(self, found: Mapping[str, np.ndarray]) -> np.ndarray:
        """The pairs' features, as a matrix in the order of the weights."""
        if lacking := [name for name in self.features if name not in found]:
            raise InputError(
                f"The relation model needs {lacking[0]}, which this network lacks. Does it need --encoder?"
            )
        return np.transpose([found[name] for name in self.features])

    def probabilities(self, found: Mapping[str, np.ndarray]) -> np.ndarray:
        logits = self.terms(found) @ self.weights[:-1] + self.weights[-1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def to_toml(self, comment: str) -> str:
        rows = zip((*self.features, "intercept"), self.weights.tolist(), strict=True)
        lines = (
            f"{f'{name!r}':44} = [{', '.join(f'{weight:6.3f}' for weight in row)}]\n" for name, row in rows
        )
        opening = f"# {comment}\n# Each row is a standardised feature's weight for each label.\n"
        return f"{opening}labels = {list(self.labels)}\n\n[weights]\n{''.join(lines)}"

    @classmethod
    def read(cls, path: Path) -> "Classifier":
        table = read_toml(path)
        try:
            labels, rows = tuple(table["labels"]), dict(table["weights"])
            intercept = rows.pop("intercept")
            weights = np.array([*rows.values(), intercept], float)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{path} is not a relation model, as `ndsm relate --train` writes them."
            ) from error
        if (
            weights.shape[1:] != (len(labels),)
            or not np.isfinite(weights).all()
            or not set(labels) <= set(LABELS)
        ):
            raise InputError(
                f"{path} must have a finite weight for each label, and only the labels {', '.join(LABELS)}."
            )
        return cls(labels, tuple(rows), weights)


_shipped = cache(Classifier.read)


def model_name(encoder: bool) -> str:
    return "with-encoder.toml" if encoder else "corpus-only.toml"


def choose_classifier(graph: Graph, path: str | PathLike | None = None) -> Classifier:
    """A model file, or the shipped model for the evidence that the network has."""
    return Classifier.read(Path(path)) if path else _shipped(SHIPPED / model_name("encoder" in graph.layers))
