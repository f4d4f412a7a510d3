"""Matches texts to a glossary's concepts: a shortlist, a weighted mean of the evidence, and a confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ndsm.apps.matching import shortlists
from ndsm.apps.matching.arrays import best_in_groups
from ndsm.apps.matching.confidence import FEATURES, MIN_PLAUSIBLE, Weights, shipped
from ndsm.apps.matching.evidence import Evidence
from ndsm.apps.matching.mappings import Mapping, mappings
from ndsm.apps.matching.meanings import Meanings, encoded, summed
from ndsm.apps.matching.terms import TermIndex
from ndsm.core.io.glossaries import Concept
from ndsm.core.progress import stage
from ndsm.core.threads import blocks
from ndsm.graph.graph import Graph
from ndsm.reading import mentions
from ndsm.reading.spelling import suggester
from ndsm.results.reading import one_note
from ndsm.similarity.model import Model
from ndsm.similarity.scoring import score_columns

MATCH, UNSURE, NO_MATCH = "match", "unsure", "no match"
SHORTLIST, FINALISTS = 10, 5
CANDIDATES_PER_BLOCK = 120_000


@dataclass(frozen=True)
class Candidates:
    """Pairs of a text and a concept, in the texts' order, each with a row of FEATURES.

    `queries` and `names` are the variant of the text and the name of the concept that fit best. `coincidences`
    are as in `Evidence`.
    """

    texts: np.ndarray
    concepts: np.ndarray
    features: np.ndarray
    queries: np.ndarray
    names: np.ndarray
    coincidences: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Candidates":
        return Candidates(*(column[rows] for column in vars(self).values()))

    def best(self, weights: Weights, top: int) -> "Candidates":
        """Each text's `top` candidates. A concept that has nothing in common with a text is not one of them."""
        scores = weights.scores(self.features)
        rows = best_in_groups(self.texts, scores, max(FINALISTS, top))
        return self[rows[scores[rows] > 0]]


class Match(NamedTuple):
    """One of a text's candidates, by its index in the glossary. With no `concept`, `note` says why there is none."""

    concept: int | None = None
    score: float | None = None
    unknown: str = ""
    note: str = ""
    confidence: float | None = None
    verdict: str = ""
    relation: str | None = None


