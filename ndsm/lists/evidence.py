"""The evidence that a text and a name stand for one concept. Each measure runs from 0 to 1."""

from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix

from ndsm.lists.arrays import each_pair, ranges, row_products
from ndsm.lists.names import abbreviation
from ndsm.lists.terms import Space, Terms
from ndsm.lists.vocabulary import senses_of
from ndsm_loader.threads import cached_property

BLOCK_CELLS = 2**20
INDIRECT = 0.9
"""What a synonym or an abbreviation is worth, beside the same letters."""
SAME_WORDS = 0.5
"""Terms whose trigrams have this cosine are worded alike."""
SHORTENING = 0.85
"""An abbreviation has at most this share of the letters. A text with more is another spelling."""


@dataclass(frozen=True)
class Evidence:
    """On some pairs of a text's variant (`asked`) and a name (`names`), by their numbers."""

    space: Space
    asked: np.ndarray
    names: np.ndarray

    @cached_property
    def _letters(self) -> tuple[np.ndarray, np.ndarray]:
        return self.space.letters[0][self.asked], self.space.letters[1][self.names]

    @cached_property
    def same_letters(self) -> np.ndarray:
        return np.equal(*self._letters)

    @cached_property
    def synonymy(self) -> np.ndarray:
        """How far WordNet gives the two whole terms one sense."""
        words, sides = self.space.vocabulary.words, []
        for terms, rows in ((self.space.asked, self.asked), (self.space.names, self.names)):
            distinct, back = np.unique(rows, return_inverse=True)
            forms = [" ".join(words[terms[row]]) for row in distinct.tolist()]
            sides.append(senses_of(self.space.graph, forms)[back])
        return np.sqrt(row_products(*sides)).clip(max=1)

    @cached_property
    def abbreviation(self) -> np.ndarray:
        """How well the shorter abbreviates the several words of the longer.

        An ordinary word abbreviates nothing, unless it is in capitals. Nor does the start of one word, since any
        short name starts some longer one.
        """
        space, vocabulary, letters = self.space, self.space.vocabulary, self._letters
        sizes = np.array([list(map(len, side)) for side in letters])
        within = each_pair(LCSseq.similarity, *letters) == sizes.min(axis=0)
        possible = within & (each_pair(Prefix.similarity, *letters) > 0) & (sizes.min(axis=0) > 1)
        possible &= sizes.min(axis=0) <= SHORTENING * sizes.max(axis=0)
        values = np.zeros(len(self.asked))
        for row in np.flatnonzero(possible & ~self.same_letters).tolist():
            sides = (space.asked, self.asked[row]), (space.names, self.names[row])
            side = int(sizes[:, row].argmin())
            (terms, short), (others, long) = sides[side], sides[1 - side]
            own, words = terms[short], others[long]
            new = own[~np.isin(vocabulary.keys[own], vocabulary.keys[words])]
            is_word = (vocabulary.ordinary[new] | vocabulary.stop[new]).any() and not terms.texts[
                short
            ].isupper()
            if not vocabulary.label[new].all() and not is_word and (~vocabulary.stop[words]).sum() > 1:
                values[row] = abbreviation(
                    letters[side][row], vocabulary.spellings[words].tolist(), vocabulary.stop[words].tolist()
                )
        return values

    def _coverages(self, terms: Terms, rows: np.ndarray) -> np.ndarray:
        """Two rows: how much of the text has its like in one of `terms`, and how much of that term in the text.

        Each word counts by its weight, and by its similarity to the most similar word on the other side.
        """
        cells = np.cumsum(self.space.asked.lengths[self.asked] * terms.lengths[rows]) // BLOCK_CELLS
        parts = np.split(np.arange(len(rows)), np.flatnonzero(np.diff(cells)) + 1)
        return np.hstack([self._coverage(self.asked[part], terms, rows[part]) for part in parts])

    def _coverage(self, asked: np.ndarray, terms: Terms, rows: np.ndarray) -> np.ndarray:
        space = self.space
        places, pairs = ranges(space.asked.starts[asked], space.asked.lengths[asked])
        other_places, other_pairs = ranges(terms.starts[rows], terms.lengths[rows])
        words, other_words = space.asked.words[places], terms.words[other_places]
        other, one = ranges(other_pairs.searchsorted(pairs), terms.lengths[rows][pairs])
        similarity = space.vocabulary.similarity(words[one], other_words[other])
        shares = []
        for own, cells, owners in ((words, one, pairs), (other_words, other, other_pairs)):
            best, weights = np.zeros(len(own)), space.weights[own]
            np.maximum.at(best, cells, similarity)
            totals = np.bincount(owners, weights, len(rows))
            shares.append(np.bincount(owners, best * weights, len(rows)) / np.where(totals > 0, totals, 1))
        return np.array(shares)

    @cached_property
    def identity(self) -> np.ndarray:
        """Whether they are one term: by their letters, as an abbreviation, or as synonyms in WordNet."""
        return np.maximum(self.same_letters, INDIRECT * np.maximum(self.abbreviation, self.synonymy))

    @cached_property
    def _covered(self) -> np.ndarray:
        return np.maximum(self._coverages(self.space.names, self.names), self.identity)

    def alignment(self) -> np.ndarray:
        """The share of the text that the name covers, times the share of the name that the text covers."""
        return self._covered.prod(axis=0)

    def coverage(self) -> np.ndarray:
        """The share of the text that the name covers, or that the concept's definition does."""
        defined, concepts = self.space.defined, self.space.names.owners[self.names]
        return np.maximum(self._covered[0], self._coverages(defined, concepts)[0] * defined.worth[concepts])

    def coincidence(self) -> np.ndarray:
        """Where only an abbreviation joins them: the probability that its letters fit some name by chance."""
        lengths = np.min([[*map(len, side)] for side in self._letters], axis=0)
        chance = 1 - (1 - float(len(ascii_lowercase)) ** -lengths) ** len(self.space.names)
        return chance * (self.abbreviation > self.synonymy)

    def conflict(self) -> np.ndarray:
        """Whether each has a number or a letter that the other lacks, or they are worded alike but one is negated."""
        first, second = self.space.labels[0][self.asked], self.space.labels[1][self.names]
        shared = row_products(first, second)
        numbered = (np.diff(first.indptr) > shared) & (np.diff(second.indptr) > shared)
        negated = self.space.negated[0][self.asked] != self.space.negated[1][self.names]
        trigrams = row_products(self.space.grams[0][self.asked], self.space.grams[1][self.names])
        return (numbered | negated & (trigrams > SAME_WORDS)) & (self.identity == 0)
