"""How readily one word comes to mind from another, apart from what the two mean."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RARE, COMMON = 1e-6, 1e-4
"""A word's availability is its frequency, clipped to this range."""
STEM_LETTERS, VARIANT_WEIGHT = 4, 0.1
"""Two words that begin alike are mostly forms of one, as `acting` and `action` are. People seldom give those."""


def familiarity(frequency: np.ndarray) -> np.ndarray:
    return np.clip(frequency, RARE, COMMON)


def availability(names: list[str], frequency: np.ndarray, cues: np.ndarray, words: np.ndarray) -> np.ndarray:
    """For each cue and word, by their ids, the word's weight as a response. queries/spreading.cypher repeats this."""
    stems = np.unique_inverse(np.array(names, f"U{STEM_LETTERS}")).inverse_indices
    return familiarity(frequency)[words] * np.where(stems[cues] == stems[words], VARIANT_WEIGHT, 1)


def as_shares(weights: "csr_array") -> "csr_array":
    """A copy in which each row adds up to 1, unless it is empty."""
    shares = weights.astype(np.float64)
    shares.eliminate_zeros()
    shares.data /= np.repeat(shares.sum(axis=1), np.diff(shares.indptr))
    return shares