class Matcher:
    """If the texts are the glossary itself, `excluded` has each text's own concept, which it may not match."""

    def __init__(
        self,
        graph: Graph,
        texts: Sequence[str],
        concepts: Sequence[Concept],
        excluded: Sequence[int] | None = None,
        encoder: bool = True,
    ) -> None:
        self.index = index = TermIndex(graph, texts, concepts)
        self._texts, self._concepts, self._excluded = texts, concepts, excluded
        self._encoder = encoder and "encoder" in graph.layers
        self._summed = Meanings(index, summed)
        self._meanings = Meanings(index, encoded) if self._encoder else self._summed
        self._abbreviations = shortlists.Abbreviations(index)
        self._suggest = suggester(graph)
        by_spelling: dict[str, list[int]] = {_folded(text): [] for text in texts}
        for name, text in enumerate(index.names.texts):
            by_spelling.get(_folded(text), []).append(name)
        self._equal_names = [by_spelling[_folded(text)] for text in texts]
        """For each text, the names that equal it but for case."""

    def matches(self, top: int, model: Model | None = None) -> Iterator[list[Match]]:
        """Each text's `top` candidates, best first: by the matcher's own evidence, or else by a model's score."""
        # A model ranks less like the quick searches do, so it gets a wider shortlist.
        width = max(SHORTLIST, top) * (2 if model else 1)
        with stage("Searching", len(self._texts)) as advance:
            for block in blocks(len(self._texts), CANDIDATES_PER_BLOCK // width):
                texts = np.arange(block.start, block.stop)
                ranked = self._rescored(model, texts, width) if model else self._matched(texts, top)
                yield from (matches[:top] for matches in ranked)
                advance(len(texts))

    def _rescored(self, model: Model, texts: np.ndarray, width: int) -> Iterator[list[Match]]:
        """Rank each text's shortlist by the model's score of the labels. A short list is ranked whole."""
        if len(self._concepts) <= width:
            paired, concepts = (
                np.repeat(texts, len(self._concepts)),
                np.tile(range(len(self._concepts)), len(texts)),
            )
        else:
            paired, concepts = self._shortlist(texts, self._summed, width)
        labels = [self._concepts[concept].label for concept in concepts]
        columns = score_columns(model)
        values = columns.values([self._texts[text] for text in paired], labels)
        scored = [dict(zip(columns.names, row, strict=True)) for row in values]
        for text, rows in zip(texts, _rows_of(texts, paired), strict=True):
            unknown = model.unknown(model.graph.read([self._texts[text]]))[0]
            matches = [
                Match(
                    concepts[row], own["score"], " ".join(unknown), own["note"], relation=own.get("relation")
                )
                for row, own in zip(rows, map(scored.__getitem__, rows), strict=True)
            ]
            answered = [match for match in matches if match.score == match.score]  # NaN is no answer.
            note = matches[0].note if matches else _nothing_in_common(self._suggest(unknown))
            yield sorted(answered, key=lambda match: -(match.score or 0)) or [
                Match(None, None, " ".join(unknown), note)
            ]

    def _matched(self, texts: np.ndarray, top: int) -> Iterator[list[Match]]:
        weights = shipped(self._encoder)
        candidates = self.candidates(texts, top).best(weights, top)
        mapped = self.mappings(candidates)
        for text, rows in zip(texts, _rows_of(texts, candidates.texts), strict=True):
            matches = self.judged(weights, candidates[rows], [mapped[row] for row in rows])
            unknown = mentions.read(self.index.graph, self._texts[text]).unknown
            spelling = self._spelling_note(unknown, bool(matches) and matches[0].verdict == MATCH)
            if matches:
                matches[0] = matches[0]._replace(note=one_note(spelling, matches[0].note))
            else:
                matches = [Match(note=_nothing_in_common(spelling), verdict=NO_MATCH)]
            yield [match._replace(unknown=" ".join(unknown)) for match in matches]

    def _spelling_note(self, unknown: Sequence[str], is_matched: bool) -> str:
        """Say how the words that the network lacks were corrected. Failing that and a match, suggest spellings."""
        index = self.index
        folded = {word: index.graph.lexicon.normaliser.fold(word) for word in unknown}
        note = ", ".join(
            f"{word} is read as {meant}" for word in folded if (meant := index.corrections.get(folded[word]))
        )
        if note or is_matched:
            return note
        return self._suggest([word for word in folded if folded[word] not in index.glossary_words])

    def mappings(self, candidates: Candidates) -> list[Mapping]:
        """How each candidate stands to its text, by the variant and the name that fit best."""
        queries = [self.index.queries.texts[row] for row in candidates.queries]
        names = [self.index.names.texts[row] for row in candidates.names]
        identity, letters = (
            candidates.features[:, FEATURES.index(name)] > 0 for name in ("identity", "letters")
        )
        return mappings(self.index.graph, queries, names, identity, letters)

    def judged(self, weights: Weights, candidates: Candidates, mapped: Sequence[Mapping]) -> list[Match]:
        """Rank one text's candidates by score. A plausible one comes first, and a conflicting one comes last."""
        scores, confidences = weights.scores(candidates.features), np.zeros(len(mapped))
        possible = np.array([mapping.relation != "conflicting" for mapping in mapped], bool)
        if possible.any():
            confidences[possible] = weights.confidences(
                candidates.features[possible], self._excluded is not None
            )
            confidences *= 1 - candidates.coincidences
        best = possible & (scores == scores[possible].max(initial=0))
        confidence = confidences[best].sum()
        plausible = confidence >= MIN_PLAUSIBLE
        sure = [not mapping.doubt and confidence >= weights.min_match for mapping in mapped]
        verdicts = np.where(plausible, np.where(best, np.where(sure, MATCH, UNSURE), ""), NO_MATCH).tolist()
        # A conflict leads only where nothing else is above chance, so that its note can say why there is no match.
        is_last = ~possible & (scores[possible].max(initial=0) > weights.chance)
        matches = []
        for row in np.lexsort((-scores, ~(best & plausible), is_last)):
            concept, name = candidates.concepts[row], self.index.names.texts[candidates.names[row]]
            # A poor candidate needs no reason.
            doubt = mapped[row].doubt if plausible or not possible[row] else ""
            note = one_note(f"by its name {name!r}" * (name in self._concepts[concept].synonyms), doubt)
            relation = "equivalent" if verdicts[row] == MATCH else mapped[row].relation
            figures = scores.item(row), "", note, round(confidences.item(row), 4)
            matches.append(Match(concept, *figures, verdicts[row], relation))
        return matches

    def candidates(self, texts: np.ndarray, top: int) -> Candidates:
        """A long list is shortlisted without the encoder, which then reads only each text's finalists."""
        meanings = self._summed if self.index.is_long else self._meanings
        paired, concepts = self._shortlist(texts, meanings, max(SHORTLIST, top))
        candidates = self._measured(paired, concepts, meanings)
        if meanings is self._meanings:
            return candidates
        finalists = candidates.best(shipped(False), top)
        return self._measured(finalists.texts, finalists.concepts, self._meanings)

    def _shortlist(self, texts: np.ndarray, meanings: Meanings, width: int) -> np.ndarray:
        """Two rows, of texts and of concepts: the pairs that any of the quick searches finds, in the texts' order."""
        index = self.index
        width += self._excluded is not None
        queries, _ = index.queries.of_owners(texts)
        shortlisted = zip(
            shortlists.by_vectors(meanings.of_queries(queries), meanings.of_names, len(index.names), width),
            shortlists.by_trigrams(index.queries.trigrams[queries], index.names.trigrams, width),
            self._abbreviations(queries, width),
            strict=True,
        )
        concepts = {
            text: set(index.names.owners[self._equal_names[text]].tolist()) for text in texts.tolist()
        }
        for text, names in zip(index.queries.owners[queries].tolist(), shortlisted, strict=True):
            concepts[text].update(index.names.owners[np.concatenate(names)].tolist())
            if self._excluded:
                concepts[text].discard(self._excluded[text])
        pairs = [(text, concept) for text in concepts for concept in sorted(concepts[text])]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    def _measured(self, texts: np.ndarray, concepts: np.ndarray, meanings: Meanings) -> Candidates:
        """Each feature is the best that any variant of the text gets with any name of the concept."""
        index = self.index
        if not len(texts):
            return Candidates(texts, concepts, np.zeros((0, len(FEATURES))), *[concepts] * 3)
        queries, pairs = index.queries.of_owners(texts)
        names, rows = index.names.of_owners(concepts[pairs])
        queries, pairs = queries[rows], pairs[rows]
        evidence = Evidence(index, queries, names)
        exactness = np.array(list(map(self._exactness, texts[pairs].tolist(), names.tolist())))
        meaning = np.maximum(meanings.similarity(queries, names), evidence.identity)
        alignment = evidence.alignment()
        directness = alignment * index.queries.weights[queries] * index.names.weights[names]
        measures = [
            meaning,
            evidence.coverage(),
            alignment,
            evidence.identity,
            evidence.same_letters,
            directness,
        ]
        values = np.column_stack([*np.maximum(measures, exactness > 0), exactness])
        best = best_in_groups(pairs, values.sum(axis=1), 1)
        features = np.maximum.reduceat(values, np.flatnonzero(np.diff(pairs, prepend=-1)))
        return Candidates(texts, concepts, features, queries[best], names[best], evidence.coincidence()[best])

    def _exactness(self, text: int, name: int) -> float:
        """The share of three tests that a name passes: it equals the text but for case, is a label, and is the text."""
        if name not in self._equal_names[text]:
            return 0
        label = self._concepts[self.index.names.owners[name]].label
        return (1 + (label == self.index.names.texts[name]) + (label == self._texts[text].strip())) / 3


def _rows_of(texts: np.ndarray, paired: np.ndarray) -> Iterator[np.ndarray]:
    """For each text, its rows in a sorted column of texts."""
    return (np.arange(*span) for span in pairwise([0, *paired.searchsorted(texts, "right")]))


def _nothing_in_common(spelling: str) -> str:
    return one_note("no entry has anything in common with it", spelling)


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
