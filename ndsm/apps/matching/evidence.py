"""The evidence that a query and a name stand for one concept. Each measure runs from 0 to 1."""

from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix

from ndsm.apps.matching.arrays import each_pair, ranges, row_products
from ndsm.apps.matching.names import abbreviates
from ndsm.apps.matching.terms import TermIndex, Terms
from ndsm.apps.matching.vocabulary import senses_of
from ndsm.core.threads import BLOCK_CELLS, cached_property

MAX_ABBREVIATION_SHARE = 0.85
"""An abbreviation has at most this share of the letters. A text with more is another spelling."""


@dataclass(frozen=True)
class Evidence:
    """The measures of some pairs, which `queries` and `names` give as rows of the index."""

    index: TermIndex
    queries: np.ndarray
    names: np.ndarray

    @cached_property
    def _letters(self) -> tuple[np.ndarray, np.ndarray]:
        return self.index.queries.letters[self.queries], self.index.names.letters[self.names]

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.array([list(map(len, side)) for side in self._letters])

    @cached_property
    def same_letters(self) -> np.ndarray:
        return np.equal(*self._letters)

    @cached_property
    def synonymy(self) -> np.ndarray:
        """How far WordNet gives the two whole terms one sense."""
        words, sides = self.index.vocabulary.words, []
        for terms, rows in ((self.index.queries, self.queries), (self.index.names, self.names)):
            distinct, inverse = np.unique(rows, return_inverse=True)
            forms = [" ".join(words[terms[row]]) for row in distinct.tolist()]
            sides.append(senses_of(self.index.graph, forms)[inverse])
        return np.sqrt(row_products(*sides)).clip(max=1)

    @cached_property
    def abbreviation(self) -> np.ndarray:
        """Whether the shorter term abbreviates the longer. A quick test of their letters rules most pairs out."""
        shorter, longer = np.sort(self._lengths, axis=0)
        possible = (each_pair(LCSseq.similarity, *self._letters) == shorter) & (shorter > 1)
        possible &= (each_pair(Prefix.similarity, *self._letters) > 0) & (
            shorter <= MAX_ABBREVIATION_SHARE * longer
        )
        for row in np.flatnonzero(possible).tolist():
            query, name = (self.index.queries, self.queries[row]), (self.index.names, self.names[row])
            short, long = (query, name) if self._lengths[0, row] == shorter[row] else (name, query)
            possible[row] = self._abbreviates(*short, *long)
        return possible

    def _abbreviates(self, short_terms: Terms, short: int, long_terms: Terms, long: int) -> bool:
        """An ordinary word abbreviates nothing, unless it is in capitals.

        The long form must have several content words, since any short name is the start of some longer word.
        """
        vocabulary, words = self.index.vocabulary, long_terms[long]
        new = short_terms[short][~np.isin(vocabulary.lemmas[short_terms[short]], vocabulary.lemmas[words])]
        is_word = (vocabulary.ordinary[new] | vocabulary.stop[new]).any() and not short_terms.texts[
            short
        ].isupper()
        if is_word or vocabulary.label[new].all() or (~vocabulary.stop[words]).sum() < 2:
            return False
        return abbreviates(short_terms.letters[short], vocabulary.spellings[words], vocabulary.stop[words])

    @cached_property
    def identity(self) -> np.ndarray:
        """Whether they are one term: by their letters, as an abbreviation, or as synonyms in WordNet."""
        return np.maximum(self.same_letters | self.abbreviation, self.synonymy)

    def _coverages(self, terms: Terms, rows: np.ndarray) -> np.ndarray:
        """Two rows: the share of each query that one of `terms` covers, and the share of that term that it covers.

        Each word counts by its weight, times its similarity to the most similar word on the other side.
        """
        batch = np.cumsum(self.index.queries.lengths[self.queries] * terms.lengths[rows]) // BLOCK_CELLS
        batches = np.split(np.arange(len(rows)), np.flatnonzero(np.diff(batch)) + 1)
        return np.hstack([self._batch_coverages(self.queries[part], terms, rows[part]) for part in batches])

    def _batch_coverages(self, queries: np.ndarray, terms: Terms, rows: np.ndarray) -> np.ndarray:
        index = self.index
        query_tokens, query_pairs = ranges(index.queries.starts[queries], index.queries.lengths[queries])
        term_tokens, term_pairs = ranges(terms.starts[rows], terms.lengths[rows])
        query_words, term_words = index.queries.words[query_tokens], terms.words[term_tokens]
        # Within each pair, every word of the query meets every word of the term.
        of_term, of_query = ranges(term_pairs.searchsorted(query_pairs), terms.lengths[rows][query_pairs])
        similarity = index.vocabulary.similarity(query_words[of_query], term_words[of_term])
        shares = []
        for words, cells, pairs in ((query_words, of_query, query_pairs), (term_words, of_term, term_pairs)):
            best, weights = np.zeros(len(words)), index.word_weights[words]
            np.maximum.at(best, cells, similarity)
            totals = np.bincount(pairs, weights, len(rows))
            shares.append(np.bincount(pairs, best * weights, len(rows)) / totals.clip(1e-9))
        return np.array(shares)

    @cached_property
    def _name_coverages(self) -> np.ndarray:
        return np.maximum(self._coverages(self.index.names, self.names), self.identity)

    def alignment(self) -> np.ndarray:
        """The share of the query that the name covers, times the share of the name that the query covers."""
        return self._name_coverages.prod(axis=0)

    def coverage(self) -> np.ndarray:
        """The share of the query that the name covers, or that the concept's definition does."""
        definitions, concepts = self.index.definitions, self.index.names.owners[self.names]
        by_definition = self._coverages(definitions, concepts)[0] * definitions.weights[concepts]
        return np.maximum(self._name_coverages[0], by_definition)

    def coincidence(self) -> np.ndarray:
        """Where only an abbreviation joins them, the probability that its letters fit some name by chance."""
        chance = 1 - (1 - float(len(ascii_lowercase)) ** -self._lengths.min(axis=0)) ** len(self.index.names)
        return chance * (self.abbreviation > self.synonymy)
