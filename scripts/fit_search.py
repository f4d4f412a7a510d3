"""Fits the term matcher's weights, and prints its figures, fitted and cross-validated, beside two baselines.

    python scripts/fit_search.py DATASETS [--network FOLDER] [--write]

DATASETS has ukb/dev.csv, ukb/labels.txt, glossary/queries.csv, glossary/glossary.csv and symptoms/symp.obo. The
glossary counts twice, with its definitions and without. A query is in the same one of five folds both times. The
Symptom Ontology's exact synonyms are sought among its labels, and so is every eighth label, which is taken out.
"""

import argparse
import csv
import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import ndsm
from ndsm.apps.matching.confidence import FEATURES, SHIPPED, Weights, predictors
from ndsm.apps.matching.mappings import Mapping
from ndsm.apps.matching.matching import FINALISTS, MATCH, UNSURE, Candidates, Match, Matcher
from ndsm.core.io.files import write_toml
from ndsm.core.io.glossaries import Concept, read_glossary
from ndsm.graph.encoder import text_vectors
from ndsm.graph.graph import Graph

FOLDS, RIDGE = 5, 0.02
MIN_WEIGHT = 0.05
"""Every feature keeps some weight, so that it can break a tie."""
CHANCE_PERCENTILE = 10
WITHOUT_MATCH, WITHOUT_DUPLICATE = 0.5, 3
"""For each text that has a match, this many more are taken to have none: in a mapping, and within one list."""
PRECISION = 0.95
"""Of the matches in all the tasks together, so that a hard glossary still gets about nine in ten."""
Task = tuple[list[str], list[set[str]], list[Concept]]


class Case(NamedTuple):
    """One query's candidates, and which of them are right."""

    task: str
    fold: int
    matcher: Matcher
    candidates: Candidates
    mappings: list[Mapping]
    right: np.ndarray
    has_match: bool

    def without_answer(self) -> "Case":
        """The same query, in a glossary that lacks its concept."""
        wrong = np.flatnonzero(~self.right)
        mapped = [self.mappings[row] for row in wrong]
        return Case(
            self.task, self.fold, self.matcher, self.candidates[wrong], mapped, self.right[wrong], False
        )

    def best(self, weights: Weights) -> tuple[Match, bool]:
        """The first row that a user sees, and whether it is right."""
        first = self.matcher.judged(weights, self.candidates, self.mappings)[0]
        return first, first.concept in self.candidates.concepts[self.right]


def read_ontology(path: Path) -> Task:
    synonyms = {
        re.findall(r"^name: (.*)", stanza, re.MULTILINE)[0]: re.findall(
            r'^synonym: "(.*)" EXACT', stanza, re.MULTILINE
        )
        for stanza in path.read_text("utf-8").split("[Term]")[1:]
        if "is_obsolete: true" not in stanza
    }
    taken_out = list(synonyms)[::8]
    labels = [label for label in synonyms if label not in taken_out]
    queries = [(synonym, {label.lower()}) for label in labels for synonym in synonyms[label]]
    queries += [(label, set()) for label in taken_out]
    return [text for text, _ in queries], [answer for _, answer in queries], list(map(Concept, labels))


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
        "symptoms": read_ontology(folder / "symptoms/symp.obo"),
    }


def cases_of(graph: Graph, tasks: dict[str, Task], encoder: bool) -> list[Case]:
    cases = []
    for name, (texts, answers, concepts) in tasks.items():
        matcher = Matcher(graph, texts, concepts, encoder=encoder)
        candidates = matcher.candidates(np.arange(len(texts)), FINALISTS)
        mapped = matcher.mappings(candidates)
        for row, answer in enumerate(answers):
            if len(rows := np.flatnonzero(candidates.texts == row)):
                right = np.array(
                    [concepts[index].label.lower() in answer for index in candidates.concepts[rows]]
                )
                own = [mapped[index] for index in rows]
                cases.append(Case(name, row % FOLDS, matcher, candidates[rows], own, right, bool(answer)))
    return cases


