"""Evaluates the measures of Santus and others, and the classifier, on sets labelled with relations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import average_precision_score

from ndsm.evaluation import cogalex, root9
from ndsm.evaluation.figures import Figure
from ndsm.evaluation.labelled import Labelled
from ndsm.evaluation.similarity import LISTED_UNKNOWN, Evaluation
from ndsm.graph.graph import Graph
from ndsm.lexical.contexts import contexts_of
from ndsm.relations.classifier import Classifier
from ndsm.relations.features import SENSE_PREFIX, VERDICT_PREFIX
from ndsm.relations.pairs import WordPairs, uses
from ndsm.results.report import Report
from ndsm_loader.messages import first_few
from ndsm_loader.progress import stage
from ndsm_loader.threads import cached_property

METHOD = (
    "Direction is the accuracy on hypernym pairs at finding the second word broader, with a tie as half. Detection "
    "is average precision, with tied scores as one block. `all` is over all pairs, with the unscored wrong or last; "
    "`on_covered` is over the scored; `by_first_word` is the mean over the first words with scored pairs of both kinds."
)
BASELINES = ("cosine", "cooccurrence", "frequency")
FROM_WORDNET = ("bless", "evalution", "weeds", "root9")


def seen_wordnet(name: str, classifier: Classifier) -> str:
    """What a classifier that uses the senses has seen of a set."""
    said = "The classifier has seen WordNet: it looks each pair up there."
    if name in FROM_WORDNET:
        said += " This set was drawn in part from WordNet, so the classifier's figures are not held-out ones."
    elif name == "cogalex" and uses(classifier, VERDICT_PREFIX):
        said += " The shipped one was also fitted on CogALex's training pairs, but not on its other parts."
    return said if name == "cogalex" else f"{said} No other measure uses WordNet."


def average_precision(scores: np.ndarray, wanted: np.ndarray) -> float:
    """Pairs with no answer come last, and infinite scores first, each as one tie."""
    finite = np.nan_to_num(scores.round(9), nan=-1e30, posinf=1e30)
    return float(average_precision_score(wanted, finite)) if wanted.any() else np.nan


def mean_by_first(scores: np.ndarray, wanted: np.ndarray, firsts: np.ndarray) -> float:
    """A first word with only wanted pairs would score 1 under any measure, so it is not counted."""
    order = np.argsort(firsts, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(firsts[order])) + 1)
    figures = []
    for group in groups:
        own, hits = scores[group].round(9), wanted[group]
        if hits.any() and not hits.all():
            above = own[None, :] >= own[hits, None]
            figures.append(((above & hits).sum(axis=1) / above.sum(axis=1)).mean())
    return float(np.mean(figures)) if figures else np.nan


@dataclass(frozen=True)
class _Scored:
    pairs: WordPairs
    relations: np.ndarray
    probabilities: dict[str, np.ndarray]

    @cached_property
    def measures(self) -> dict[str, np.ndarray]:
        if found := self.pairs.measures():
            first, second = map(contexts_of(self.pairs.graph).traits, (self.pairs.x, self.pairs.y))
            found["slqs_cosine"] = np.maximum(found["slqs"], 0) * found["cosine"]
            found["frequency"] = 1 - first.frequency / second.frequency
        return found | {f"p_{label}": values for label, values in self.probabilities.items()}

    def directions(self) -> Iterator[Figure]:
        hyper = self.relations == "hypernym"
        found, leads = self.measures, {}
        if "slqs" in found:
            overlaps = contexts_of(self.pairs.graph).overlaps(self.pairs.x[hyper], self.pairs.y[hyper])
            leads = {
                "slqs": found["slqs"][hyper],
                "weeds_prec": overlaps.weeds_prec - overlaps.weeds_reversed,
                "frequency": found["frequency"][hyper],
            }
        if "p_hypernym" in found:
            leads["classifier"] = (found["p_hypernym"] - found["p_hyponym"])[hyper]
        for name, lead in leads.items():
            credit = (np.sign(lead[~np.isnan(lead)]) + 1) / 2
            if len(credit):
                overall = float(credit.sum() / len(lead))
                yield Figure(
                    "direction", name, "accuracy", len(lead), len(credit), overall, float(credit.mean())
                )

    def detections(self, relation: str, names: Sequence[str], among: Sequence[str] = ()) -> Iterator[Figure]:
        """How well each measure puts a relation first: among all pairs, or among those of some relations."""
        kept = np.isin(self.relations, among) if among else np.ones(len(self.relations), bool)
        wanted = self.relations[kept] == relation
        for name in (name for name in names if name in self.measures and wanted.any()):
            scores = self.measures[name][kept]
            covered = ~np.isnan(scores)
            some = scores[covered], wanted[covered]
            figures = (
                average_precision(scores, wanted),
                average_precision(*some),
                mean_by_first(*some, self.pairs.numbers[0][kept][covered]),
            )
            task = f"detect {relation}, nouns" if among else f"detect {relation}"
            measure = "classifier" if name.startswith("p_") else name
            yield Figure(task, measure, "average precision", len(scores), int(covered.sum()), *figures)

    def rankings(self, nouns_apart: bool) -> Iterator[Figure]:
        """Direction and detection, for each relation that the set has."""
        yield from self.directions()
        yield from self.detections(
            "hypernym", ("p_hypernym", "slqs_cosine", "weeds_prec", "hearst", *BASELINES)
        )
        if (
            nouns_apart
        ):  # Santus, Lenci, Lu and Schulte im Walde (2014) leave out BLESS's adjectives and verbs.
            nouns = ("hypernym", "co-hyponym", "meronym", "unrelated")
            yield from self.detections(
                "hypernym", ("p_hypernym", "slqs_cosine", "weeds_prec", *BASELINES), nouns
            )
        for relation in ("meronym", "holonym"):
            yield from self.detections(relation, [f"p_{relation}"])
        if "antonym" in self.relations:
            for relation in ("antonym", "synonym", "hypernym", "co-hyponym"):
                names = ["apant"] if relation == "hypernym" else [f"p_{relation}", "apant", *BASELINES]
                yield from self.detections(relation, names)


def evaluate_labelled(
    graph: Graph, name: str, items: Sequence[Labelled], classifier: Classifier, facts: dict[str, str]
) -> Evaluation:
    """The tasks that go with the named set."""
    with stage("Measuring the pairs"):
        pairs = WordPairs.read(graph, [item.first for item in items], [item.second for item in items])
        scored = _Scored(pairs, np.array([item.relation for item in items]), pairs.probabilities(classifier))
        if name == "cogalex":
            rows = list(
                cogalex.cogalex_figures(scored.relations, scored.probabilities, pairs.usable(classifier))
            )
            facts = facts | {"Method": cogalex.METHOD}
        else:
            rows = list(scored.rankings(nouns_apart=name == "bless"))
            facts = facts | {"Method": METHOD}
            if "apant" in scored.measures:
                infinite = np.isinf(scored.measures["apant"]).sum()
                facts["No shared context"] = f"{infinite:,} pairs, whose APAnt is infinite"
    if uses(classifier, SENSE_PREFIX):
        facts["Overlap"] = seen_wordnet(name, classifier)
    if name == "root9":
        rows += root9.root9_figures(pairs, scored.relations, scored.measures, scored.probabilities)
        facts["F1"] = root9.METHOD
    unknown = list(dict.fromkeys(word for words in pairs.unknown() for word in words))
    facts["Unknown words"] = first_few(unknown, LISTED_UNKNOWN)
    values = np.transpose([*scored.measures.values()]).tolist()
    table = [(*item, *own) for item, own in zip(items, values, strict=True)]
    return Evaluation(
        Figure._fields, rows, facts, Report((*Labelled._fields, *scored.measures), table), unknown
    )
