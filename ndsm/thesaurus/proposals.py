"""Proposes synonyms, broader terms and related terms, from evidence that a small corpus can give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import CountLayer, VectorLayer
from ndsm.lexical.patterns import patterns_of
from ndsm.thesaurus.terms import as_word, definitions, typical_words
from ndsm_loader.measures.association import npmi
from ndsm_loader.store.schema import PATTERN_KINDS
from ndsm_loader.text import lists

RELATIONS = ("synonym", "broader", "narrower", "related")
RELATED_A_TERM, LEAST_SHARED_SENTENCES = 2, 3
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
    """`other` is the term's synonym, its broader term, or related to it."""

    term: str
    relation: str
    other: str
    evidence: str


@dataclass(frozen=True)
class _Evidence:
    graph: Graph
    words: list[int]

    @property
    def names(self) -> list[str]:
        return self.graph.lexicon.names

    @cached_property
    def layer(self) -> VectorLayer:
        return self.graph.vector_layer(
            next(name for name in ("encoder", "vectors", "context") if name in self.graph.layers)
        )

    def similarity(self, first: int, second: int) -> float:
        return float(self.layer.pairwise(np.array([first]), np.array([second]))[0])

    def abbreviations(self) -> Iterator[Proposal]:
        chosen = {self.names[word] for word in self.words}
        for short, (long, times) in definitions(self.graph).items():
            name = as_word(self.graph, long)
            if name != short and (short in chosen or name in chosen):
                evidence = f'the text defines "{long} ({short})", {times} {"times" if times > 1 else "time"}'
                yield Proposal(name, "synonym", short, evidence)

    def spellings(self) -> Iterator[Proposal]:
        """Terms with one spelling key. Where their letters differ, their meanings must be close too."""
        language = self.graph.lexicon.normaliser.language
        chosen = {spelling_key(self.names[word], language): word for word in reversed(self.words)}
        for word, name in enumerate(self.names):
            usual = chosen.get(spelling_key(name, language), word)
            if usual != word and (
                _solid(name) == _solid(self.names[usual]) or self.similarity(word, usual) >= PLAUSIBLE
            ):
                yield Proposal(self.names[usual], "synonym", name, "another spelling")

    def heads(self) -> Iterator[Proposal]:
        """In English a term is a kind of its last words, unless those say too little to be a term."""
        lexicon, chosen = self.graph.lexicon, set(self.words)
        for word in self.words if lexicon.normaliser.language == "en" else ():
            parts = self.names[word].split()
            starts = () if "of" in parts else range(1, len(parts))
            endings = (lexicon.read(" ".join(parts[start:])).content for start in starts)
            head = next(
                (ending[0].id for ending in endings if len(ending) == 1 and ending[0].id in chosen), None
            )
            if head is not None and not self._is_empty(head):
                yield Proposal(self.names[word], "broader", self.names[head], "its own last words")

    def _is_empty(self, word: int) -> bool:
        english = self.graph.lexicon.normaliser.language == "en"
        return english and self.names[word] in lists.english()["empty_nouns"]

    def shortenings(self) -> Iterator[Proposal]:
        """A term that means the same without its last word: "thyroid gland", "typhoid fever"."""
        chosen = {self.names[word]: word for word in self.words}
        pairs = ((word, chosen.get(name.rpartition(" ")[0])) for name, word in chosen.items())
        ranked = sorted(
            (self.similarity(word, short), word, short) for word, short in pairs if short is not None
        )
        closest = {short: (similarity, word) for similarity, word, short in ranked}
        for short, (similarity, word) in closest.items():
            if similarity >= SAME:
                evidence = f"its first words; {self.layer.name} similarity {similarity:.2f}"
                yield Proposal(self.names[word], "synonym", self.names[short], evidence)

    def _quoted(self, kinds: Sequence[str], x: int, relation: str, y: int) -> Proposal:
        kind, (times, sentence) = next(
            (kind, seen) for kind in kinds if (seen := patterns_of(self.graph).seen(kind, x, y))
        )
        return Proposal(self.names[x], relation, self.names[y], f"{times} × {kind}: {sentence}")

    def aliases(self) -> Iterator[Proposal]:
        chosen = set(self.words)
        for x, y in np.transpose(patterns_of(self.graph).counts("alias").nonzero()).tolist():
            if x < y and {x, y} <= chosen and self.similarity(x, y) >= ALIKE:
                yield self._quoted(["alias"], x, "synonym", y)

    def patterns(self) -> Iterator[Proposal]:
        """Each term's one best class: a term that the text names as a class more often than it does this one."""
        directed = patterns_of(self.graph).counts(*PATTERN_KINDS[:2])
        as_class = directed.sum(axis=0)
        classes = {word for word in self.words if not self._is_empty(word)}
        for x in self.words:
            row = directed[[x]]
            fits = [
                (times * self.similarity(x, y), y)
                for y, times in zip(row.indices.tolist(), row.data.tolist(), strict=True)
                if y in classes and as_class[y] > 2 * as_class[x] + 2 and times > 2 * directed[y, x]
            ]
            if fits and max(fits)[0] >= PLAUSIBLE:
                yield self._quoted(PATTERN_KINDS[:2], x, "broader", max(fits)[1])

    def associations(self) -> Iterator[Proposal]:
        """Terms that are similar, and that share sentences more than chance would have it."""
        layer = self.graph.layer("association")
        ids = np.array([word for word in self.words if not self._is_empty(word)], int)
        assert isinstance(layer, CountLayer)
        spelled_out = {
            short for short, (long, _) in definitions(self.graph).items() if long in self.graph.lexicon.ids
        }
        ids = ids[[self.names[word] not in spelled_out for word in ids]]
        alone = layer.arrays["sentences"][ids]
        for word, own in zip(ids.tolist(), alone, strict=True):
            shared = layer.shared(np.array([[word]]), ids[None])[0, 0]
            similar = self.layer.similarity(np.array([[word]]), ids[None])[0, 0]
            together = npmi(shared, own, alone, layer.entry["sentences"])
            enough = (shared >= LEAST_SHARED_SENTENCES) & (np.minimum(together, similar) >= RELATED)
            best = np.argsort(-together * similar * enough, kind="stable")[:RELATED_A_TERM]
            for place in best[enough[best]]:
                evidence = (
                    f"share {shared[place]:.0f} sentences; {self.layer.name} similarity {similar[place]:.2f}"
                )
                yield Proposal(self.names[word], "related", self.names[ids[place]], evidence)


def proposals(graph: Graph, top: int) -> list[Proposal]:
    """For the `top` terms, most typical first. A pair of terms gets one proposal, from its surest evidence."""
    words, _ = typical_words(graph, top)
    evidence = _Evidence(graph, words)
    found: dict[frozenset[str], Proposal] = {}
    for source in (
        evidence.abbreviations,
        evidence.spellings,
        evidence.shortenings,
        evidence.aliases,
        evidence.heads,
        evidence.patterns,
        evidence.associations,
    ):
        for proposal in source():
            found.setdefault(frozenset((proposal.term, proposal.other)), proposal)
    order = {evidence.names[word]: place for place, word in enumerate(evidence.words)}

    def rank(own: Proposal) -> tuple[int, str, int]:
        return order.get(own.term, order.get(own.other, 0)), own.term, RELATIONS.index(own.relation)

    return sorted(found.values(), key=rank)
