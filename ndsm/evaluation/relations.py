"""Evaluates the measures of Santus and others, and the classifier, on sets labelled with relations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.metrics import average_precision_score

from ndsm.evaluation.labelled import Labelled
from ndsm.evaluation.root9 import root9_rows
from ndsm.evaluation.similarity import LISTED_UNKNOWN, Evaluation
from ndsm.graph.graph import Graph
from ndsm.lexical.contexts import contexts_of
from ndsm.relations.classifier import Classifier
from ndsm.relations.relating import WordPairs
from ndsm.results.report import Report
from ndsm_loader.progress import stage

COLUMNS = ("task", "measure", "items", "covered", "all", "on_covered", "by_first_word")
METHOD = (
    "Direction is the share of hypernym pairs whose second word is found broader, with a tie as half. Detection "
    "is average precision, with tied scores as one block: over all pairs, the unscored last; over the covered; "
    "and, on the covered, as the mean over the first words that have pairs of both kinds. F1 is weighted by class."
)
Row = tuple[str, str, int, int, float | None, float | None, float | None]


def average_precision(scores: np.ndarray, wanted: np.ndarray) -> float:
    """Pairs with no answer come last, and infinite scores first, each as one tie."""
    return (
        float(average_precision_score(wanted, np.nan_to_num(scores.round(9), nan=-1e30, posinf=1e30)))
        if wanted.any()
        else np.nan
    )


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
    classifier: Classifier

    @cached_property
    def measures(self) -> dict[str, np.ndarray]:
        contexts, x, y = contexts_of(self.pairs.graph), self.pairs.x, self.pairs.y
        found, counts = self.pairs.measures(), contexts.traits(np.concatenate([x, y]))[1]
        by_label = dict(zip(self.classifier.labels, self.pairs.probabilities(self.classifier).T, strict=True))
        derived = {
            "slqs_cosine": np.maximum(found["slqs"], 0) * found["cosine"],
            "frequency": 1 - counts[: len(x)] / counts[len(x) :],
        }
        return found | derived | {f"p_{label}": values for label, values in by_label.items()}

    def directions(self) -> Iterator[Row]:
        hyper, found = self.relations == "hypernym", self.measures
        x, y = self.pairs.x[hyper], self.pairs.y[hyper]
        _, weeds, reverse, _ = contexts_of(self.pairs.graph).overlaps(x, y)
        leads = {
            "slqs": found["slqs"][hyper],
            "weeds_prec": weeds - reverse,
            "frequency": found["frequency"][hyper],
        }
        if "p_hypernym" in found:
            leads["classifier"] = (found["p_hypernym"] - found["p_hyponym"])[hyper]
        for name, lead in leads.items():
            credit = (np.sign(lead[~np.isnan(lead)]) + 1) / 2
            if len(credit):
                yield (
                    "direction",
                    name,
                    len(lead),
                    len(credit),
                    float(credit.sum() / len(lead)),
                    float(credit.mean()),
                    None,
                )

    def detections(self, relation: str, names: Sequence[str], among: Sequence[str] = ()) -> Iterator[Row]:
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
                mean_by_first(*some, self.pairs.x[kept][covered]),
            )
            yield (
                f"detect {relation}" + ", nouns" * bool(among),
                "classifier" if name.startswith("p_") else name,
                len(scores),
                int(covered.sum()),
                *figures,
            )


def evaluate_labelled(
    graph: Graph, name: str, items: Sequence[Labelled], classifier: Classifier
) -> Evaluation:
    baselines = ("cosine", "cooccurrence", "frequency")
    with stage("Measuring the pairs"):
        pairs = WordPairs.read(graph, [item.first for item in items], [item.second for item in items])
        scored = _Scored(pairs, np.array([item.relation for item in items]), classifier)
        rows = [
            *scored.directions(),
            *scored.detections("hypernym", ("p_hypernym", "slqs_cosine", "weeds_prec", "hearst", *baselines)),
        ]
        if name == "bless":  # The slides' task leaves out its adjectives and verbs.
            nouns = ("hypernym", "co-hyponym", "meronym", "unrelated")
            rows += scored.detections(
                "hypernym", ("p_hypernym", "slqs_cosine", "weeds_prec", *baselines), nouns
            )
        for relation in (
            ("antonym", "synonym", "hypernym", "co-hyponym") if "antonym" in scored.relations else ()
        ):
            rows += scored.detections(
                relation, ["apant"] if relation == "hypernym" else [f"p_{relation}", "apant", *baselines]
            )
    if name == "root9":
        rows += root9_rows(pairs, scored.relations, scored.measures)
    unknown = list(
        dict.fromkeys(word for texts in pairs.texts for words in texts.unknown() for word in words)
    )
    facts = {
        "Method": METHOD,
        "No overlap": f"{np.isinf(scored.measures['apant']).sum():,} pairs, whose APAnt is infinite",
        "Unknown words": f"{len(unknown):,}"
        + f", such as {', '.join(unknown[: LISTED_UNKNOWN // 3])}" * bool(unknown),
    }
    table = [
        (*item, *values)
        for item, values in zip(items, np.transpose([*scored.measures.values()]).tolist(), strict=True)
    ]
    return Evaluation(
        COLUMNS,
        sorted(rows, key=lambda row: not row[0].startswith("direction")),
        facts,
        Report((*Labelled._fields, *scored.measures), table),
        unknown,
    )
