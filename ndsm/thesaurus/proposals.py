"""Proposes synonyms, broader terms and related terms, from evidence that a small corpus can give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import CountLayer, VectorLayer
from ndsm.graph.sentences import citations
from ndsm.lexical.offensive import is_listed
from ndsm.lexical.patterns import DIRECTED_KINDS, patterns_of
from ndsm.thesaurus.structure import Structure
from ndsm.thesaurus.terms import Term, candidates, definitions, key_of, ranked_terms, typical_terms, word_of
from ndsm_loader.measures.association import npmi
from ndsm_loader.text import lists
from ndsm_loader.text.dictionaries import general_frequencies
from ndsm_loader.text.term_rules import term_rules
from ndsm_loader.threads import cached_property

RELATIONS = ("synonym", "broader", "narrower", "related")
RELATED_A_TERM, LEAST_SHARED_SENTENCES, LEAST_HEAD = 2, 3, 3
SUPPORTED = 0.35
OFTEN_LISTED = 5
"""A word that is no term is still a term's class, if the text lists the term under it this often."""
LEXICALISED = 3e-6
"""A compound this common in general language may be no kind of its head, as a Netzwerk is no Werk."""
PEER_KINDS = ("coordination", "alternative")
SOURCE_MARK = " — source: "
SAME, ALIKE, PLAUSIBLE, RELATED = 0.82, 0.7, 0.3, 0.3
"""How similar two terms must be: synonyms by their words, and by a pattern; a class or a spelling; related."""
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


