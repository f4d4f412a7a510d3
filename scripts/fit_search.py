"""Fits the term matcher's weights, and prints its figures, fitted and cross-validated, beside two baselines.

    python scripts/fit_search.py DATASETS [--network FOLDER] [--write]

DATASETS has ukb/dev.csv, ukb/labels.txt, glossary/queries.csv and glossary/glossary.csv. The glossary counts
twice, with its definitions and without. A query is in the same one of five folds both times.
"""

import argparse
import csv
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import ndsm
from ndsm.graph.encoder import text_vectors
from ndsm.graph.graph import Graph
from ndsm.lists.confidence import SHIPPED, Weights, predictors
from ndsm.lists.matching import FEATURES, Matcher
from ndsm_loader.io.files import write_toml
from ndsm_loader.io.glossaries import Concept, read_glossary

FOLDS, RIDGE = 5, 0.02
WITHOUT_DUPLICATE = 3
"""In a list, this many entries are taken to have no duplicate for each that has one."""
Task = tuple[list[str], list[set[str]], list[Concept]]


class Case(NamedTuple):
    """One query's candidates, and which of them are right."""

    task: str
    fold: int
    features: np.ndarray
    conflicts: np.ndarray
    right: np.ndarray
    has_match: bool


def read_tasks(folder: Path) -> dict[str, Task]:
    def task(queries: str, glossary: str) -> Task:
        _, *rows = csv.reader((folder / queries).read_text("utf-8").splitlines())
        answers = [set(filter(None, row[-1].lower().split(";"))) for row in rows]
        return [row[0] for row in rows], answers, read_glossary(folder / glossary).concepts

    texts, answers, concepts = task("glossary/queries.csv", "glossary/glossary.csv")
    return {
        "ukb": task("ukb/dev.csv", "ukb/labels.txt"),
        "glossary": (texts, answers, concepts),
        "glossary's labels": (texts, answers, [Concept(concept.label) for concept in concepts]),
    }


def cases_of(graph: Graph, tasks: dict[str, Task], encoder: bool) -> list[Case]:
    cases = []
    for name, (texts, answers, concepts) in tasks.items():
        found = Matcher(graph, texts, concepts, encoder=encoder).candidates(np.arange(len(texts)), 5)
        for row, answer in enumerate(answers):
            own = found[found.texts == row]
            right = np.array([concepts[place].label.lower() in answer for place in own.concepts], bool)
            if len(right):
                cases.append(Case(name, row % FOLDS, own.features, own.conflicts, right, bool(answer)))
    return cases


def fit(cases: list[Case]) -> Weights:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = RIDGE * weights @ weights, 2 * RIDGE * weights
        for case in cases:
            if case.right.any():
                odds = softmax(case.features @ weights)
                total -= np.log(odds @ case.right)
                slope += (odds - odds * case.right / (odds @ case.right)) @ case.features
        return total, slope

    features = minimize(loss, np.ones(len(FEATURES)), jac=True, bounds=[(0, None)] * len(FEATURES)).x
    scored = [(case.features @ features / features.sum(), case.right) for case in cases]
    seen = [(predictors(np.sort(scores)[::-1]), right[scores.argmax()], 1) for scores, right in scored]
    wrong_only = (
        np.sort(scores[~right])[::-1] for scores, right in scored if right.any() and not right.all()
    )
    absent = [(predictors(scores), False, WITHOUT_DUPLICATE) for scores in wrong_only]
    regressions = (
        LogisticRegression(C=1000, fit_intercept=False, max_iter=1000).fit(*zip(*rows, strict=True)).coef_[0]
        for rows in (seen, seen + absent)
    )
    return Weights(*(values.round(2).tolist() for values in (features, *regressions)))


def report(title: str, cases: list[Case], weights: list[Weights]) -> None:
    """`weights` has those for each fold."""
    rows = []
    for case in cases:
        scores = weights[case.fold].scores(case.features)
        order = np.argsort(-scores, kind="stable")
        confidences, stands = weights[case.fold].confidences(scores[order], case.conflicts[order], False)
        rows.append((case.right[order[0]], stands, case.has_match, confidences[0]))
    right, stands, has_match = np.array([row[:3] for row in rows], bool).T
    for task in dict.fromkeys(case.task for case in cases):
        own = np.array([case.task == task for case in cases])
        print(
            f"{title}, {task}: {(own & right).sum()} right, of which {(own & right & ~stands).sum()} are rejected; "
            f"{(own & ~has_match & stands).sum()} with no match are accepted"
        )
    confidence = np.array([row[3] for row in rows])
    bands = [np.digitize(confidence, (1 / 3, 2 / 3, 0.9)) == band for band in range(4)]
    shares = (f"{confidence[own].mean():.2f} -> {right[own].mean():.2f} of {own.sum()}" for own in bands)
    print(f"{title}, confidence -> share right: {', '.join(shares)}")


def baselines(graph: Graph, tasks: dict[str, Task]) -> None:
    for name, (texts, answers, concepts) in list(tasks.items())[:2]:
        labels = [concept.label for concept in concepts]
        grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit(labels)
        for method, cosines in {
            "trigram tf-idf": (grams.transform(texts) @ grams.transform(labels).T).toarray(),
            "the encoder": text_vectors(graph, texts) @ text_vectors(graph, labels).T,
        }.items():
            right = sum(
                labels[best].lower() in own for best, own in zip(cosines.argmax(1), answers, strict=True)
            )
            print(f"{method}, {name}: {right} right of {sum(map(bool, answers))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--network")
    parser.add_argument("--write", action="store_true", help="Replace the shipped weights.")
    arguments = parser.parse_args()
    tasks, fitted = read_tasks(arguments.datasets), {}
    with ndsm.open(arguments.network) as net:
        baselines(net.graph, tasks)
        for name in ("encoder", "vectors"):
            cases = cases_of(net.graph, tasks, name == "encoder")
            fitted[name] = fit(cases)
            report(f"{name}, fitted", cases, [fitted[name]] * FOLDS)
            held_out = [fit([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
            report(f"{name}, cross-validated", cases, held_out)
    if arguments.write:
        heading = f"Written by scripts/fit_search.py. The features are {', '.join(FEATURES)}."
        write_toml(SHIPPED, {name: asdict(weights) for name, weights in fitted.items()}, heading)


if __name__ == "__main__":
    main()
