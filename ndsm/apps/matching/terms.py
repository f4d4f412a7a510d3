"""A glossary's names and the texts that are sought among them, as arrays over one vocabulary."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from scipy.sparse import csr_array, diags_array

from ndsm.apps.matching.arrays import counts, numbered, ranges
from ndsm.apps.matching.names import affirmed, core_of, parts_of, shorter_forms, words_of
from ndsm.apps.matching.vocabulary import Vocabulary
from ndsm.core.io.glossaries import Concept
from ndsm.core.measures.nearest import sparse_unit
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.reading.grammar import grammar_of
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.reading.spelling import Speller

MAX_DEFINITION_WORDS = 100
LONG_LIST = 20_000
"""A glossary with more names than this gets no definitions from WordNet, and the encoder reads only finalists."""


class Term(NamedTuple):
    """A name or a definition of the concept, or the text, whose index is `owner`.

    `weight` is 1 for what the user wrote, and 0 for a variant that ndsm derived from it. For a definition from
    WordNet, it is the probability of that sense.
    """

    owner: int
    text: str
    weight: float


class Terms:
    """Term n has the words from `starts[n]` to `starts[n + 1]`. The terms of one owner are consecutive."""

    def __init__(self, index: "TermIndex", terms: Iterable[Term]) -> None:
        self._index = index
        owners, self.texts, weights = zip(*terms, strict=True)
        self.owners, self.weights = np.array(owners), np.array(weights, np.float32)
        self.words, self.starts = numbered(map(index.tokenise, self.texts), index.word_ids)
        self.lengths = np.diff(self.starts)

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, term: int) -> np.ndarray:
        return self.words[self.starts[term] : self.starts[term + 1]]

    def of_owners(self, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """All the terms of some owners, and for each term the index of its owner in `owners`."""
        starts = self.owners.searchsorted(owners)
        return ranges(starts, self.owners.searchsorted(owners, "right") - starts)

    @property
    def bags(self) -> csr_array:
        """The count of each word in each term."""
        return counts(self.words, self.starts, len(self._index.word_ids))

    @cached_property
    def trigrams(self) -> csr_array:
        """Unit tf-idf vectors of character trigrams."""
        return sparse_unit(self.bags @ self._index.word_trigrams)

    @cached_property
    def letters(self) -> np.ndarray:
        """Each term with nothing between its words."""
        return self._joined(self._index.vocabulary.spellings.tolist())

    @cached_property
    def acronyms(self) -> np.ndarray:
        """The initials of each term's content words."""
        vocabulary = self._index.vocabulary
        return self._joined([word[:1] for word in np.where(vocabulary.stop, "", vocabulary.spellings)])

    def _joined(self, spellings: list[str]) -> np.ndarray:
        """Join the spellings of each term's words. A term with no word stays as it is."""
        flat, starts = np.array(spellings, object)[self.words].tolist(), self.starts.tolist()
        rows = zip(starts, starts[1:], self.texts, strict=False)
        return np.array(["".join(flat[start:end]) or text for start, end, text in rows], object)


def _names(concepts: Sequence[Concept]) -> Iterator[Term]:
    """Each concept's label, then its synonyms, and then their shorter forms."""
    for owner, concept in enumerate(concepts):
        names = dict.fromkeys([concept.label, *concept.synonyms], 1)
        shorter = {form: 0 for name in names for form in shorter_forms(name) if form not in names}
        yield from (Term(owner, *name) for name in (names | shorter).items())


