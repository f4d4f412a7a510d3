"""Pairs of texts as the senses see them: their words, those words' weights, and how alike any two are.

A list of two has an array for the first texts and one for the second, each with a row for each pair.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.threads import cached_property
from ndsm.graph.texts import trimmed

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from ndsm.reading.disambiguation import Disambiguated

SAME_MEANING = 0.9
"""Two words with this cosine stand for each other, so neither sets its text apart."""
LIKENESS_DISCOUNT = 0.7
"""Words that are opposed in one sense and alike in another are less opposed, by this share of their likeness."""


def _meeting(first: "csr_array", second: "csr_array") -> np.ndarray:
    """Row by row, the largest product of two words' weights on one sense."""
    return first.multiply(second).max(axis=1).toarray().ravel() if first.shape[0] else np.zeros(0)


@dataclass(frozen=True)
class InSenses:
    """`first` and `second` are the indices in `texts` of each pair's two texts."""

    texts: "Disambiguated"
    first: np.ndarray
    second: np.ndarray

    @cached_property
    def words(self) -> list[np.ndarray]:
        return [trimmed(self.texts.word_indices[rows]) for rows in (self.first, self.second)]

    @cached_property
    def weights(self) -> list[np.ndarray]:
        return [self.texts.word_weights[words] for words in self.words]

    @cached_property
    def between(self) -> np.ndarray:
        """The cosine of each word of the first text with each word of the second, or 0 if it is negative."""
        first, second = (self.texts.word_vectors[words] for words in self.words)
        return np.clip(first @ second.swapaxes(1, 2), 0, 1)

    def name(self, word: int) -> str:
        return self.texts.words[word].written(self.texts.inventory.graph.lexicon)

    @cached_property
    def meetings(self) -> list[np.ndarray]:
        """How strongly each word meets its nearest word of the other text, up the taxonomy."""
        ancestors, meetings = self.texts.ancestors, [np.zeros(words.shape) for words in self.words]
        for side, words in enumerate(self.words):
            partners = np.take_along_axis(self.words[1 - side], self.between.argmax(axis=2 - side), 1)
            real = words >= 0
            meetings[side][real] = _meeting(ancestors[words[real]], ancestors[partners[real]])
        return meetings

    def closest_senses(self, in_one_category: bool = False) -> np.ndarray:
        """The cosine of the texts' first words' two closest senses, with a discount for a rare sense."""
        (first_vectors, first), (second_vectors, second) = self._likeliest_senses
        cosines = first_vectors @ second_vectors.swapaxes(1, 2)
        if in_one_category:
            categories = self.texts.inventory.index.categories
            cosines *= categories[first][:, :, None] == categories[second][:, None, :]
        return cosines.max(axis=(1, 2))

    @cached_property
    def _likeliest_senses(self) -> list[tuple[np.ndarray, np.ndarray]]:
        return [self.texts.likeliest(words[:, 0]) for words in self.words]

    @cached_property
    def antonymy(self) -> np.ndarray:
        """How opposed the two most opposed unshared words are. Each is tried with its nearest in the other text."""
        opposites, ancestors = self.texts.opposites, self.texts.ancestors
        first, second = (
            (words >= 0) & (self.between.max(axis=2 - side) < SAME_MEANING)
            for side, words in enumerate(self.words)
        )
        cosines = np.where(unshared := first[:, :, None] & second[:, None, :], self.between, -1)
        best = (cosines == cosines.max(axis=1, keepdims=True)) | (
            cosines == cosines.max(axis=2, keepdims=True)
        )
        rows, one, other = np.nonzero(best & unshared)
        one, other = self.words[0][rows, one], self.words[1][rows, other]
        strengths = np.maximum(
            _meeting(opposites[one], ancestors[other]), _meeting(ancestors[one], opposites[other])
        )
        strengths -= LIKENESS_DISCOUNT * _meeting(ancestors[one], ancestors[other])
        np.maximum.at(strongest := np.zeros(len(cosines)), rows, strengths)
        return strongest
