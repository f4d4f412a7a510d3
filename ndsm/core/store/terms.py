"""A corpus's candidate terms, as a network keeps them. They need not be words of the network."""

from typing import NamedTuple

import numpy as np

from ndsm.core.store.text import pack_json, unpack_json


class TermCandidates(NamedTuple):
    """Nouns and noun phrases, in their citation forms."""

    names: list[str]
    counts: np.ndarray
    own_counts: np.ndarray
    """The uses as a whole noun phrase."""
    quotes: np.ndarray
    """The numbers of two example sentences, padded with -1."""

    def pack(self) -> dict[str, np.ndarray]:
        return self._asdict() | {"names": pack_json(self.names)}

    @classmethod
    def unpack(cls, arrays: dict[str, np.ndarray]) -> "TermCandidates":
        return cls(unpack_json(arrays["names"]), *(arrays[name] for name in cls._fields[1:]))
