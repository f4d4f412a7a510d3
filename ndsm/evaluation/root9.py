"""ROOT9 (Santus et al. 2016): hypernym, co-hyponym or random, from nine features; and its harder tests."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import QuantileTransformer
from sklearn.svm import LinearSVC

from ndsm.core.progress import stage
from ndsm.evaluation import statistics
from ndsm.evaluation.cogalex import Figure, f1_figures
from ndsm.relations.classifier import predict_held_out
from ndsm.relations.pairs import WordPairs
from ndsm.relations.santus import contexts_of

MIN_PAIRS = 60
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
FOREST = RandomForestClassifier(100, n_jobs=-1, random_state=0)
QUANTILES = QuantileTransformer(n_quantiles=20, random_state=0)
LEARNERS = {
    "random forest": FOREST,
    "linear SVM": make_pipeline(QUANTILES, LinearSVC()),
    "logistic": make_pipeline(QUANTILES, LogisticRegression()),
}
Split = tuple[np.ndarray, np.ndarray]
Predictor = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""It takes all the labels and the two masks of a split, and predicts the test pairs' labels."""


def _folds(groups: np.ndarray) -> list[Split]:
    return [(~test, test) for test in statistics.folds(groups)]


def _disjoint(x: np.ndarray, y: np.ndarray) -> list[Split]:
    """Halves of the vocabulary, each tested on after training on the other. A pair across them is not used."""
    sides = np.random.default_rng(0).random((statistics.FOLDS // 2, max(x.max(), y.max()) + 1)) < 0.5
    halves = [(side[x] & side[y], ~side[x] & ~side[y]) for side in sides]
    return [*halves, *(half[::-1] for half in halves)]


def _f1(predict: Predictor, labels: np.ndarray, splits: list[Split]) -> float:
    usable = [(train, test) for train, test in splits if len(set(labels[train])) > 1 and test.any()]
    if not usable:
        return np.nan
    truth, guessed = zip(
        *((labels[test], predict(labels, train, test)) for train, test in usable), strict=True
    )
    return float(f1_score(np.concatenate(truth), np.concatenate(guessed), average="weighted"))


def _learning(learner: Any, rows: np.ndarray) -> Predictor:
    return lambda labels, train, test: clone(learner).fit(rows[train], labels[train]).predict(rows[test])


def _retrained(
    features: dict[str, np.ndarray], labels: np.ndarray, train: np.ndarray, test: np.ndarray
) -> np.ndarray:
    guessed = predict_held_out(features, labels, train, test)
    return np.where(guessed == "hyponym", "unrelated", guessed)


def root9_figures(
    pairs: WordPairs,
    relations: np.ndarray,
    measures: dict[str, np.ndarray],
    probabilities: dict[str, np.ndarray],
) -> Iterator[Figure]:
    """The classifier as given; ROOT9 and its baselines, cross-validated; and the two harder tests."""
    answered = ~np.isnan(next(iter(probabilities.values())))
    if answered.sum() >= MIN_PAIRS:
        yield from f1_figures(
            {"F1, as given": sorted(set(relations))}, CLASSES, relations, probabilities, answered
        )
    if pairs.in_corpus.sum() >= MIN_PAIRS:
        yield from _trained_figures(pairs, relations, measures)


def _trained_figures(
    pairs: WordPairs, relations: np.ndarray, measures: dict[str, np.ndarray]
) -> Iterator[Figure]:
    """The figures of the learners, which are trained on the set and see only the corpus."""
    usable, contexts = pairs.in_corpus, contexts_of(pairs.graph)
    x, y, labels = pairs.x[usable], pairs.y[usable], relations[usable]

    def figure(task: str, name: str, predict: Predictor, truth: np.ndarray, splits: list[Split]) -> Figure:
        items = len(usable) + len(truth) - len(labels)
        return Figure(f"F1, {task}", name, "F1", items, len(truth), None, _f1(predict, truth, splits))

    nine = np.nan_to_num(contexts.root9(x, y))
    # A pair and its switched twin stay in one fold.
    _, twins = np.unique(np.sort([x, y], axis=0), axis=1, return_inverse=True)
    baselines = {name: measures[name][usable, None] for name in ("cosine", "cooccurrence")}
    baselines["frequency"] = contexts.counts[np.transpose([x, y])]
    with stage("Training ROOT9"):
        for name, learner in LEARNERS.items():
            yield figure("10-fold", f"ROOT9, {name}", _learning(learner, nine), labels, _folds(twins))
        for name, rows in baselines.items():
            yield figure("10-fold", name, _learning(FOREST, rows), labels, _folds(twins))
        # A hypernym pair reversed, and with another pair's hypernym, is no hypernym pair.
        hyper = labels == "hypernym"
        firsts = np.concatenate([y[hyper], x[hyper]])
        seconds = np.concatenate([x[hyper], np.random.default_rng(0).permutation(y[hyper])])
        switched = _learning(FOREST, np.vstack([nine, np.nan_to_num(contexts.root9(firsts, seconds))]))
        truth = np.append(labels, ["unrelated"] * len(firsts))
        splits = _folds(np.concatenate([twins, twins[hyper], twins[hyper]]))
        yield figure("10-fold, switched pairs added", "ROOT9, random forest", switched, truth, splits)
        retrained = partial(
            _retrained, {name: values[usable] for name, values in pairs.corpus_features.items()}
        )
        yield figure(
            "no word shared", "ROOT9, random forest", _learning(FOREST, nine), labels, _disjoint(x, y)
        )
        yield figure("no word shared", "classifier, trained on the set", retrained, labels, _disjoint(x, y))