def fit(cases: list[Case]) -> Weights:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = RIDGE * weights @ weights, 2 * RIDGE * weights
        for case in cases:
            if case.right.any():
                probabilities = softmax(case.candidates.features @ weights)
                total -= np.log(probabilities @ case.right)
                slope += (
                    probabilities - probabilities * case.right / (probabilities @ case.right)
                ) @ case.candidates.features
        return total, slope

    features = minimize(loss, np.ones(len(FEATURES)), jac=True, bounds=[(MIN_WEIGHT, None)] * len(FEATURES)).x
    wrong = [case.candidates.features[~case.right] @ features / features.sum() for case in cases]
    chance = round(
        float(np.percentile([scores.max() for scores in wrong if len(scores)], CHANCE_PERCENTILE)), 2
    )
    regressions = []
    for share in (WITHOUT_MATCH, WITHOUT_DUPLICATE):
        rows = []
        for case, weight in with_absent(cases, share):
            possible = np.array([mapping.relation != "conflicting" for mapping in case.mappings])
            if possible.any():
                values = case.candidates.features[possible]
                scores = values @ features / features.sum()
                rows.append(
                    (predictors(scores, values, chance), case.right[possible][scores.argmax()], weight)
                )
        regression = LogisticRegression(C=1000, fit_intercept=False, max_iter=1000)
        regressions.append(regression.fit(*zip(*rows, strict=True)).coef_[0].round(2).tolist())
    return Weights(features.round(2).tolist(), regressions[0], regressions[1], chance, 0)


def with_absent(cases: list[Case], share: float) -> list[tuple[Case, float]]:
    """Each case with a weight of 1, and again without its answer with a weight of `share`."""
    absent = [case.without_answer() for case in cases if case.right.any() and not case.right.all()]
    return [(case, 1) for case in cases] + [(case, share) for case in absent]


def min_match(cases: list[Case], held_out: list[Weights]) -> float:
    """The least confidence from which the matches of all the tasks, held out, have the wanted precision."""
    best = [(*case.best(held_out[case.fold]), weight) for case, weight in with_absent(cases, WITHOUT_MATCH)]
    rows = [(first.confidence, right, weight) for first, right, weight in best if first.verdict == MATCH]
    confidence, right, weight = np.array(sorted(rows, reverse=True)).T
    precision = np.cumsum(right * weight) / np.cumsum(weight)
    return round(float(confidence[precision >= PRECISION].min()), 2)


def report(title: str, cases: list[Case], weights: list[Weights]) -> None:
    """`weights` has those for each fold."""
    for task in dict.fromkeys(case.task for case in cases):
        some = [case for case in cases if case.task == task]
        best = [case.best(weights[case.fold]) for case in some]
        by_verdict = {
            name: [right for first, right in best if first.verdict == name] for name in (MATCH, UNSURE)
        }
        print(
            f"{title}, {task}: first is right for {sum(right for _, right in best)} of "
            f"{sum(case.has_match for case in some)}, and {sum(not case.has_match for case in some)} have no match; "
            + "; ".join(
                f"{name}: {sum(rights)} of {len(rights)} right" for name, rights in by_verdict.items()
            )
        )


def baselines(graph: Graph, tasks: dict[str, Task]) -> None:
    for name, (texts, answers, concepts) in list(tasks.items())[:2]:
        labels = [concept.label for concept in concepts]
        grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit(labels)
        for method, cosines in {
            "trigram tf-idf": (grams.transform(texts) @ grams.transform(labels).T).toarray(),
            "the encoder": text_vectors(graph, texts) @ text_vectors(graph, labels).T,
        }.items():
            right = sum(
                labels[best].lower() in answer
                for best, answer in zip(cosines.argmax(1), answers, strict=True)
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
            held_out = [fit([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
            threshold = min_match(cases, held_out)
            fitted[name] = replace(fit(cases), min_match=threshold)
            report(f"{name}, fitted", cases, [fitted[name]] * FOLDS)
            report(
                f"{name}, cross-validated", cases, [replace(fold, min_match=threshold) for fold in held_out]
            )
    if arguments.write:
        heading = f"Written by scripts/fit_search.py. The features are {', '.join(FEATURES)}."
        write_toml(SHIPPED, {name: asdict(weights) for name, weights in fitted.items()}, heading)


if __name__ == "__main__":
    main()
