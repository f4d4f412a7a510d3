"""Evaluates the measures of Santus and others, and the classifier, on sets labelled with relations."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import average_precision_score

from ndsm.core.progress import stage
from ndsm.evaluation import cogalex, root9
from ndsm.evaluation.cogalex import Figure
from ndsm.evaluation.files import within_limit
from ndsm.evaluation.labelled import Labelled, read_labelled
from ndsm.evaluation.results import Evaluation, with_unknown
from ndsm.evaluation.statistics import groups
from ndsm.graph.graph import Graph
from ndsm.relations.classifier import Classifier, choose_classifier, classifier_name
from ndsm.relations.features import SENSE_PREFIX, VERDICT_PREFIX
from ndsm.relations.pairs import WordPairs, uses
from ndsm.relations.santus import contexts_of
from ndsm.results.report import Report

METHOD = (
    "Direction is the accuracy on hypernym pairs at finding the second word broader, with a tie as half. Detection "
    "is average precision, with tied scores as one block. `all` is over all pairs, with the unscored wrong or last; "
    "`on_covered` is over the scored; `by_first_word` is the mean over the first words with scored pairs of both kinds."
)
NOT_HELD_OUT = (
    "The shipped classifier was trained on WordNet pairs, with none of this set's words or pairs held out."
)
BASELINES = "cosine cooccurrence frequency"
NOUN_RELATIONS = ("hypernym", "co-hyponym", "meronym", "unrelated")
FROM_WORDNET = ("bless", "evalution", "weeds", "root9")


class Detection(NamedTuple):
    """The task of ranking one relation's pairs first. `measures` has spaces between the names."""

    relation: str
    measures: str
    nouns_only: bool = False


def seen_wordnet(name: str, classifier: Classifier) -> str:
    """What a classifier that uses the senses has seen of a set."""
    statement = "The classifier has seen WordNet: it looks each pair up there."
    if name in FROM_WORDNET:
        statement += (
            " This set was drawn in part from WordNet, so the classifier's figures are not held-out ones."
        )
    elif name == "cogalex" and uses(classifier, VERDICT_PREFIX):
        statement += (
            " The shipped one was also fitted on CogALex's training pairs, but not on its other parts."
        )
    return statement if name == "cogalex" else f"{statement} No other measure uses WordNet."


def average_precision(scores: np.ndarray, wanted: np.ndarray) -> float:
    """Pairs with no answer come last, and infinite scores first, each as one tie."""
    finite = np.nan_to_num(scores.round(9), nan=-1e30, posinf=1e30)
    return float(average_precision_score(wanted, finite)) if wanted.any() else np.nan


def mean_by_first(scores: np.ndarray, wanted: np.ndarray, firsts: np.ndarray) -> float:
    """A first word with only wanted pairs would score 1 under any measure, so it is not counted."""
    figures = []
    for group in groups(firsts.tolist()).values():
        ranked, hits = scores[group].round(9), wanted[group]
        if hits.any() and not hits.all():
            above = ranked >= ranked[hits, None]
            figures.append(((above & hits).sum(axis=1) / above.sum(axis=1)).mean())
    return float(np.mean(figures)) if figures else np.nan


