"""Says how two words are related, for one pair with its evidence, or for many."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts, single_words
from ndsm.lexical.contexts import contexts_of
from ndsm.lexical.patterns import patterns_of
from ndsm.relations.classifier import Classifier
from ndsm.relations.standardisation import Standardised, standardised
from ndsm.results.relation import Quotation, Relation
from ndsm.similarity.scoring import chunks
from ndsm_loader.store.schema import PATTERN_KINDS, SYMMETRIC_KINDS

SURE = 0.4
"""Below this probability for the likeliest label, the answer is `unsure`."""
TRUSTED_COUNT = 5
"""Words seen fewer times than this, and in no pattern together, are too little evidence for any label."""
MEASURES = ("cosine", "cooccurrence", "apsyn", "apant", "slqs", "weeds_prec", "hearst")
COLUMNS = ("relation", "probability", "likeliest", *MEASURES, "unknown", "note")
SHOWN_FEATURES = 5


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
        return cls(graph, texts, x, y, Standardised.usable(graph, x, y))

    def features(self) -> dict[str, np.ndarray]:
        return standardised(self.graph)(self.x[self.usable], self.y[self.usable])

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Values of the usable pairs, with NaN put in for the others."""
        result = np.full((len(self.x), *values.shape[1:]), np.nan)
        result[self.usable] = values
        return result

    def probabilities(self, classifier: Classifier) -> np.ndarray:
        none = np.zeros((0, len(classifier.labels)))
        return self.spread(classifier.probabilities(self.features()) if self.usable.any() else none)

    def measures(self) -> dict[str, np.ndarray]:
        """The values of MEASURES. `hearst` counts the patterns that make the second word the broader."""
        contexts, patterns, x, y = contexts_of(self.graph), patterns_of(self.graph), self.x, self.y
        cosine, weeds, _, met = contexts.overlaps(x, y)
        hearst = np.where(
            np.isnan(met), np.nan, sum(patterns.count(kind, x, y) for kind in PATTERN_KINDS[:2])
        )
        values = (cosine, met, contexts.apsyn(x, y), contexts.apant(x, y), contexts.slqs(x, y), weeds, hearst)
        return dict(zip(MEASURES, values, strict=True))

    def verdicts(
        self, classifier: Classifier, probabilities: np.ndarray
    ) -> Iterator[tuple[str | None, float, str | None, str]]:
        """For each pair: the answer, the likeliest label's probability, that label, and a note."""
        counts, patterns = self.graph.usage["counts"], patterns_of(self.graph)
        joined = sum(
            patterns.count(kind, a, b)
            for kind in PATTERN_KINDS
            for a, b in ((self.x, self.y), (self.y, self.x))
        )
        rare = (np.minimum(counts[self.x], counts[self.y]) < TRUSTED_COUNT) & (joined == 0)
        english = self.graph.lexicon.normaliser.language == "en"
        for row, own in enumerate(probabilities.tolist()):
            if not self.usable[row]:
                same = self.x[row] == self.y[row] >= 0
                yield (
                    ("synonym", 1, "synonym", "the same word")
                    if same
                    else (None, np.nan, None, self._lack(row))
                )
                continue
            likeliest = classifier.labels[own.index(max(own))]
            note = (
                "a word is too rare to judge"
                if rare[row]
                else ""
                if english
                else "patterns are found only in English"
            )
            yield likeliest if max(own) >= SURE and not rare[row] else "unsure", max(own), likeliest, note

    def _lack(self, row: int) -> str:
        for texts, word in zip(self.texts, (self.x[row], self.y[row]), strict=True):
            if word < 0:
                return f"{texts.texts[row]!r} is not one word or term of this network"
        return "a word is a stop word, or has no contexts in the corpus"


def related_rows(
    graph: Graph, classifier: Classifier, rows: Iterable[Sequence[Any]], columns: tuple[int, int]
) -> Iterator[tuple]:
    """Each row with the values of COLUMNS."""
    for chunk in chunks(rows, "Relating"):
        pairs = WordPairs.read(graph, *([row[place] for row in chunk] for place in columns))
        verdicts, measures = (
            pairs.verdicts(classifier, pairs.probabilities(classifier)),
            np.transpose([*pairs.measures().values()]).tolist(),
        )
        unknown = zip(*(texts.unknown() for texts in pairs.texts), strict=True)
        for row, (*verdict, note), values, (a, b) in zip(chunk, verdicts, measures, unknown, strict=True):
            yield *row, *verdict, *values, " ".join(dict.fromkeys(a + b)), note


def relate(graph: Graph, classifier: Classifier, first: str, second: str) -> Relation:
    pairs = WordPairs.read(graph, [first], [second])
    readings, probabilities = (
        (graph.lexicon.read(first), graph.lexicon.read(second)),
        pairs.probabilities(classifier),
    )
    answer, probability, likeliest, note = next(pairs.verdicts(classifier, probabilities))
    if not pairs.usable[0]:
        return Relation(*readings, answer, probability if answer else None, note=note)
    weights = classifier.weights[:-1] - classifier.weights[:-1].mean(axis=1, keepdims=True)
    pushes = classifier.terms(pairs.features())[0] * weights[:, classifier.labels.index(str(likeliest))]
    return Relation(
        *readings,
        answer,
        probability,
        dict(
            sorted(zip(classifier.labels, probabilities[0].tolist(), strict=True), key=lambda item: -item[1])
        ),
        {name: float(values[0]) for name, values in pairs.measures().items()},
        {classifier.features[place]: float(pushes[place]) for place in np.argsort(-pushes)[:SHOWN_FEATURES]},
        quotations(graph, int(pairs.x[0]), int(pairs.y[0])),
        note,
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
