"""The layers that a corpus gives: association, from shared sentences, and spaces, from contexts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.measures.association import MEASURES
from ndsm.core.measures.reduction import REDUCTIONS, Space
from ndsm.core.measures.weighting import WEIGHTINGS, Margins, Weighting, weighted
from ndsm.core.store.codecs import pack_counts
from ndsm.core.text.lexicon import Lexicon
from ndsm_loader.config import Recipe
from ndsm_loader.layers.draft import Draft, rows_of

SMOOTHING, POWER = 0.75, 0.5
"""These are from Levy, Goldberg and Dagan (2015). Sentence contexts keep the thesis's plain weights and U Σ."""
TOPICAL_WORDS = 10_000


@dataclass(frozen=True)
class SentenceCooccurrence:
    """Counts of sentences: with each pair of words (as two triangles), with each word `alone`, and in all."""

    lower: csr_array
    upper: csr_array
    alone: np.ndarray
    sentences: int

    @classmethod
    def of(cls, lower: csr_array, sentences: int) -> "SentenceCooccurrence":
        """`lower` is the lower triangle with its diagonal. The diagonal is removed from it in place."""
        alone = lower.diagonal()
        lower.data[lower.indptr[1:][alone > 0] - 1] = 0
        lower.eliminate_zeros()
        return cls(lower, lower.T.tocsr(), alone, sentences)

    def rows(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for left, right in zip(rows_of(self.lower), rows_of(self.upper), strict=True):
            yield np.concatenate([left[0], right[0]]), np.concatenate([left[1], right[1]])

    def columns(self, kept: np.ndarray) -> csr_array:
        """The whole matrix, in which only the `kept` columns have cells."""
        offsets = np.cumsum([0, *(np.count_nonzero(kept[others]) for others, _ in self.rows())])
        offsets = offsets.astype(np.int32) if offsets[-1] < 2**31 else offsets
        columns, counts = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.uint32)
        for (start, end), (others, both) in zip(pairwise(offsets), self.rows(), strict=True):
            columns[start:end], counts[start:end] = others[chosen := kept[others]], both[chosen]
        return csr_array((counts, columns, offsets), self.lower.shape)


def add_association(draft: Draft, shared: SentenceCooccurrence) -> None:
    name, alone = draft.recipe.association, shared.alone
    candidates = (
        (others, MEASURES[name](both, alone[word], alone[others], shared.sentences))
        for word, (others, both) in enumerate(shared.rows())
    )
    draft.add_edges(
        "association", {"kind": "counts", "measure": name, "sentences": shared.sentences}, candidates
    )
    draft.add_profiles("association", alone > 0, starmap(pack_counts, shared.rows()), sentences=alone)


def topical_words(lexicon: Lexicon) -> np.ndarray:
    """Which words are sentence contexts: the commonest content words."""
    return ~lexicon.stop & (np.cumsum(~lexicon.stop) <= TOPICAL_WORDS)


@dataclass(frozen=True)
class ContextSpace:
    """A space, with the weighting that leads into it from counts of contexts."""

    space: Space
    weighting: Weighting
    margins: Margins

    @classmethod
    def of(cls, counts: csr_array, recipe: Recipe, lexicon: Lexicon) -> "ContextSpace":
        """A word with no context above chance gets a zero vector, and so lacks the space.

        So does a stop word. If they had vectors, "happy" would be nearest to "I'm", "me" and "my".
        """
        smoothing, power = (1, 1) if recipe.window == "sentence" else (SMOOTHING, POWER)
        weighting, margins = WEIGHTINGS[recipe.weighting], Margins.of(counts, smoothing)
        weights = weighted(counts, weighting, margins)
        if not weights.nnz:
            return cls(Space(*np.zeros((2, counts.shape[0], 1), np.float32)), weighting, margins)
        space = REDUCTIONS[recipe.reduction](weights, recipe.dimensions, power)
        lengths = np.linalg.norm(space.vectors, axis=1)
        space.vectors[(lengths < 1e-5 * lengths.max()) | lexicon.stop] = 0
        return cls(space, weighting, margins)

    def project(self, counts: csr_array) -> np.ndarray:
        """New rows, weighted with the words' margins and mapped as they were. Nothing is fitted again."""
        return self.space.project(weighted(counts, self.weighting, self.margins))
