"""A corpus's candidate terms, as a network keeps them. They need not be words of the network."""

from typing import NamedTuple

import numpy as np


class TermCandidates(NamedTuple):
    """Nouns and noun phrases, in their citation forms."""

    names: list[str]
    counts: np.ndarray
    own_counts: np.ndarray
    """The uses as a whole noun phrase."""
    quotes: np.ndarray
    """The numbers of two example sentences, padded with -1."""
