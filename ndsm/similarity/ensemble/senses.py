"""A batch of pairs as the senses see them, and the measures on that."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.texts import Texts
from ndsm.senses.mentions import Mentions
from ndsm_loader.store.senses import Mark
from ndsm_loader.threads import cached_property

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from ndsm.senses.disambiguation import Disambiguated

SAME_MEANING = 0.9
"""Two words with this cosine stand for each other, so neither sets its text apart."""
COMPARED_SENSES, ODDS_POWER = 12, 0.15
LIKENESS_DISCOUNT = 0.7
"""Words that are opposed in one sense and alike in another are less opposed, by this share of their likeness."""


def _meeting(first: "csr_array", second: "csr_array") -> np.ndarray:
    """Row by row, the largest product of the two weights of one sense."""
    return first.multiply(second).max(axis=1).toarray().ravel() if first.shape[0] else np.zeros(0)


@dataclass(frozen=True)
class InSenses:
    """`texts` has each distinct text once, and `rows` the two of each pair. Side 0 is the first text."""

    texts: "Disambiguated"
    rows: tuple[np.ndarray, np.ndarray]

    @classmethod
    def of(cls, graph: Graph, mentions: dict[str, Mentions], first: Texts, second: Texts) -> "InSenses":
        """`mentions` are those of each distinct text."""
        from ndsm.senses.disambiguation import weigh_senses  # SciPy loads only now.

        numbers = {text: row for row, text in enumerate(mentions)}
        one, other = (np.array([numbers[text] for text in side.texts]) for side in (first, second))
        return cls(weigh_senses(graph, list(mentions.values())), (one, other))

    @cached_property
    def answered(self) -> np.ndarray:
        return self.texts.answered[self.rows[0]] & self.texts.answered[self.rows[1]]

    @cached_property
    def words(self) -> list[np.ndarray]:
        """For each side, the words' numbers, padded with -1."""
        return [self.texts.places[rows] for rows in self.rows]

    @cached_property
    def weights(self) -> list[np.ndarray]:
        return [self.texts.word_weights[words] for words in self.words]

    @cached_property
    def between(self) -> list[np.ndarray]:
        """For each side, the cosine of each of its words with each of the other's, and 0 for a negative one."""
        first, second = (self.texts.word_vectors[words] for words in self.words)
        cosines = np.clip(first @ second.swapaxes(1, 2), 0, 1)
        return [cosines, cosines.swapaxes(1, 2)]

    def _cosine_terms(self, vectors: np.ndarray) -> list[np.ndarray]:
        """For each side, each word's part of half the cosine of the two texts' weighted sums of some vectors."""
        sums = self.texts.weights @ vectors[:-1]
        lengths = np.sqrt(np.vecdot(sums, sums))
        scale = 2 * (lengths[self.rows[0]] * lengths[self.rows[1]])[:, None]
        return [
            np.vecdot(vectors[self.words[side]], sums[self.rows[1 - side], None]) * self.weights[side] / scale
            for side in (0, 1)
        ]

    @cached_property
    def _composition(self) -> list[np.ndarray]:
        return self._cosine_terms(self.texts.word_vectors)

    @cached_property
    def _glosses(self) -> list[np.ndarray]:
        return self._cosine_terms(self.texts.glossed_vectors)

    def composition_terms(self, side: int) -> np.ndarray:
        return self._composition[side]

    def gloss_terms(self, side: int) -> np.ndarray:
        return self._glosses[side]

    def entry_terms(self, side: int) -> np.ndarray:
        """The cosine of the texts' vectors, where a text that is an entry has the entry's own. NaN if neither is."""
        listed = np.maximum(*(self.texts.entries[rows] for rows in self.rows)) >= 0
        cosines = np.full(len(listed), np.nan, np.float32)
        cosines[listed] = np.vecdot(*(self.texts.entry_vectors(rows[listed]) for rows in self.rows))
        return cosines[:, None] * self.weights[side] / 2

    def closest_terms(self, side: int) -> np.ndarray:
        return self.closest_senses[0][:, None] * self.weights[side] / 2

    def alignment_terms(self, side: int) -> np.ndarray:
        return self.between[side].max(axis=2) * self.weights[side] / 2

    @cached_property
    def _meetings(self) -> list[np.ndarray]:
        """For each side, how strongly each word meets its nearest in the other text, up the taxonomy."""
        found = [np.zeros(words.shape) for words in self.words]
        for side, words in enumerate(self.words):
            partners = np.take_along_axis(self.words[1 - side], self.between[side].argmax(axis=2), 1)
            found[side][words >= 0] = _meeting(
                self._reached[words[words >= 0]], self._reached[partners[words >= 0]]
            )
        return found

    def taxonomy_terms(self, side: int) -> np.ndarray:
        return self._meetings[side] * self.weights[side] / 2

    def coverage_terms(self, side: int) -> np.ndarray:
        """How far the better covered text's words are in the other, by their vectors or by the taxonomy."""
        terms = [
            np.maximum(self.between[at].max(axis=2), self._meetings[at]) * self.weights[at] for at in (0, 1)
        ]
        better = (terms[1].sum(axis=1) > terms[0].sum(axis=1)) == side
        return terms[side] * better[:, None]

    def compared(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each word's likeliest senses: their vectors × (their odds)^0.15, and their ids. Zero vectors pad a row."""
        columns, odds = self.texts.likeliest(words, COMPARED_SENSES)
        return self.texts.sense_vectors[columns] * odds[..., None] ** ODDS_POWER, self.texts.senses[columns]

    @cached_property
    def _sense_pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For the texts' first words: the product of each two `compared` senses, and those senses."""
        (first, one), (second, other) = (self.compared(words[:, 0]) for words in self.words)
        grids = np.broadcast_arrays(first @ second.swapaxes(1, 2), one[:, :, None], other[:, None, :])
        cosines, one, other = (grid.reshape(len(grid), -1) for grid in grids)
        return cosines, one, other

    @cached_property
    def closest_senses(self) -> list[np.ndarray]:
        """The best of those values, and its two senses."""
        best = self._sense_pairs[0].argmax(axis=1, keepdims=True)
        return [np.take_along_axis(column, best, 1)[:, 0] for column in self._sense_pairs]

    def category_terms(self, side: int) -> np.ndarray:
        """`closest_terms`, over the senses that are in one lexicographer file, such as noun.food."""
        cosines, one, other = self._sense_pairs
        categories = self.texts.inventory.index.categories
        return (
            (cosines * (categories[one] == categories[other])).max(axis=1, keepdims=True)
            * self.weights[side]
            / 2
        )

    @cached_property
    def unshared(self) -> list[np.ndarray]:
        """For each side, which words the other text has no like of."""
        return [(self.words[side] >= 0) & (self.between[side].max(axis=2) < SAME_MEANING) for side in (0, 1)]

    @cached_property
    def antonymy(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each pair: how opposed its most opposed two unshared words are, and their numbers."""
        opposed, reached = self.texts.walks("opposed"), self._reached
        open_cells = self.unshared[0][:, :, None] & self.unshared[1][:, None, :]
        cosines = np.where(open_cells, self.between[0], -1)
        nearest = (cosines == cosines.max(axis=1, keepdims=True)) | (
            cosines == cosines.max(axis=2, keepdims=True)
        )
        rows, one, other = np.nonzero(nearest & open_cells)
        one, other = self.words[0][rows, one], self.words[1][rows, other]
        strengths = np.maximum(_meeting(opposed[one], reached[other]), _meeting(reached[one], opposed[other]))
        strengths -= LIKENESS_DISCOUNT * _meeting(reached[one], reached[other])
        found = np.zeros(len(self.answered)), np.full(len(self.answered), -1), np.full(len(self.answered), -1)
        order = np.argsort(strengths, kind="stable")
        for column, values in zip(found, (np.maximum(strengths, 0), one, other), strict=True):
            column[rows[order]] = values[order]
        return found

    def negative(self, side: int) -> np.ndarray:
        """Whether an unshared word of a side is most likely defined by what it is not, as "bald" is."""
        return ((self.texts.marked(Mark.NEGATIVE)[self.words[side]] >= 1) & self.unshared[side]).any(axis=1)

    @cached_property
    def _reached(self) -> "csr_array":
        return self.texts.walks("reached")
