"""A shard's tags and trees, as arrays by token."""

from dataclasses import dataclass

import numpy as np

from ndsm.core.store.schema import PARTS_OF_SPEECH
from ndsm.core.text.grammar import UPOS, Relation
from ndsm.core.threads import cached_property
from ndsm_loader.corpus.shards import MAX_SENTENCE_TOKENS

_CLASSES = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adjective"}
CLASSES = np.array([PARTS_OF_SPEECH.index(_CLASSES.get(tag, "other")) for tag in UPOS])
"""The index in PARTS_OF_SPEECH of each tag."""


@dataclass(frozen=True)
class Parse:
    """Each token's tag as an index in UPOS, the index of its head, and its `Relation`. A root is its own head."""

    pos: np.ndarray
    heads: np.ndarray
    relations: np.ndarray

    def is_a(self, name: str) -> np.ndarray:
        """Which tokens have one of PARTS_OF_SPEECH."""
        return CLASSES[self.pos] == PARTS_OF_SPEECH.index(name)

    @cached_property
    def noun(self) -> np.ndarray:
        return self.is_a("noun")

    def climbed(self, passed: np.ndarray) -> np.ndarray:
        """For each token, the nearest of itself and its ancestors that is not `passed`, or else its root."""
        above = np.where(passed, self.heads, np.arange(len(self.heads), dtype=np.int32))
        for _ in range(MAX_SENTENCE_TOKENS.bit_length()):  # Each round doubles the distance climbed.
            above = above[above]
        return above

    @cached_property
    def phrase(self) -> np.ndarray:
        """For each token, the index of its base noun phrase's head, or -1.

        The phrase is a noun with the modifiers that stand beside it. It has no determiner and no preposition.
        """
        heads = self.climbed(
            np.isin(self.relations, (Relation.MODIFIER, Relation.NOUN_MODIFIER, Relation.CHUNK))
        )
        runs = np.cumsum(np.diff(heads, prepend=-1) != 0)
        alone = np.where(self.noun, np.arange(len(heads)), -1)
        return np.where(self.noun[heads] & (runs == runs[heads]), heads, alone)
