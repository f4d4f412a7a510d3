"""Matches texts to a glossary's concepts: a shortlist, a weighted mean of the evidence, and a confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.lists import shortlists
from ndsm.lists.arrays import best_in_groups, blocks
from ndsm.lists.confidence import FEATURES, MIN_PLAUSIBLE, Weights, shipped
from ndsm.lists.differences import Difference, Severity, differences
from ndsm.lists.evidence import Evidence
from ndsm.lists.meanings import Meanings, encoded, summed
from ndsm.lists.terms import Space
from ndsm_loader.io.glossaries import Concept
from ndsm_loader.progress import stage

MATCH, UNSURE, NO_MATCH = "match", "unsure", "no match"
OTHER_CASE, INEXACT = 0.999, 0.98
"""Only a label that is the text itself scores 1. In another case it comes next, and then a synonym that is."""
SHORTLIST, FINALISTS = 10, 5
BLOCK_CANDIDATES = 120_000


@dataclass(frozen=True)
class Candidates:
    """Pairs of a text and a concept, in the texts' order, with a row of FEATURES.

    `variants` and `names` are the text's and the concept's that fit best. The last two are as in `Evidence`.
    """

    texts: np.ndarray
    concepts: np.ndarray
    features: np.ndarray
    variants: np.ndarray
    names: np.ndarray
    conflicts: np.ndarray
    coincidences: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Candidates":
        return Candidates(*(column[rows] for column in vars(self).values()))


class Match(NamedTuple):
    """`name` is the concept's name that fits best, and `note` says what sets it apart from the text."""

    concept: int
    name: str
    score: float
    confidence: float
    verdict: str
    note: str


