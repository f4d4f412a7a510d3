"""A batch of texts as one layer sees them: padded arrays of word ids, and each word's weight."""

from dataclasses import dataclass, field

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.measures.sif import sif_weight
from ndsm.core.text.lexicon import Lexicon, Reading
from ndsm.graph.layers import Layer
from ndsm.graph.texts import Texts, padded_where, trimmed

EVEN = 0.5
"""The modifier's weight at which all of a text's words weigh the same."""


def distinct(ids: np.ndarray) -> np.ndarray:
    """Each row's ids once each, from the highest down, padded."""
    result = np.sort(ids, axis=1)
    result[:, 1:][result[:, 1:] == result[:, :-1]] = -1
    return np.ascontiguousarray(trimmed(np.sort(result, axis=1)[:, ::-1]))


def contains(sets: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """Whether each of a row's `ids` is in the same row of `sets`."""
    offsets = np.arange(len(ids), dtype=np.int64)[:, None] << 32
    return np.isin(ids + offsets, sets + offsets) & (ids >= 0)


def normalised(weights: np.ndarray) -> np.ndarray:
    """Each row scaled to add up to 1. A row of zeros stays so."""
    totals = weights.sum(axis=-1, keepdims=True)
    return weights / np.where(totals > 0, totals, 1)


@dataclass(frozen=True)
class Phrases:
    """Each row holds a text's content words in order, with the head last. A text with no answer has none."""

    ids: np.ndarray
    notes: list[str]
    texts: np.ndarray = field(default_factory=lambda: np.empty(0, object))

    @classmethod
    def of(cls, texts: Texts, layer: Layer, head: str | None = None) -> "Phrases":
        """A layer has no answer for a text when it lacks half or more of the content words."""
        usable = texts.content & layer.present[texts.ids]
        counts = usable.sum(axis=1)
        covered = 2 * counts > texts.lengths
        ids = padded_where(texts.ids, usable & covered[:, None])
        notes = [""] * len(texts)
        lacking = ~covered | (counts < (texts.content & (texts.ids >= 0)).sum(axis=1))
        for row in np.flatnonzero(lacking).tolist():
            notes[row] = _lack(texts.reading(row), layer, covered[row])
        if head:
            for row in np.flatnonzero(covered).tolist():
                words = ids[row, : counts[row]]
                words[:] = _head_last(words.tolist(), texts.reading(row), head)
        return cls(ids, notes, texts.texts)

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, chosen: np.ndarray | slice) -> "Phrases":
        texts = self.texts[chosen] if len(self.texts) else self.texts
        return Phrases(self.ids[chosen], np.array(self.notes, object)[chosen].tolist(), texts)

    @property
    def lengths(self) -> np.ndarray:
        return (self.ids >= 0).sum(axis=1)

    @property
    def heads(self) -> np.ndarray:
        return self.ids[np.arange(len(self)), self.lengths - 1]

    def modifiers(self, row: int) -> list[int]:
        """A phrase's words other than its head."""
        return [word for word in self.ids[row].tolist() if word >= 0][:-1]

    def role_weights(self, modifier: float) -> np.ndarray:
        """The weights of Eqs. 3.2 and 3.5: `modifier` for each word but the head, which has 1 minus that."""
        lengths, indices = self.lengths[:, None], np.arange(self.ids.shape[1])
        weights = np.where(indices < lengths - 1, modifier, np.where(lengths == 1, 1, 1 - modifier))
        return normalised(weights * (self.ids >= 0))

    def sif_weights(self, lexicon: Lexicon) -> np.ndarray:
        return normalised(sif_weight(lexicon.frequency[self.ids]) * (self.ids >= 0))

    def names(self, lexicon: Lexicon) -> list[list[str]]:
        """Each phrase's distinct words, with the head last, as the queries take them."""
        return [[lexicon.names[word] for word in _distinct(row)] for row in self.ids.tolist()]

    def shares(self, modifier: float) -> list[list[float]]:
        """The `role_weights` of the words that `names` lists. A repeated word has the sum of its own."""
        rows = zip(self.ids, self.role_weights(modifier), strict=True)
        return [
            [float(weights[ids == word].sum()) for word in _distinct(ids.tolist())] for ids, weights in rows
        ]


def _distinct(row: list[int]) -> list[int]:
    """A padded row's words, each where it last stands, so that the head stays at the end."""
    return list(dict.fromkeys(word for word in reversed(row) if word >= 0))[::-1]


def _head_last(known: list[int], reading: Reading, head: str) -> list[int]:
    """Move the head to the end. It is `first`, `last` or one of the text's words."""
    named = [token.id for token in reading.content if head.lower() in (token.text.lower(), token.word)]
    if head in ("first", "last"):
        named = [known[0 if head == "first" else -1]]
    if not named or named[0] not in known:
        raise InputError(f"The head must be `first`, `last` or a known content word of {reading.text!r}.")
    rest = list(known)
    rest.remove(named[0])
    return known if known[-1] == named[0] else [*rest, named[0]]


def _lack(reading: Reading, layer: Layer, covered: bool) -> str:
    if not reading.content:
        return "a text has no words"
    lacking = ", ".join(dict.fromkeys(token.text for token in reading.content if not layer.present[token.id]))
    if covered:
        return f"the {layer.name} layer lacks {lacking}"
    return f"no answer from the {layer.name} layer, which lacks {lacking}"
