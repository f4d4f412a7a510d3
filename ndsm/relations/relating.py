"""Says how two words are related, for one pair with its evidence, or for many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts, single_words
from ndsm.io.extended import NewColumns
from ndsm.lexical.contexts import contexts_of
from ndsm.lexical.patterns import DIRECTED_KINDS, patterns_of
from ndsm.relations.classifier import Classifier, choose_classifier, classifier_name
from ndsm.relations.descriptions import describe
from ndsm.relations.standardisation import are_usable, standardised
from ndsm.results.relation import Quotation, Relation
from ndsm_loader.io.inputs import PathLike
from ndsm_loader.store.schema import PATTERN_KINDS, SYMMETRIC_KINDS

SURE = 0.4
"""Below this probability for the likeliest label, the answer is `unsure`."""
TRUSTED_COUNT = 5
"""Words seen fewer times than this, and in no pattern together, are too little evidence for any label."""
MEASURES = ("cosine", "cooccurrence", "apsyn", "apant", "slqs", "weeds_prec", "hearst")
COLUMNS = ("relation", "probability", "likeliest", *MEASURES, "unknown", "note")
SHOWN_FEATURES = 5


class Verdict(NamedTuple):
    """A pair's answer, and the probability of its likeliest label."""

    relation: str | None
    probability: float
    likeliest: str | None
    note: str


@dataclass(frozen=True)
class WordPairs:
    """Pairs of texts as words of a corpus network. Only the `usable` ones have features."""

    graph: Graph
    texts: tuple[Texts, Texts]
    x: np.ndarray
    y: np.ndarray
    usable: np.ndarray

    @classmethod
    def read(cls, graph: Graph, first: Sequence[str], second: Sequence[str]) -> "WordPairs":
        graph.need_corpus("Telling how words are related")
        texts = graph.read(first), graph.read(second)
        x, y = map(single_words, texts)
        return cls(graph, texts, x, y, are_usable(graph, x, y))

    def features(self) -> dict[str, np.ndarray]:
        return standardised(self.graph)(self.x[self.usable], self.y[self.usable])

    def probabilities(self, classifier: Classifier) -> dict[str, np.ndarray]:
        """Each label's probability for each pair. NaN for one that is not usable."""
        values = np.full((len(self.x), len(classifier.labels)), np.nan)
        if self.usable.any():
            values[self.usable] = classifier.probabilities(self.features())
        return dict(zip(classifier.labels, values.T, strict=True))

    def measures(self) -> dict[str, np.ndarray]:
        """The values of MEASURES. `hearst` counts the patterns that make the second word the broader."""
        contexts, x, y = contexts_of(self.graph), self.x, self.y
        cosine, weeds, _, met = contexts.overlaps(x, y)
        hearst = np.where(np.isnan(met), np.nan, self._joined(DIRECTED_KINDS, x, y))
        values = (cosine, met, contexts.apsyn(x, y), contexts.apant(x, y), contexts.slqs(x, y), weeds, hearst)
        return dict(zip(MEASURES, values, strict=True))

    def _joined(self, kinds: Sequence[str], x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.sum([patterns_of(self.graph).count(kind, x, y) for kind in kinds], axis=0)

    def verdicts(self, probabilities: dict[str, np.ndarray]) -> Iterator[Verdict]:
        counts = self.graph.usage["counts"]
        joined = self._joined(PATTERN_KINDS, self.x, self.y) + self._joined(PATTERN_KINDS, self.y, self.x)
        rare = (np.minimum(counts[self.x], counts[self.y]) < TRUSTED_COUNT) & (joined == 0)
        note = "" if self.graph.lexicon.normaliser.language == "en" else "patterns are found only in English"
        labels = list(probabilities)
        for row, own in enumerate(np.transpose([*probabilities.values()]).tolist()):
            likeliest = labels[np.argmax(own)]
            if self.x[row] == self.y[row] >= 0:
                yield Verdict("synonym", 1, "synonym", "the same word")
            elif not self.usable[row]:
                yield Verdict(None, np.nan, None, self._lack(row))
            elif rare[row]:
                yield Verdict("unsure", max(own), likeliest, "a word is too rare to judge")
            else:
                yield Verdict(likeliest if max(own) >= SURE else "unsure", max(own), likeliest, note)

    def _lack(self, row: int) -> str:
        for texts, word in zip(self.texts, (self.x[row], self.y[row]), strict=True):
            if word < 0:
                return f"{texts.texts[row]!r} is not one word or term of this network"
        return "a word is a stop word, or has no contexts in the corpus"


def relation_columns(graph: Graph, model: PathLike | None) -> NewColumns:
    """The values of COLUMNS for each pair."""
    graph.need_corpus("Telling how words are related")
    classifier = choose_classifier(graph, model)

    def compute(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        pairs = WordPairs.read(graph, first, second)
        verdicts = pairs.verdicts(pairs.probabilities(classifier))
        measures = np.transpose([*pairs.measures().values()]).tolist()
        unknown = zip(*(texts.unknown() for texts in pairs.texts), strict=True)
        for (*verdict, note), values, (a, b) in zip(verdicts, measures, unknown, strict=True):
            yield *verdict, *values, " ".join(dict.fromkeys(a + b)), note

    return NewColumns(COLUMNS, compute, graph.lexicon, "Relating", {"model": classifier_name(graph, model)})


def relate(graph: Graph, model: PathLike | None, first: str, second: str) -> Relation:
    """One pair's relation, with its evidence."""
    pairs = WordPairs.read(graph, [first], [second])
    classifier = choose_classifier(graph, model)
    readings = graph.lexicon.read(first), graph.lexicon.read(second)
    probabilities = pairs.probabilities(classifier)
    answer, probability, likeliest, note = next(pairs.verdicts(probabilities))
    result = Relation(
        *readings, answer, probability if answer else None, note=note, model=classifier_name(graph, model)
    )
    if not pairs.usable[0]:
        return result
    x, y = pairs.x.item(), pairs.y.item()
    weights = classifier.weights[:-1] - classifier.weights[:-1].mean(axis=1, keepdims=True)
    (values,) = classifier.terms(pairs.features())
    pushes = values * weights[:, classifier.labels.index(str(likeliest))]
    shown = {classifier.features[place]: place for place in np.argsort(-pushes)[:SHOWN_FEATURES]}
    words = graph.lexicon.names[x], graph.lexicon.names[y]
    ranked = sorted(probabilities, key=lambda label: -probabilities[label].item())
    return replace(
        result,
        probabilities={label: probabilities[label].item() for label in ranked},
        measures={name: own.item() for name, own in pairs.measures().items()},
        reasons={name: float(pushes[place]) for name, place in shown.items()},
        descriptions={name: describe(name, values[place], *words) for name, place in shown.items()},
        patterns=quotations(graph, x, y),
    )


def quotations(graph: Graph, x: int, y: int) -> tuple[Quotation, ...]:
    """The patterns that join two words, commonest first."""
    patterns, names = patterns_of(graph), graph.lexicon.names
    asked = [
        (kind, a, b)
        for kind in PATTERN_KINDS
        for a, b in ([(x, y)] if kind in SYMMETRIC_KINDS else [(x, y), (y, x)])
    ]
    found = (
        Quotation(kind, names[a], names[b], *seen)
        for kind, a, b in asked
        if (seen := patterns.seen(kind, a, b))
    )
    return tuple(sorted(found, key=lambda quotation: -quotation.times))