class Matcher:
    """If the texts are the glossary itself, `own` has each one's own concept, which is passed over."""

    def __init__(
        self,
        graph: Graph,
        texts: Sequence[str],
        concepts: Sequence[Concept],
        own: Sequence[int] | None = None,
        encoder: bool = True,
    ) -> None:
        self.space = space = Space(graph, texts, concepts)
        self._texts = texts
        self._own = None if own is None else np.array(own)
        self._encoder = encoder and "encoder" in graph.layers
        self._summed = Meanings(space, summed)
        self._meanings = Meanings(space, encoded) if self._encoder else self._summed
        self._postings = space.grams[1].T.tocsr()
        self._abbreviations = shortlists.Abbreviations(space)
        named: dict[str, list[int]] = {_folded(text): [] for text in texts}
        for name, text in enumerate(space.names.texts):
            named.get(_folded(text), []).append(name)
        self._exact = [named[_folded(text)] for text in texts]
        """For each text, the names that are the text itself, but for case."""

    def matches(self, top: int) -> Iterator[list[Match]]:
        """Each text's best, in order. A concept that has nothing in common with a text is none of them."""
        weights = shipped(self._encoder)
        with stage("Searching", len(self._texts)) as advance:
            for texts in blocks(len(self._texts), max(1, BLOCK_CANDIDATES // max(top, SHORTLIST))):
                found = self.candidates(texts, top)
                found = found[weights.scores(found.features) > 0]
                found = found[
                    best_in_groups(found.texts, weights.scores(found.features), max(FINALISTS, top))
                ]
                apart = self.differences(found)
                for start, end in pairwise([0, *found.texts.searchsorted(texts, "right").tolist()]):
                    yield self.judged(weights, found[np.arange(start, end)], apart[start:end])[:top]
                advance(len(texts))

    def differences(self, found: Candidates) -> list[Difference]:
        """Two names of one term are in no doubt, whatever their words."""
        asked, names = self.space.asked.texts, self.space.names.texts
        texts = [asked[row] for row in found.variants], [names[row] for row in found.names]
        apart = differences(self.space.graph, *texts)
        for row, identity in enumerate(found.features[:, FEATURES.index("identity")]):
            if found.conflicts[row]:
                apart[row] = Difference(Severity.CONFLICT, "a number, a letter or a negation differs")
            elif identity and apart[row].severity is Severity.DOUBT:
                apart[row] = Difference()
        return apart

    def judged(self, weights: Weights, found: Candidates, apart: Sequence[Difference]) -> list[Match]:
        """One text's candidates, by their scores. A plausible one comes before any that conflict with the text."""
        scores, confidences = weights.scores(found.features), np.zeros(len(apart))
        possible = np.array([own.severity is not Severity.CONFLICT for own in apart], bool)
        if possible.any():
            confidences[possible] = weights.confidences(found.features[possible], self._own is not None)
            confidences *= 1 - found.coincidences
        best = possible & (scores == scores[possible].max(initial=0))
        verdicts = np.full(len(apart), NO_MATCH, object)
        if plausible := confidences[best].sum() >= MIN_PLAUSIBLE:
            sure = np.array([not own.severity for own in apart]) & (
                confidences[best].sum() >= weights.min_match
            )
            verdicts = np.where(best, np.where(sure, MATCH, UNSURE), "")
        return [
            Match(
                int(found.concepts[row]),
                self.space.names.texts[found.names[row]],
                float(scores[row]),
                round(float(confidences[row]), 4),
                str(verdicts[row]),
                apart[row].note,
            )
            for row in np.lexsort((-scores, ~(best & plausible)))
        ]

    def corrections(self, unknown: Sequence[str]) -> tuple[dict[str, str], list[str]]:
        """Of some words that the network lacks: those read as a name's word, and those that the glossary lacks too."""
        folded = {word: self.space.graph.lexicon.normaliser.fold(word) for word in unknown}
        read = {word: meant for word in folded if (meant := self.space.corrections.get(folded[word]))}
        return read, [word for word in folded if folded[word] not in self.space.listed_words]

    def candidates(self, texts: np.ndarray, top: int) -> Candidates:
        """A long list is shortlisted without the encoder, which then reads only each text's finalists."""
        width = max(SHORTLIST, top) + (self._own is not None)
        if not (self.space.is_long and self._encoder):
            return self._weighed(*self._shortlist(texts, self._meanings, width), self._meanings)
        found = self._weighed(*self._shortlist(texts, self._summed, width), self._summed)
        found = found[best_in_groups(found.texts, shipped(False).scores(found.features), max(FINALISTS, top))]
        return self._weighed(found.texts, found.concepts, self._meanings)

    def _shortlist(self, texts: np.ndarray, meanings: Meanings, width: int) -> tuple[np.ndarray, np.ndarray]:
        space = self.space
        variants, _ = space.asked.of_owners(texts)
        found = (
            shortlists.by_vectors(meanings.asked(variants), meanings.names, len(space.names), width),
            shortlists.by_trigrams(space.grams[0][variants], self._postings, width),
            self._abbreviations(variants, width),
        )
        rows, names = map(np.concatenate, zip(*found, strict=True))
        exact = np.array([(text, name) for text in texts for name in self._exact[text]], np.intp).reshape(
            -1, 2
        )
        asking = np.append(space.asked.owners[variants[rows]], exact[:, 0])
        pairs = asking * len(space.defined) + space.names.owners[np.append(names, exact[:, 1])]
        asking, concepts = np.divmod(np.unique(pairs), len(space.defined))
        others = slice(None) if self._own is None else self._own[asking] != concepts
        return asking[others], concepts[others]

    def _weighed(self, texts: np.ndarray, concepts: np.ndarray, meanings: Meanings) -> Candidates:
        """Each feature is the best that any variant of the text gets with any name of the concept."""
        space = self.space
        if not len(texts):
            return Candidates(texts, concepts, np.zeros((0, len(FEATURES))), *[concepts] * 4)
        asked, pairs = space.asked.of_owners(texts)
        names, places = space.names.of_owners(concepts[pairs])
        asked, pairs = asked[places], pairs[places]
        evidence = Evidence(space, asked, names)
        meaning = np.maximum(meanings.similarity(asked, names), evidence.identity)
        values = np.transpose([meaning, evidence.coverage(), evidence.alignment(), evidence.identity])
        values *= space.asked.worth[asked, None] * INEXACT
        conflicts = evidence.conflict()
        for row, (text, name) in enumerate(zip(texts[pairs].tolist(), names.tolist(), strict=True)):
            if name in self._exact[text]:
                values[row] = 1 if self._texts[text].strip() == space.names.texts[name] else OTHER_CASE
                conflicts[row] = False
        values *= space.names.worth[names, None]
        best = best_in_groups(pairs, values.sum(axis=1), 1)
        features = np.maximum.reduceat(values, np.flatnonzero(np.diff(pairs, prepend=-1)))
        return Candidates(
            texts, concepts, features, asked[best], names[best], conflicts[best], evidence.coincidence()[best]
        )


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