@dataclass(frozen=True)
class _Evidence:
    graph: Graph
    terms: list[Term]

    @cached_property
    def names(self) -> dict[int, str]:
        """The terms that are words of the network, by id. Only those have a similarity, and patterns."""
        words = ((word_of(self.graph, term.name), term.name) for term in reversed(self.terms))
        return dict(reversed([(word, name) for word, name in words if word is not None]))

    @cached_property
    def chosen(self) -> dict[tuple[str, ...], str]:
        return {key_of(self.graph, term.name): term.name for term in reversed(self.terms)}

    @cached_property
    def layer(self) -> VectorLayer:
        return self.graph.vector_layer(
            next(name for name in ("encoder", "vectors", "context") if name in self.graph.layers)
        )

    def similarity(self, first: int, second: int) -> float:
        return float(self.layer.pairwise(np.array([first]), np.array([second]))[0])

    def abbreviations(self) -> Iterator[Proposal]:
        for short, (long, times) in definitions(self.graph).items():
            name = self.chosen.get(key_of(self.graph, long))
            if name != short and (name or key_of(self.graph, short) in self.chosen):
                evidence = f'the text defines "{long} ({short})", {times} {"times" if times > 1 else "time"}'
                yield Proposal(name or long, "synonym", short, evidence)

    def spellings(self) -> Iterator[Proposal]:
        """Terms with one spelling key. Where their letters differ, their meanings must be close too."""
        normaliser = self.graph.lexicon.normaliser
        fold, language = normaliser.fold, normaliser.language
        chosen = {spelling_key(fold(term.name), language): term.name for term in reversed(self.terms)}
        for name in candidates(self.graph).names:
            usual = chosen.get(spelling_key(fold(name), language), name)
            if fold(usual) != fold(name) and (
                _solid(fold(name)) == _solid(fold(usual)) or self._close(name, usual)
            ):
                yield Proposal(usual, "synonym", name, "another spelling")

    def _close(self, first: str, second: str) -> bool:
        """Two terms of several words that differ only as British and American do are no coincidence."""
        x, y = word_of(self.graph, first), word_of(self.graph, second)
        return " " in first if x is None or y is None else self.similarity(x, y) >= PLAUSIBLE

    def parts(self) -> Iterator[Proposal]:
        """A term is a kind of its head, and is related to a modifier that is among the terms."""
        normaliser, found = self.graph.lexicon.normaliser, candidates(self.graph)
        common = (
            name for name, count in zip(found.names, found.own_counts, strict=True) if count >= LEAST_HEAD
        )
        typical = dict.fromkeys(term.name for term in reversed(ranked_terms(self.graph)))
        nouns = [*common, *typical] if term_rules(normaliser.language).joints else list(typical)
        structure = Structure(normaliser, {normaliser.fold(name): name for name in nouns})
        general = general_frequencies(normaliser.language)
        for term in self.terms:
            head, modifier = structure.split(term.name)
            if head and self._is_empty(head):  # A "composite type" is a "composite", and no relative of one.
                continue
            if head and (head in typical or general.get(normaliser.fold(term.name), 0) < LEXICALISED):
                yield Proposal(term.name, "broader", head, "its head")
            if modifier and key_of(self.graph, modifier) in self.chosen and not self._is_empty(modifier):
                yield Proposal(term.name, "related", modifier, "its modifier")

    def _is_empty(self, name: str) -> bool:
        normaliser = self.graph.lexicon.normaliser
        english = normaliser.language == "en" and name in lists.english()["empty_nouns"]
        return english or normaliser.fold(name) in term_rules(normaliser.language).empty

    def shortenings(self) -> Iterator[Proposal]:
        """A term means its first words alone if the text says that those are a kind of its last: "thyroid gland"."""
        for word, name in self.names.items():
            first, _, last = name.rpartition(" ")
            short, head = word_of(self.graph, first), word_of(self.graph, last)
            if short is None or head is None or short not in self.names:
                continue
            if (
                patterns_of(self.graph).counts(*DIRECTED_KINDS)[short, head]
                and self.similarity(word, short) >= SAME
            ):
                yield Proposal(name, "synonym", self.names[short], self._shown(DIRECTED_KINDS, short, head))

    def _shown(self, kinds: Sequence[str], x: int, y: int) -> str:
        kind, (times, *cited) = next(
            (kind, seen) for kind in kinds if (seen := patterns_of(self.graph).seen(kind, x, y))
        )
        return f"{times} × {kind}: {_with_source(*cited)}"

    def aliases(self) -> Iterator[Proposal]:
        for x, y in np.transpose(patterns_of(self.graph).counts("alias").nonzero()).tolist():
            if x < y and x in self.names and y in self.names and self.similarity(x, y) >= ALIKE:
                yield Proposal(self.names[x], "synonym", self.names[y], self._shown(["alias"], x, y))

    def patterns(self) -> Iterator[Proposal]:
        """Each term's one best class: a term that the text names as a class more often than it does this one.

        "X is a Y" is also said of one thing, and a single list may be misread, so those need the encoder's support.
        """
        found = patterns_of(self.graph)
        directed, listed, peers = (
            found.counts(*DIRECTED_KINDS),
            found.counts("hyponymy"),
            found.counts(*PEER_KINDS),
        )
        as_class = directed.sum(axis=0)

        def label(word: int) -> str:
            return self.names.get(word) or self.graph.lexicon.names[word]

        def is_class(x: int, y: int, times: int) -> bool:
            if (
                (y not in self.names and listed[x, y] < OFTEN_LISTED)
                or self._is_empty(label(y))
                or as_class[y] <= 2 * as_class[x] + 2
                or times <= 2 * directed[y, x] + peers[x, y] / 2
            ):
                return False
            supported = self.layer.name != "context" and self.similarity(x, y) >= SUPPORTED
            return supported or bool(times > 1 and listed[x, y])

        for x, name in self.names.items():
            row = directed[[x]]
            pairs = zip(row.indices.tolist(), row.data.tolist(), strict=True)
            fits = [(times * self.similarity(x, y), y) for y, times in pairs if is_class(x, y, times)]
            if fits and max(fits)[0] >= PLAUSIBLE:
                y = max(fits)[1]
                yield Proposal(name, "broader", label(y), self._shown(DIRECTED_KINDS, x, y))

    def associations(self) -> Iterator[Proposal]:
        """Terms that are similar, and that share sentences more than chance would have it."""
        layer = self.graph.layer("association")
        assert isinstance(layer, CountLayer)
        spelled_out = {
            short for short, (long, _) in definitions(self.graph).items() if long in self.graph.lexicon.ids
        }
        ids = np.array(
            [
                word
                for word, name in self.names.items()
                if not self._is_empty(name) and name not in spelled_out
            ],
            int,
        )
        alone = layer.arrays["sentences"][ids]
        phrases = {" ".join(pair) for name in candidates(self.graph).names for pair in pairwise(name.split())}
        for word, own in zip(ids.tolist(), alone, strict=True):
            shared = layer.shared(np.array([[word]]), ids[None])[0, 0]
            similar = self.layer.similarity(np.array([[word]]), ids[None])[0, 0]
            together = npmi(shared, own, alone, layer.entry["sentences"])
            enough = (
                (shared >= LEAST_SHARED_SENTENCES)
                & (np.minimum(together, similar) >= RELATED)
                & (ids != word)
            )
            enough &= [_may_be_peers(self.names[word], self.names[other], phrases) for other in ids.tolist()]
            best = np.argsort(-together * similar * enough, kind="stable")[:RELATED_A_TERM]
            for place in best[enough[best]]:
                evidence = (
                    f"share {shared[place]:.0f} sentences; {self.layer.name} similarity {similar[place]:.2f}"
                )
                yield Proposal(self.names[word], "related", self.names[ids[place]], evidence)

    def alone(self, relations: Sequence[Proposal]) -> Iterator[Proposal]:
        """A row for each term that is no other's synonym, and for each broader term that is not among them."""
        known = {term.name: term for term in ranked_terms(self.graph)}
        linked = (own.other if own.relation == "broader" else own.term for own in relations)
        synonyms = {own.other for own in relations if own.relation == "synonym"}
        names = [
            name
            for name in dict.fromkeys([*(term.name for term in self.terms), *linked])
            if name not in synonyms
        ]
        quoted = [known[name] for name in names if name in known and known[name].quotes]
        shown = zip(quoted, citations(self.graph, [term.quotes[0] for term in quoted]), strict=True)
        evidence = {term.name: f"{term.times:,} uses: {_with_source(*cited)}" for term, cited in shown}
        return (Proposal(name, "", "", evidence.get(name, "in a proposed relation")) for name in names)


