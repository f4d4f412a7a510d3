"""Pairs of words, with all that a network's corpus and its senses say of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.messages import command, option
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts, single_words
from ndsm.reading.inventory import has_senses, is_listed_sense, is_translated, ontology_senses
from ndsm.reading.mentions import Mention, mention_finder, untagged
from ndsm.reading.usual_senses import sole_mention
from ndsm.relations.chains import stated_label
from ndsm.relations.classifier import Classifier, corpus_classifier
from ndsm.relations.features import SENSE_PREFIX, VERDICT_PREFIX
from ndsm.relations.patterns import DIRECTED_KINDS, patterns_of
from ndsm.relations.santus import contexts_of
from ndsm.relations.standardisation import are_usable, standardised
from ndsm.results.reading import joined

if TYPE_CHECKING:
    from ndsm.relations.sense_features import SensePairs

MEASURES = ("cosine", "cooccurrence", "apsyn", "apant", "slqs", "weeds_prec", "hearst")
VERDICTS = {
    "synonym": "synonym",
    "antonym": "antonym",
    "hypernym.x": "hypernym",
    "hypernym.y": "hyponym",
    "cohyponym": "co-hyponym",
    "related": "related",
    "unrelated": "unrelated",
}
"""The features that pass on the corpus classifier's probability for a label."""


def need_evidence(graph: Graph) -> None:
    if not graph.manifest["corpus"] and not has_senses(graph):
        raise InputError(
            "Telling how words are related needs a network with word senses or a corpus, and this one has neither. "
            f"Make one with {command('build')} and {option('senses', True)} or {option('corpus')}."
        )


def uses(classifier: Classifier, prefix: str) -> bool:
    return any(name.startswith(prefix) for name in classifier.features)


def _spread(features: Mapping[str, np.ndarray], rows: np.ndarray) -> dict[str, np.ndarray]:
    """Values for the chosen rows, as values for all, with 0 for the others."""
    return {
        name: np.append(values, 0)[np.where(rows, np.cumsum(rows) - 1, -1)]
        for name, values in features.items()
    }


