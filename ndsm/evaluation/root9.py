"""ROOT9 (Santus et al. 2016): hypernym, co-hyponym or random, from nine features; and its harder tests."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import QuantileTransformer
from sklearn.svm import LinearSVC

from ndsm.evaluation.figures import Figure, guesses
from ndsm.lexical.contexts import contexts_of
from ndsm.relations.classifier import Classifier
from ndsm.relations.relating import WordPairs
from ndsm_loader.progress import stage

FOLDS, LEAST_PAIRS, DISJOINT_SPLITS = 10, 60, 5
CLASSES = {
    "hypernym": ("hypernym", "synonym"),
    "co-hyponym": ("co-hyponym", "antonym"),
    "unrelated": ("unrelated", "hyponym"),
}
"""The classifier's labels that count towards each of ROOT9's. Its "hypernyms" include many near synonyms."""
METHOD = (
    "Weighted by class. For the classifier as given, synonym counts as hypernym, antonym as co-hyponym and hyponym "
    "as random. That mapping was chosen by looking at this set, so its figure is not a held-out one."
)
Split = tuple[np.ndarray, np.ndarray]


def _forest() -> Any:
    return RandomForestClassifier(100, n_jobs=-1, random_state=0)


def _linear(model: Callable[[], Any]) -> Callable[[], Any]:
    return lambda: make_pipeline(QuantileTransformer(n_quantiles=20, random_state=0), model())


LEARNERS = {
    "random forest": _forest,
    "linear SVM": _linear(LinearSVC),
    "logistic": _linear(LogisticRegression),
}


def _folds(groups: np.ndarray) -> list[Split]:
    """A pair and its switched twin stay in one fold."""
    folds = np.random.default_rng(0).permutation(groups.max() + 1)[groups] % FOLDS
    return [(folds != fold, folds == fold) for fold in range(FOLDS)]


def _disjoint(x: np.ndarray, y: np.ndarray) -> list[Split]:
    """Halves of the vocabulary, each tested on after training on the other. A pair across them is not used."""
    sides = np.random.default_rng(0).random((DISJOINT_SPLITS, max(x.max(), y.max()) + 1)) < 0.5
    halves = [(side[x] & side[y], ~side[x] & ~side[y]) for side in sides]
    return [*halves, *(half[::-1] for half in halves)]


def _f1(
    predict: Callable[[np.ndarray, np.ndarray], np.ndarray], labels: np.ndarray, splits: list[Split]
) -> float:
    usable = [(train, test) for train, test in splits if len(set(labels[train])) > 1 and test.any()]
    if not usable:
        return np.nan
    truth, guessed = zip(*((labels[test], predict(train, test)) for train, test in usable), strict=True)
    return float(f1_score(np.concatenate(truth), np.concatenate(guessed), average="weighted"))


def _learning(
    learner: Callable[[], Any], rows: np.ndarray, labels: np.ndarray
) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    return lambda train, test: learner().fit(rows[train], labels[train]).predict(rows[test])


def root9_figures(
    pairs: WordPairs,
    relations: np.ndarray,
    measures: dict[str, np.ndarray],
    probabilities: dict[str, np.ndarray],
) -> Iterator[Figure]:
    usable, contexts = pairs.usable, contexts_of(pairs.graph)
    x, y, labels = pairs.x[usable], pairs.y[usable], relations[usable]
    sizes = (len(usable), len(labels))
    if len(labels) < LEAST_PAIRS:
        return
    guessed = guesses(probabilities, CLASSES, usable)
    overall, covered = (
        float(f1_score(relations[part], guessed[part], average="weighted")) for part in (slice(None), usable)
    )
    yield Figure("F1, as given", "classifier", "F1", *sizes, overall, covered)
    nine, hyper, twins = (
        np.nan_to_num(contexts.root9(x, y)),
        labels == "hypernym",
        np.unique(np.minimum(x, y).astype(np.int64) << 32 | np.maximum(x, y), return_inverse=True)[1],
    )
    baselines = {name: measures[name][usable, None] for name in ("cosine", "cooccurrence")} | {
        "frequency": nine[:, [0, 4]]
    }
    with stage("Training ROOT9"):
        tests = [
            ("F1, 10-fold", f"ROOT9, {name}", _learning(learner, nine, labels), labels, _folds(twins))
            for name, learner in LEARNERS.items()
        ]
        tests += [
            ("F1, 10-fold", name, _learning(_forest, rows, labels), labels, _folds(twins))
            for name, rows in baselines.items()
        ]
        # A hypernym pair reversed, and with another pair's hypernym, is no hypernym pair.
        wrong = (
            np.concatenate([y[hyper], x[hyper]]),
            np.concatenate([x[hyper], np.random.default_rng(0).permutation(y[hyper])]),
        )
        more, all_labels = (
            np.vstack([nine, np.nan_to_num(contexts.root9(*wrong))]),
            np.append(labels, ["unrelated"] * len(wrong[0])),
        )
        tests.append(
            (
                "F1, 10-fold, switched pairs added",
                "ROOT9, random forest",
                _learning(_forest, more, all_labels),
                all_labels,
                _folds(np.concatenate([twins, twins[hyper], twins[hyper]])),
            )
        )
        found = pairs.features()

        def retrained(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            model = Classifier.fit(
                {name: values[train] for name, values in found.items()}, labels[train].tolist()
            )
            guessed = np.array(model.labels)[model.probabilities(found)[test].argmax(axis=1)]
            return np.where(guessed == "hyponym", "unrelated", guessed)

        tests.append(
            (
                "F1, no word shared",
                "ROOT9, random forest",
                _learning(_forest, nine, labels),
                labels,
                _disjoint(x, y),
            )
        )
        tests.append(
            ("F1, no word shared", "classifier, trained on the set", retrained, labels, _disjoint(x, y))
        )
        for task, name, predict, truth, splits in tests:
            yield Figure(
                task,
                name,
                "F1",
                len(usable) + len(truth) - len(labels),
                len(truth),
                None,
                _f1(predict, truth, splits),
                None,
            )
