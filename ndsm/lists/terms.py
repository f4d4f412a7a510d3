"""The names of a glossary's concepts and the texts that are sought among them, as arrays over one vocabulary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from scipy.sparse import csr_array, diags_array

from ndsm.graph.graph import Graph
from ndsm.lexical.grammar import grammar_of
from ndsm.lexical.spelling import Speller
from ndsm.lists.arrays import counts, numbered, ranges, row_products
from ndsm.lists.names import affirmed, core_of, parts_of, shorter_forms, words_of
from ndsm.lists.vocabulary import Vocabulary
from ndsm.senses.inventory import has_senses, inventory_of
from ndsm_loader.io.glossaries import Concept
from ndsm_loader.threads import cached_property

SYNONYM, SHORTER, CORRECTED, PART = 0.99, 0.98, 0.97, 0.9
"""What a match through each kind of variant is worth, beside one between a text as typed and a label."""
DEFINITION_WORDS = 100
LONG_LIST = 20_000
"""With more names than this, work that would be done for each of them is done for a few, or not at all."""


class Variant(NamedTuple):
    """One way to write the concept, or the text, that is numbered `owner`."""

    owner: int
    text: str
    worth: float


@dataclass(frozen=True)
class Terms:
    """Term n has the words from starts[n] to starts[n + 1]. The terms of one owner stand together."""

    texts: list[str]
    owners: np.ndarray
    worth: np.ndarray
    words: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, graph: Graph, variants: Iterator[Variant], numbers: dict[str, int]) -> "Terms":
        owners, texts, worth = zip(*variants, strict=True)
        rows = (words_of(graph.lexicon.normaliser, text, graph.lexicon.ids) for text in texts)
        return cls(list(texts), np.array(owners), np.array(worth, np.float32), *numbered(rows, numbers))

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def __getitem__(self, term: int) -> np.ndarray:
        return self.words[self.starts[term] : self.starts[term + 1]]

    def of_owners(self, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """All the terms of some owners, and the place in `owners` that each is for."""
        starts = self.owners.searchsorted(owners)
        return ranges(starts, self.owners.searchsorted(owners, "right") - starts)

    def joined(self, spellings: np.ndarray) -> np.ndarray:
        """Each term with nothing between its words. One with no word stands as it is."""
        flat, starts = spellings[self.words].tolist(), self.starts.tolist()
        rows = zip(starts, starts[1:], self.texts, strict=False)
        return np.array(["".join(flat[start:end]) or text for start, end, text in rows], object)


def _names(concepts: Sequence[Concept]) -> Iterator[Variant]:
    for owner, concept in enumerate(concepts):
        names = {concept.label: 1.0} | dict.fromkeys(concept.synonyms, SYNONYM)
        forms = {form: SHORTER for name in names for form in shorter_forms(name) if form not in names}
        yield from (Variant(owner, *name) for name in (names | forms).items())


def _definitions(graph: Graph, terms: Sequence[tuple[str, str]], glossed: bool) -> Iterator[Variant]:
    """Given terms and their own definitions: those, or with `glossed` WordNet's likeliest, at that sense's odds."""
    likeliest = {}
    if glossed and has_senses(graph):
        inventory = inventory_of(graph)
        for owner, (term, definition) in enumerate(terms):
            form = " ".join(words_of(graph.lexicon.normaliser, term, graph.lexicon.ids))
            found = inventory.dictionary.written(form) or inventory.dictionary.candidates(term.lower())
            if found and not definition:
                likeliest[owner] = int(found.senses[found.priors.argmax()]), float(found.priors.max())
    senses = inventory.described([sense for sense, _ in likeliest.values()]) if likeliest else []
    glosses = {
        owner: Variant(owner, f"{', '.join(sense.words)}: {sense.definition}", odds)
        for (owner, (_, odds)), sense in zip(likeliest.items(), senses, strict=True)
        if sense.definition
    }
    for owner, (term, definition) in enumerate(terms):
        opening = " ".join(definition.split()[:DEFINITION_WORDS])
        yield glosses.get(owner) or Variant(owner, opening and f"{term}: {opening}", 1)


def _unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(row_products(matrix, matrix))
    return csr_array(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix)


class Space:
    """A glossary and some texts. Only the glossary sets the weights, so no text's match depends on another text.

    `asked` holds the texts' variants, and `names` the concepts'. `defined` has a term for each concept, and
    `explained` one for each of `asked`. Each is a definition, or is empty.
    """

    def __init__(self, graph: Graph, texts: Sequence[str], concepts: Sequence[Concept]) -> None:
        self.graph = graph
        self.numbers: dict[str, int] = {}
        self.names = Terms.of(graph, _names(concepts), self.numbers)
        self.is_long = len(self.names) > LONG_LIST
        self._frequencies = dict(zip(self.numbers, np.bincount(self.names.words).tolist(), strict=True))
        self.defined = self._defining([(concept.label, concept.definition) for concept in concepts])
        self.listed_words = frozenset(self.numbers)
        self.corrections = self._corrections(texts)
        self.asked = Terms.of(graph, self._variants(texts), self.numbers)
        self.explained = self._defining([(text, "") for text in self.asked.texts])
        self.vocabulary = Vocabulary(graph, list(self.numbers))

    def _defining(self, terms: Sequence[tuple[str, str]]) -> Terms:
        return Terms.of(self.graph, _definitions(self.graph, terms, not self.is_long), self.numbers)

    def _corrections(self, texts: Sequence[str]) -> dict[str, str]:
        """For each word that neither the glossary nor the network knows, a word of a name that is one slip away.

        Two slips would lead from many a rare term to another, as from "hypoxemia" to "hyperemia".
        """
        normaliser = self.graph.lexicon.normaliser
        typed = {word for text in texts for word in words_of(normaliser, text) if word.isalpha()}
        new = sorted(typed - self.listed_words)
        unknown = np.array(new, object)[~Vocabulary(self.graph, new).known].tolist()
        speller = Speller(self._frequencies if unknown else {})
        nearest = {word: near[0] for word in unknown if (near := speller.near(word))}
        grammar = grammar_of(normaliser.language)
        return {
            word: meant
            for word, meant in nearest.items()
            if OSA.distance(word, meant) <= 1 and meant not in grammar.reprefixed(word)
        }

    def _variants(self, texts: Sequence[str]) -> Iterator[Variant]:
        for owner, text in enumerate(texts):
            whole = affirmed(self.graph.lexicon.normaliser, text)
            core = core_of(self.graph.lexicon.normaliser, whole)
            forms = dict.fromkeys(parts_of(core), PART) | dict.fromkeys([core, *shorter_forms(core)], SHORTER)
            for form, worth in (forms | {whole: 1.0}).items():
                yield Variant(owner, form, worth)
                words = words_of(self.graph.lexicon.normaliser, form)
                if not self.corrections.keys().isdisjoint(words):
                    corrected = " ".join(self.corrections.get(word, word) for word in words)
                    yield Variant(owner, corrected, worth * CORRECTED)

    def bags(self, terms: Terms) -> csr_array:
        return counts(terms.words, terms.starts, len(self.vocabulary))

    @cached_property
    def weights(self) -> np.ndarray:
        """A word weighs by its rarity in the language, and by its rarity among the names."""
        keys = self.vocabulary.keys
        found = np.bincount(keys[self.names.words], minlength=len(keys))[keys]
        idf = np.log((1 + len(self.names)) / (1 + np.minimum(found, len(self.names)))) + 1
        return (self.vocabulary.rarity * np.sqrt(idf)).astype(np.float32)

    @cached_property
    def grams(self) -> list[csr_array]:
        """For `asked` and for `names`: unit tf-idf vectors of character trigrams."""
        sides = [self.bags(terms) @ self.vocabulary.grams for terms in (self.asked, self.names)]
        found = np.bincount(sides[1].indices, minlength=sides[1].shape[1])
        idf = diags_array((np.log((1 + len(self.names)) / (1 + found)) + 1).astype(np.float32))
        return [_unit_rows(side @ idf) for side in sides]

    @cached_property
    def letters(self) -> list[np.ndarray]:
        """For `asked` and for `names`: each term with nothing between its words."""
        return [terms.joined(self.vocabulary.spellings) for terms in (self.asked, self.names)]

    @cached_property
    def acronyms(self) -> list[np.ndarray]:
        """For `asked` and for `names`: the initials of each term's content words."""
        initials = np.array([word[:1] for word in self.vocabulary.spellings], object)
        initials[self.vocabulary.stop] = ""
        return [terms.joined(initials) for terms in (self.asked, self.names)]

    @cached_property
    def negated(self) -> list[np.ndarray]:
        """For `asked` and for `names`: whether each term has a negation."""
        normaliser = self.graph.lexicon.normaliser
        prefixes = grammar_of(normaliser.language).negative_prefixes
        negations = np.array(
            [normaliser.is_negation(word) or word in prefixes for word in self.numbers], bool
        )
        return [self.bags(terms) @ negations > 0 for terms in (self.asked, self.names)]

    @cached_property
    def labels(self) -> list[csr_array]:
        """For `asked` and for `names`: which numbers and letters each term has."""
        vocabulary = self.vocabulary
        starts = np.append(0, np.cumsum(vocabulary.label))
        keyed = counts(vocabulary.keys[vocabulary.label], starts, len(vocabulary))
        return [(self.bags(terms) @ keyed).sign() for terms in (self.asked, self.names)]
