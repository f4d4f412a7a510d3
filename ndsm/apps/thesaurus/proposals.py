"""Proposes synonyms, broader terms and related terms, from evidence that a small corpus can give."""

import re
from collections.abc import Collection, Iterator
from heapq import nlargest
from itertools import chain, compress, pairwise, permutations
from typing import NamedTuple

import numpy as np

from ndsm.apps.thesaurus.structure import Structure
from ndsm.apps.thesaurus.terms import (
    MIN_COUNT,
    Term,
    candidates,
    definitions,
    key_of,
    ranked_terms,
    typical_terms,
    word_of,
)
from ndsm.core.measures.association import npmi
from ndsm.core.text import lists
from ndsm.core.text.term_rules import term_rules
from ndsm.graph.graph import Graph
from ndsm.graph.layers import CountLayer
from ndsm.graph.sentences import citations
from ndsm.reading.offensive import is_offensive
from ndsm.relations.patterns import DIRECTED_KINDS, patterns_of, quotations

RELATIONS = ("synonym", "broader", "narrower", "related")
MAX_RELATED = 2
"""How many related terms are proposed for a term on the evidence of shared sentences."""
MIN_SIMILARITY = 0.3
"""The vectors must support a proposal that rests on a pattern, a spelling or shared sentences."""
SOURCE_MARK = " — source: "
BRITISH_SPELLINGS = {
    r"[ao]e(?=[b-df-hj-np-rt-z]|s[^ -]|a)": "e",  # anaemia, oesophagus, diarrhoea
    r"([aeiouy][a-z]*)our": r"\1or",  # colour, behavioural; in a first syllable, as in mourning, it is a vowel
    r"([iy])s(?=e|ing|ation)": r"\1z",  # immunisation, analyser
    r"([bt])re\b": r"\1er",  # fibre, centre
    r"ogue\b": "og",  # analogue
}


def spelling_key(name: str, language: str) -> str:
    """A term without hyphens and spaces and, in English, with American letters for British ones.

    >>> [spelling_key(name, "en") for name in ("tumour cell", "anaemia", "mourning")]
    ['tumorcell', 'anemia', 'mourning']
    """
    for british, american in BRITISH_SPELLINGS.items() if language == "en" else ():
        name = re.sub(british, american, name)
    return _solid(name)


def _solid(name: str) -> str:
    return name.replace("-", "").replace(" ", "")


class Proposal(NamedTuple):
    """`other` is the term's synonym, its broader term, or related to it. A term alone has neither."""

    term: str
    relation: str
    other: str
    evidence: str


