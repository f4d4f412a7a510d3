"""A shard's tags and trees, as arrays by token."""

from dataclasses import dataclass

import numpy as np

from ndsm_loader.store.schema import PARTS_OF_SPEECH
from ndsm_loader.text.grammar import UPOS, Relation
from ndsm_loader.threads import cached_property

_CLASSES = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adjective"}
CLASSES = np.array([PARTS_OF_SPEECH.index(_CLASSES.get(tag, "other")) for tag in UPOS])
"""The place in PARTS_OF_SPEECH of each tag."""
JUMPS = 9
"""Each doubles the steps taken up a tree, so these are enough for the longest sentence."""


@dataclass(frozen=True)
class Parse:
    """For each token: its tag's place in UPOS, its head's place, which for a root is its own, and its `Relation`."""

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
        """For each token, the first that is not `passed` on the way up from it, or else its root."""
        above = np.where(passed, self.heads, np.arange(len(self.heads), dtype=np.int32))
        for _ in range(JUMPS):
            above = above[above]
        return above

    @cached_property
    def phrase(self) -> np.ndarray:
        """For each token, the place of its base noun phrase's head, or -1.

        The phrase is a noun with the modifiers that stand beside it. It has no determiner and no preposition.
        """
        heads = self.climbed(
            np.isin(self.relations, (Relation.MODIFIER, Relation.NOUN_MODIFIER, Relation.CHUNK))
        )
        runs = np.cumsum(np.diff(heads, prepend=-1) != 0)
        alone = np.where(self.noun, np.arange(len(heads)), -1)
        return np.where(self.noun[heads] & (runs == runs[heads]), heads, alone)
