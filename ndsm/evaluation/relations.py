"""Evaluates the measures of Santus and others, and the classifier, on sets labelled with relations."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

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
    """The mean, over the wanted pairs, of the share of wanted ones among those that score as high or higher.

    Pairs with no answer come last, as one tie.
    """
    keys = -scores.round(9)
    hits, above = (np.sort(part).searchsorted(keys[wanted], "right") for part in (keys[wanted], keys))
    return float(np.mean(hits / above)) if wanted.any() else np.nan


def mean_by_first(scores: np.ndarray, wanted: np.ndarray, firsts: np.ndarray) -> float:
    """A first word with only wanted pairs would score 1 under any measure, so it is not counted."""
    mixed = (group for group in groups(firsts.tolist()).values() if 0 < wanted[group].sum() < len(group))
    figures = [average_precision(scores[group], wanted[group]) for group in mixed]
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


def _detections(
    name: str, firsts: np.ndarray, relations: np.ndarray, measures: dict[str, np.ndarray]
) -> Iterator[Figure]:
    """How well each measure puts one relation's pairs first, for the tasks that suit a set's relations."""

    def detect(relation: str, names: str, nouns_only: bool = False) -> Iterator[Figure]:
        kept = np.isin(relations, NOUN_RELATIONS) | (not nouns_only)
        wanted = relations == relation
        for measure in names.split():
            if measure in measures and wanted.any():
                scores = measures[measure]
                covered = kept & ~np.isnan(scores)
                yield Figure(
                    f"detect {relation}{', nouns' * nouns_only}",
                    "classifier" if measure.startswith("p_") else measure,
                    "average precision",
                    int(kept.sum()),
                    int(covered.sum()),
                    average_precision(scores[kept], wanted[kept]),
                    average_precision(scores[covered], wanted[covered]),
                    mean_by_first(scores[covered], wanted[covered], firsts[covered]),
                )

    yield from detect("hypernym", f"p_hypernym slqs_cosine weeds_prec hearst {BASELINES}")
    if name == "bless":  # Santus, Lenci, Lu and Schulte im Walde (2014) leave out its adjectives and verbs.
        yield from detect("hypernym", f"p_hypernym slqs_cosine weeds_prec {BASELINES}", nouns_only=True)
    yield from detect("meronym", "p_meronym")
    yield from detect("holonym", "p_holonym")
    if "antonym" in relations:
        for relation in ("antonym", "synonym", "hypernym", "co-hyponym"):
            yield from detect(
                relation, "apant" if relation == "hypernym" else f"p_{relation} apant {BASELINES}"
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
            rows += _detections(name, pairs.numbers[0], relations, measures)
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