def _may_be_peers(first: str, second: str, phrases: set[str]) -> bool:
    """Two words of one phrase share sentences by that alone. A term that ends in the other is mostly a kind of it,
    as an acronym is of the plain noun nearest to it."""
    acronyms = {name[1:] != name[1:].lower() for name in (first, second)}
    joined = f"{first} {second}" in phrases or f"{second} {first}" in phrases
    return len(acronyms) == 1 and not (joined or first.endswith(second) or second.endswith(first))


def _with_source(sentence: str, source: str = "") -> str:
    return f"{sentence}{SOURCE_MARK}{source}" if source else sentence


def proposals(graph: Graph, top: int) -> list[Proposal]:
    """For the `top` terms, most typical first. A pair of terms gets one proposal, from its surest evidence."""
    evidence = _Evidence(graph, typical_terms(graph, top)[0])
    found: dict[frozenset[str], Proposal] = {}
    for source in (
        evidence.abbreviations,
        evidence.spellings,
        evidence.shortenings,
        evidence.aliases,
        evidence.parts,
        evidence.patterns,
        evidence.associations,
    ):
        for proposal in source():
            if not is_listed(graph.lexicon, proposal.other):
                found.setdefault(frozenset((proposal.term, proposal.other)), proposal)
    relations = list(found.values())
    order = {term.name: place for place, term in enumerate(evidence.terms)}
    order = {
        own.term: order[own.other] for own in relations if own.relation == "synonym" and own.other in order
    } | order

    def rank(own: Proposal) -> tuple[int, str, int]:
        return order.get(own.term, top), own.term, ("", *RELATIONS).index(own.relation)

    return sorted([*evidence.alone(relations), *relations], key=rank)