def _measures(pairs: WordPairs, probabilities: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Each pair's value on the corpus's measures, if there is a corpus, and the classifier's probabilities."""
    if measures := pairs.measures():
        first, second = map(contexts_of(pairs.graph).traits, (pairs.x, pairs.y))
        measures["slqs_cosine"] = np.maximum(measures["slqs"], 0) * measures["cosine"]
        measures["frequency"] = 1 - first.frequency / second.frequency
    return measures | {f"p_{label}": values for label, values in probabilities.items()}


def _directions(pairs: WordPairs, relations: np.ndarray, measures: dict[str, np.ndarray]) -> Iterator[Figure]:
    """How often each measure finds the second word of a hypernym pair the broader."""
    hyper, leads = relations == "hypernym", {}
    if "slqs" in measures:
        overlaps = contexts_of(pairs.graph).overlaps(pairs.x[hyper], pairs.y[hyper])
        leads = {
            "slqs": measures["slqs"][hyper],
            "weeds_prec": overlaps.weeds_prec - overlaps.weeds_reversed,
            "frequency": measures["frequency"][hyper],
        }
    if "p_hypernym" in measures:
        leads["classifier"] = (measures["p_hypernym"] - measures["p_hyponym"])[hyper]
    for name, lead in leads.items():
        credit = (np.sign(lead[~np.isnan(lead)]) + 1) / 2
        if covered := len(credit):
            right = float(credit.sum())
            yield Figure(
                "direction", name, "accuracy", len(lead), covered, right / len(lead), right / covered
            )


def _detections(name: str, relations: np.ndarray) -> Iterator[Detection]:
    """The detection tasks that suit a set's relations."""
    yield Detection("hypernym", f"p_hypernym slqs_cosine weeds_prec hearst {BASELINES}")
    if name == "bless":  # Santus, Lenci, Lu and Schulte im Walde (2014) leave out its adjectives and verbs.
        yield Detection("hypernym", f"p_hypernym slqs_cosine weeds_prec {BASELINES}", nouns_only=True)
    yield Detection("meronym", "p_meronym")
    yield Detection("holonym", "p_holonym")
    if "antonym" in relations:
        for relation in ("antonym", "synonym", "hypernym", "co-hyponym"):
            yield Detection(
                relation, "apant" if relation == "hypernym" else f"p_{relation} apant {BASELINES}"
            )


def _detect(
    task: Detection, pairs: WordPairs, relations: np.ndarray, measures: dict[str, np.ndarray]
) -> Iterator[Figure]:
    """How well each of a task's measures puts its relation first."""
    kept = np.isin(relations, NOUN_RELATIONS) | (not task.nouns_only)
    wanted = relations == task.relation
    for name in task.measures.split():
        if name in measures and wanted.any():
            scores = measures[name]
            covered = kept & ~np.isnan(scores)
            yield Figure(
                f"detect {task.relation}{', nouns' * task.nouns_only}",
                "classifier" if name.startswith("p_") else name,
                "average precision",
                int(kept.sum()),
                int(covered.sum()),
                average_precision(scores[kept], wanted[kept]),
                average_precision(scores[covered], wanted[covered]),
                mean_by_first(scores[covered], wanted[covered], pairs.numbers[0][covered]),
            )


def evaluate_labelled(name: str, graph: Graph, path: Path, encoding: str, model: object) -> Evaluation:
    """Run the tasks that go with the named set. `model` is a classifier's file, or None for the shipped one."""
    file = str(model) if model else None
    facts = {
        "Model": classifier_name(graph, file),
        "Data": str(path),
        "Overlap": "" if file else NOT_HELD_OUT,
    }
    items, classifier = (
        within_limit(graph.lexicon, read_labelled(path, encoding)),
        choose_classifier(graph, file),
    )
    with stage("Measuring the pairs"):
        pairs = WordPairs.read(graph, [item.first for item in items], [item.second for item in items])
        relations, probabilities = (
            np.array([item.relation for item in items]),
            pairs.probabilities(classifier),
        )
        measures = _measures(pairs, probabilities)
        if name == "cogalex":
            rows = list(cogalex.cogalex_figures(relations, probabilities, pairs.usable(classifier)))
            facts["Method"] = cogalex.METHOD
        else:
            rows = list(_directions(pairs, relations, measures))
            for task in _detections(name, relations):
                rows += _detect(task, pairs, relations, measures)
            facts["Method"] = METHOD
            if "apant" in measures:
                facts["No shared context"] = (
                    f"{np.isinf(measures['apant']).sum():,} pairs, whose APAnt is infinite"
                )
    if uses(classifier, SENSE_PREFIX):
        facts["Overlap"] = seen_wordnet(name, classifier)
    if name == "root9":
        rows += root9.root9_figures(pairs, relations, measures, probabilities)
        facts["F1"] = root9.METHOD
    scored = zip(items, np.transpose([*measures.values()]).tolist(), strict=True)
    table = Report((*Labelled._fields, *measures), [(*item, *values) for item, values in scored])
    return with_unknown(Figure._fields, rows, facts, table, chain(*pairs.unknown()))