@dataclass(frozen=True)
class WordPairs:
    """`x` and `y` are the network's words, or -1. Every array has a value for each pair."""

    graph: Graph
    given: tuple[Sequence[str], Sequence[str]]
    texts: tuple[Texts, Texts]
    x: np.ndarray
    y: np.ndarray

    @classmethod
    def read(cls, graph: Graph, first: Sequence[str], second: Sequence[str]) -> "WordPairs":
        need_evidence(graph)
        one, other = (
            graph.read(list(map(untagged, side)) if has_senses(graph) else side) for side in (first, second)
        )
        return cls(graph, (first, second), (one, other), single_words(one), single_words(other))

    @cached_property
    def numbers(self) -> np.ndarray:
        """For each side, a number for each text that it shares with the other forms of its word."""
        _, texts = np.unique(np.array(self.given, object), return_inverse=True)
        return np.where(np.array([self.x, self.y]) >= 0, [self.x, self.y], len(self.graph.lexicon) + texts)

    @cached_property
    def mentions(self) -> list[list[Mention | None]]:
        """For each side, the one word or entry that each text is."""
        if not has_senses(self.graph):
            return [[None] * len(self.x)] * 2
        by_text = {text: sole_mention(self.graph, text) for text in {*self.given[0], *self.given[1]}}
        return [[by_text[text] for text in side] for side in self.given]

    @cached_property
    def same(self) -> np.ndarray:
        """Whether the two texts are one word, in one part of speech."""
        return np.array(
            [
                self._reading(a) == self._reading(b) if a and b else x == y >= 0
                for a, b, x, y in zip(*self.mentions, self.x, self.y, strict=True)
            ],
            bool,
        )

    def _reading(self, mention: Mention) -> tuple[str, list[float]]:
        lexicon = self.graph.lexicon
        lemma = mention.written(lexicon) if lexicon.normaliser.rules.noun_capitals else mention.lemma
        return lemma, list(mention.pos_weights)

    @cached_property
    def in_corpus(self) -> np.ndarray:
        """The corpus cannot tell a word's parts of speech apart, or read "take off" as more than "take"."""
        if not self.graph.manifest["corpus"]:
            return np.zeros(len(self.x), bool)
        names = self.graph.lexicon.names
        whole = [
            [
                not mention or (untagged(text) == text and (" " not in mention.text or " " in names[word]))
                for text, mention, word in zip(*side, strict=True)
            ]
            for side in zip(self.given, self.mentions, (self.x, self.y), strict=True)
        ]
        return are_usable(self.graph, self.x, self.y) & np.array(whole, bool).all(axis=0)

    @cached_property
    def in_senses(self) -> np.ndarray:
        return np.array([bool(a and b) for a, b in zip(*self.mentions, strict=True)], bool) & ~self.same

    @cached_property
    def in_wordnet(self) -> np.ndarray:
        """Whether WordNet has both words."""
        known = [
            [bool(m and is_listed_sense(self.graph, m.candidates.senses.min())) for m in side]
            for side in self.mentions
        ]
        return np.array(known, bool).all(axis=0) & self.in_senses

    def usable(self, classifier: Classifier | None = None) -> np.ndarray:
        """The pairs that a classifier can judge, or that any could."""
        if classifier and not uses(classifier, SENSE_PREFIX):
            return self.in_corpus
        return self.in_corpus | self.in_senses

    def left_to_corpus(self, classifier: Classifier) -> np.ndarray:
        """A model that builds on the corpus classifier leaves it the pairs that WordNet cannot speak of."""
        return self.in_corpus & ~self.in_wordnet & uses(classifier, VERDICT_PREFIX)

    @cached_property
    def senses(self) -> "SensePairs":
        """Of the pairs that are `in_senses`."""
        from ndsm.relations.sense_features import SensePairs  # SciPy loads only now.

        rows = np.flatnonzero(self.in_senses)
        first, second = ([side[row] for row in rows.tolist()] for side in self.given)
        return SensePairs(self.graph, first, second, self.x[rows], self.y[rows])

    @cached_property
    def corpus_features(self) -> dict[str, np.ndarray]:
        rows = self.in_corpus
        return _spread(standardised(self.graph)(self.x[rows], self.y[rows]), rows) if rows.any() else {}

    @cached_property
    def sense_features(self) -> dict[str, np.ndarray]:
        return _spread(self.senses.features(), self.in_senses) if self.in_senses.any() else {}

    @cached_property
    def corpus_probabilities(self) -> dict[str, np.ndarray]:
        """By the shipped classifier that knows only the corpus. 0 for a pair that it cannot judge."""
        if not self.in_corpus.any():
            return {}
        by_label = corpus_classifier(self.graph).by_label(self.corpus_features)
        return {label: values * self.in_corpus for label, values in by_label.items()}

    @property
    def verdict_features(self) -> dict[str, np.ndarray]:
        """How far the corpus classifier's probabilities are from even."""
        by_label, even = self.corpus_probabilities, 1 / len(VERDICTS)
        return {
            VERDICT_PREFIX + name: 4 * (np.sqrt(by_label.get(label, even)) - even**0.5) * self.in_corpus
            for name, label in VERDICTS.items()
        }

    def features(self, classifier: Classifier | None = None) -> dict[str, np.ndarray]:
        """Those that a classifier needs, or all that a new one may learn from. A pair with none has 0."""
        if classifier is None:
            return self.corpus_features | self.sense_features
        features = self.corpus_features | self.verdict_features
        features |= self.sense_features if uses(classifier, SENSE_PREFIX) else {}
        no_corpus_pair = self.graph.manifest["corpus"] and not self.in_corpus.any()
        no_sense_pair = has_senses(self.graph) and not self.in_senses.any()
        return {
            name: np.zeros(len(self.x))
            for name in classifier.features
            if (no_sense_pair if name.startswith(SENSE_PREFIX) else no_corpus_pair)
        } | features

    def probabilities(self, classifier: Classifier) -> dict[str, np.ndarray]:
        """Each label's probability for each pair. NaN for one that is not usable. What an ontology states is sure."""
        if not uses(classifier, SENSE_PREFIX):
            self.graph.need_corpus("This model")
        usable, left = self.usable(classifier), self.left_to_corpus(classifier)
        if not usable.any():
            return {label: np.full(len(usable), np.nan) for label in classifier.labels}
        by_label = {
            label: np.where(left, self.corpus_probabilities.get(label, 0), np.where(usable, values, np.nan))
            for label, values in classifier.by_label(self.features(classifier)).items()
        }
        if ontology_senses(self.graph) and uses(classifier, SENSE_PREFIX) and self.in_senses.any():
            for row, chains in zip(np.flatnonzero(self.in_senses), self.senses.chains, strict=True):
                if (stated := stated_label(chains, ontology_senses(self.graph))) in by_label:
                    for label, values in by_label.items():
                        values[row] = label == stated
        return by_label

    def measures(self) -> dict[str, np.ndarray]:
        """The values of MEASURES, given a corpus. `hearst` counts the patterns that make the second word broader."""
        if not self.graph.manifest["corpus"]:
            return {}
        contexts, x, y = contexts_of(self.graph), self.x, self.y
        cosine, weeds, _, met = contexts.overlaps(x, y)
        hearst = np.where(np.isnan(met), np.nan, self.joined(DIRECTED_KINDS, x, y))
        values = (cosine, met, contexts.apsyn(x, y), contexts.apant(x, y), contexts.slqs(x, y), weeds, hearst)
        return dict(zip(MEASURES, values, strict=True))

    def joined(self, kinds: Sequence[str], x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.sum([patterns_of(self.graph).count(kind, x, y) for kind in kinds], axis=0)

    def notes(self) -> list[str]:
        """For each pair, how the words that a language's wordnet lacks are read."""
        if not is_translated(self.graph):
            return [""] * len(self.x)
        return joined(*([mention_finder(self.graph)(text).note for text in side] for side in self.given))

    def unknown(self) -> list[list[str]]:
        """Each pair's words that neither the network's vocabulary nor its senses have."""
        sides = [
            [() if mention else words for mention, words in zip(mentions, texts.unknown(), strict=True)]
            for mentions, texts in zip(self.mentions, self.texts, strict=True)
        ]
        return [list(dict.fromkeys(a + b)) for a, b in zip(*sides, strict=True)]