class _Evidence:
    """Each public method makes the proposals that one kind of evidence gives for some terms."""

    def __init__(self, graph: Graph, terms: list[Term]) -> None:
        self.graph, self.terms, self.normaliser = (
            graph,
            [term.name for term in terms],
            graph.lexicon.normaliser,
        )
        self.by_key = {key_of(graph, name): name for name in reversed(self.terms)}
        self.ids = {name: word for name in self.terms if (word := word_of(graph, name)) is not None}
        """The terms that are words of the network. Only those have a similarity, and patterns."""
        self.names = {word: name for name, word in reversed(self.ids.items())}
        self.layer = graph.vector_layer(
            next(name for name in ("encoder", "vectors", "context") if name in graph.layers)
        )

    def _similarity(self, first: int, second: int) -> float:
        return float(self.layer.pairwise(np.array([first]), np.array([second]))[0])

    def _is_empty(self, name: str) -> bool:
        """Whether a noun says too little to be a class or a related term, as "type" does."""
        language = self.normaliser.language
        english = language == "en" and name in lists.english()["empty_nouns"]
        return english or self.normaliser.fold(name) in term_rules(language).empty

    def abbreviations(self) -> Iterator[Proposal]:
        for short, (long, times) in definitions(self.graph).items():
            name = self.by_key.get(key_of(self.graph, long))
            if name != short and (name or key_of(self.graph, short) in self.by_key):
                evidence = f'the text defines "{long} ({short})", {times} {"times" if times > 1 else "time"}'
                yield Proposal(name or long, "synonym", short, evidence)

    def spellings(self) -> Iterator[Proposal]:
        """Terms with one spelling key. Single words whose letters differ must be close in meaning too."""
        fold, language = self.normaliser.fold, self.normaliser.language
        by_spelling = {spelling_key(fold(name), language): name for name in reversed(self.terms)}
        for name in candidates(self.graph).names:
            usual = by_spelling.get(spelling_key(fold(name), language), name)
            if fold(usual) != fold(name):
                x, y = word_of(self.graph, name), word_of(self.graph, usual)
                close = " " in name if x is None or y is None else self._similarity(x, y) >= MIN_SIMILARITY
                if close or _solid(fold(name)) == _solid(fold(usual)):
                    yield Proposal(usual, "synonym", name, "another spelling")

    def parts(self) -> Iterator[Proposal]:
        """A term is a kind of its head, and is related to a modifier that is among the terms.

        Where compounds are closed, a head may be any frequent noun, unless the compound is a word of general
        language. Such a word may be no kind of its head, as a Netzwerk is no Werk.
        """
        fold, language, listed = self.normaliser.fold, self.normaliser.language, candidates(self.graph)
        typical = dict.fromkeys(term.name for term in reversed(ranked_terms(self.graph)))
        frequent = (
            compress(listed.names, listed.own_counts >= MIN_COUNT) if term_rules(language).joints else ()
        )
        structure = Structure(self.normaliser, {fold(name): name for name in (*frequent, *typical)})
        for term in self.terms:
            head, modifier = structure.split(term)
            if head and self._is_empty(head):  # A "composite type" is a "composite", and no relative of one.
                continue
            if head and (head in typical or not structure.is_general(fold(term))):
                yield Proposal(term, "broader", head, "its head")
            if modifier and key_of(self.graph, modifier) in self.by_key and not self._is_empty(modifier):
                yield Proposal(term, "related", modifier, "its modifier")

    def classes(self) -> Iterator[Proposal]:
        """Each term's one best class, among the words that the text names as a class far more often than the term.

        "X is a Y" is also said of one thing, and a single list may be misread. So a pair must be listed more than
        once, or else have the support of vectors that did not come from this corpus.
        """
        patterns = patterns_of(self.graph)
        directed, listed = patterns.counts(*DIRECTED_KINDS), patterns.counts("hyponymy")
        peers, as_class = patterns.counts("coordination", "alternative"), directed.sum(axis=0)
        for name, x in self.ids.items():
            best, row = [], directed[[x]]
            for y, times in zip(row.indices.tolist(), row.data.tolist(), strict=True):
                label, similarity = self.names.get(y, self.graph.lexicon.names[y]), self._similarity(x, y)
                is_class = (y in self.names or listed[x, y] >= MIN_COUNT) and not self._is_empty(label)
                is_above = as_class[y] > 2 * as_class[x] + 2 and times > 2 * directed[y, x] + peers[x, y] / 2
                supported = (times > 1 and listed[x, y]) or (
                    self.layer.name != "context" and similarity >= MIN_SIMILARITY
                )
                if is_class and is_above and supported and times * similarity >= MIN_SIMILARITY:
                    best.append((times * similarity, y, label))
            if best:
                _, y, label = max(best)
                quoted = (
                    seen for seen in quotations(self.graph, x, y) if seen.first == self.graph.lexicon.names[x]
                )
                kind, _, _, count, *cited = next(seen for seen in quoted if seen.kind in DIRECTED_KINDS)
                yield Proposal(name, "broader", label, f"{count} × {kind}: {_with_source(*cited)}")

    def associations(self) -> Iterator[Proposal]:
        """Terms that are similar, and that share sentences more than chance would have it."""
        layer = self.graph.layer("association")
        assert isinstance(layer, CountLayer)
        ids = np.array([word for name, word in self.ids.items() if not self._is_empty(name)], int)
        alone = layer.arrays["sentences"][ids]
        phrases = {pair for name in candidates(self.graph).names for pair in pairwise(name.split())}
        for word, sentences in zip(ids, alone, strict=True):
            cue, term = np.array([[word]]), self.names[word]
            shared, similar = layer.shared(cue, ids[None])[0, 0], self.layer.similarity(cue, ids[None])[0, 0]
            together = npmi(shared, sentences, alone, layer.entry["sentences"])
            enough = np.flatnonzero((shared >= MIN_COUNT) & (np.minimum(together, similar) >= MIN_SIMILARITY))
            peers = (index for index in enough if _may_be_peers(term, self.names[ids[index]], phrases))
            for index in nlargest(MAX_RELATED, peers, key=(together * similar).item):
                evidence = (
                    f"share {shared[index]:.0f} sentences; {self.layer.name} similarity {similar[index]:.2f}"
                )
                yield Proposal(term, "related", self.names[ids[index]], evidence)


def _may_be_peers(first: str, second: str, phrases: set[tuple[str, str]]) -> bool:
    """Two words of one phrase share sentences by that alone.

    A term that ends in the other is mostly a kind of it, as an acronym is of the plain noun nearest to it.
    """
    is_acronym = {name[1:] != name[1:].lower() for name in (first, second)}
    return len(is_acronym) == 1 and not any(
        (a, b) in phrases or a.endswith(b) for a, b in permutations((first, second))
    )


def _with_source(sentence: str, source: str = "") -> str:
    return f"{sentence}{SOURCE_MARK}{source}" if source else sentence


def _term_rows(graph: Graph, names: Collection[str]) -> list[Proposal]:
    """A row with no relation for each of these terms, with its count and an example."""
    quoted = [term for term in ranked_terms(graph) if term.name in names and term.quotes]
    shown = zip(quoted, citations(graph, [term.quotes[0] for term in quoted]), strict=True)
    evidence = {term.name: f"{term.times:,} uses: {_with_source(*cited)}" for term, cited in shown}
    return [Proposal(name, "", "", evidence.get(name, "in a proposed relation")) for name in names]


def proposals(graph: Graph, top: int) -> list[Proposal]:
    """The proposals for the `top` terms, most typical first. A pair of terms gets one, from its surest evidence."""
    evidence = _Evidence(graph, typical_terms(graph, top)[0])
    by_pair: dict[frozenset[str], Proposal] = {}
    for row in chain(
        evidence.abbreviations(),
        evidence.spellings(),
        evidence.parts(),
        evidence.classes(),
        evidence.associations(),
    ):
        if not is_offensive(graph.lexicon, row.other):
            by_pair.setdefault(frozenset((row.term, row.other)), row)
    relations = list(by_pair.values())
    ranks = {name: rank for rank, name in enumerate(evidence.terms)}
    synonyms = {row.other: row.term for row in relations if row.relation == "synonym"}
    ranks = {term: ranks[synonym] for synonym, term in synonyms.items() if synonym in ranks} | ranks
    linked = (row.other if row.relation == "broader" else row.term for row in relations)
    rows = _term_rows(graph, {*evidence.terms, *linked} - synonyms.keys()) + relations
    return sorted(
        rows, key=lambda row: (ranks.get(row.term, top), row.term, ("", *RELATIONS).index(row.relation))
    )