class TermIndex:
    """A glossary and some texts. Only the glossary sets the weights, so no text's match depends on another text.

    `queries` holds the texts' variants, and `names` the concepts' names. `definitions` has a term for each concept,
    and `glosses` has one for each query. Each of those is a definition, or is empty.
    """

    def __init__(self, graph: Graph, texts: Sequence[str], concepts: Sequence[Concept]) -> None:
        self.graph, self._normaliser = graph, graph.lexicon.normaliser
        self.word_ids: dict[str, int] = {}
        self.names = Terms(self, _names(concepts))
        self.is_long = len(self.names) > LONG_LIST
        frequencies = dict(zip(self.word_ids, np.bincount(self.names.words).tolist(), strict=True))
        self.definitions = self._definitions(concepts)
        self.glossary_words = frozenset(self.word_ids)
        self.corrections = self._corrections(texts, frequencies)
        self.queries = Terms(self, self._variants(texts))
        self.glosses = self._definitions(list(map(Concept, self.queries.texts)))
        self.vocabulary = Vocabulary(graph, list(self.word_ids))

    def tokenise(self, text: str) -> list[str]:
        return words_of(self._normaliser, text, self.graph.lexicon.ids)

    def _definitions(self, concepts: Sequence[Concept]) -> Terms:
        """Each concept's own definition, or else that of its label's likeliest sense in WordNet."""
        terms, senses, priors = [], {}, {}
        inventory = has_senses(self.graph) and not self.is_long and inventory_of(self.graph)
        for owner, concept in enumerate(concepts):
            opening = " ".join(concept.definition.split()[:MAX_DEFINITION_WORDS])
            terms.append(Term(owner, opening and f"{concept.label}: {opening}", 1))
            if inventory and not opening:
                dictionary, form = inventory.dictionary, " ".join(self.tokenise(concept.label))
                if entry := dictionary.written(form) or dictionary.candidates(concept.label.lower()):
                    senses[owner], priors[owner] = (
                        int(entry.senses[entry.priors.argmax()]),
                        entry.priors.max(),
                    )
        if inventory:
            for owner, sense in zip(senses, inventory.described(list(senses.values())), strict=True):
                if sense.definition:
                    terms[owner] = Term(owner, f"{', '.join(sense.words)}: {sense.definition}", priors[owner])
        return Terms(self, terms)

    def _corrections(self, texts: Sequence[str], frequencies: dict[str, int]) -> dict[str, str]:
        """For each word that neither the glossary nor the network knows, a word of a name that is one edit away.

        Two edits would lead from many a rare term to another, as from "hypoxemia" to "hyperemia".
        """
        typed = {word for text in texts for word in words_of(self._normaliser, text) if word.isalpha()}
        new = sorted(typed - self.glossary_words)
        unknown = np.array(new, object)[~Vocabulary(self.graph, new).known].tolist()
        speller, grammar = Speller(frequencies if unknown else {}), grammar_of(self._normaliser.language)
        return {
            word: meant
            for word in unknown
            for meant in speller.near(word)[:1]
            if OSA.distance(word, meant) <= 1 and meant not in grammar.reprefixed(word)
        }

    def _variants(self, texts: Sequence[str]) -> Iterator[Term]:
        for owner, text in enumerate(texts):
            whole = affirmed(self._normaliser, text)
            core = core_of(self._normaliser, whole)
            for form in dict.fromkeys([whole, core, *shorter_forms(core), *parts_of(core)]):
                yield Term(owner, form, form == whole)
                words = words_of(self._normaliser, form)
                if self.corrections.keys() & words:
                    yield Term(owner, " ".join(self.corrections.get(word, word) for word in words), 0)

    def _idf(self, frequencies: np.ndarray) -> np.ndarray:
        """Smoothed inverse document frequency, where each name is a document."""
        names = len(self.names)
        return (np.log((1 + names) / (1 + frequencies.clip(max=names))) + 1).astype(np.float32)

    @cached_property
    def word_weights(self) -> np.ndarray:
        """A word weighs by its rarity in the language, and by its lemma's rarity among the names."""
        lemmas = self.vocabulary.lemmas
        frequencies = np.bincount(lemmas[self.names.words], minlength=len(lemmas))[lemmas]
        return (self.vocabulary.rarity * np.sqrt(self._idf(frequencies))).astype(np.float32)

    @cached_property
    def word_trigrams(self) -> csr_array:
        """The tf-idf of each character trigram in each word."""
        ids: dict[tuple[str, ...], int] = {}
        rows = (zip(f" {word}", word, f"{word[1:]} ", strict=False) for word in self.vocabulary.spellings)
        trigrams = counts(*numbered(rows, ids), len(ids))
        frequencies = np.bincount((self.names.bags @ trigrams).indices, minlength=len(ids))
        return trigrams @ diags_array(self._idf(frequencies))
