"""Many texts read at once, as arrays of word ids."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from ndsm_loader.text.lexicon import MAX_TEXT_WORDS, Lexicon, Reading


def padded(rows: Iterable[Sequence[int]]) -> np.ndarray:
    """Rows of ids as one array, at least one column wide, with -1 after each row's end."""
    rows = list(rows)
    lengths = np.fromiter(map(len, rows), np.intp, len(rows))
    result = np.full((len(rows), lengths.max(initial=1)), -1, np.int32)
    result[np.arange(result.shape[1]) < lengths[:, None]] = np.fromiter(chain.from_iterable(rows), np.int32)
    return result


def padded_where(ids: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """Each row's kept ids, moved to its start."""
    counts = kept.sum(axis=1)
    result = np.full((len(ids), counts.max(initial=1)), -1, np.int32)
    result[np.arange(result.shape[1]) < counts[:, None]] = ids[kept]
    return result


@dataclass(frozen=True)
class Texts:
    """Row n holds the words of `Lexicon.read(texts[n])`, with -1 for an unknown word and for padding.

    `real` marks the places that are not padding, and `content` the content words among them.
    """

    lexicon: Lexicon
    texts: np.ndarray
    ids: np.ndarray
    real: np.ndarray
    content: np.ndarray

    @classmethod
    def read(cls, lexicon: Lexicon, texts: Sequence[str]) -> "Texts":
        """A text of plain, known words is looked up at once. Any other goes through `Lexicon.read`."""
        runs = [text.split() if isinstance(text, str) else [""] for text in texts]
        counts = np.fromiter(map(len, runs), np.intp, len(runs))
        found = np.fromiter(map(lexicon.plain_word, chain.from_iterable(runs)), np.int32)
        owner = np.repeat(np.arange(len(runs)), counts)
        plain = (np.bincount(owner[found < 0], minlength=len(runs)) == 0) & (counts <= MAX_TEXT_WORDS)
        readings = {row: lexicon.read(texts[row]) for row in np.flatnonzero(~plain).tolist()}
        counts[~plain] = [len(reading.tokens) for reading in readings.values()]
        real = np.arange(counts.max(initial=1)) < counts[:, None]
        ids, stop = np.full(real.shape, -1, np.int32), ~real
        ids[real & plain[:, None]] = found = found[plain[owner]]
        stop[real & plain[:, None]] = lexicon.stop[found]
        tokens = [token for reading in readings.values() for token in reading.tokens]
        ids[real & ~plain[:, None]] = [token.id for token in tokens]
        stop[real & ~plain[:, None]] = [token.stop for token in tokens]
        content = np.where(stop.all(axis=1, keepdims=True), real, ~stop)
        return cls(lexicon, np.fromiter(texts, object, len(texts)), ids, real, content)

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Reading]:
        return map(self.lexicon.read, self.texts)

    def reading(self, row: int) -> Reading:
        return self.lexicon.read(self.texts[row])

    def rows(self, chosen: np.ndarray | slice) -> "Texts":
        real = self.real[chosen]
        width = real.sum(axis=1).max(initial=1)
        return Texts(
            self.lexicon,
            self.texts[chosen],
            self.ids[chosen, :width],
            real[:, :width],
            self.content[chosen, :width],
        )

    def __add__(self, other: "Texts") -> "Texts":
        width = max(self.ids.shape[1], other.ids.shape[1])

        def stacked(name: str, padding: int) -> np.ndarray:
            parts = (getattr(self, name), getattr(other, name))
            return np.vstack(
                [np.pad(a, ((0, 0), (0, width - a.shape[1])), constant_values=padding) for a in parts]
            )

        texts = np.concatenate([self.texts, other.texts])
        return Texts(self.lexicon, texts, stacked("ids", -1), stacked("real", 0), stacked("content", 0))

    @cached_property
    def lengths(self) -> np.ndarray:
        """How many content words each text has, known or not."""
        return self.content.sum(axis=1)

    def without(self, marked: np.ndarray) -> "Texts":
        """The same texts, with the marked words no longer content, unless a text has no other."""
        kept = self.content & ~(marked[self.ids] & (self.ids >= 0))
        return replace(self, content=np.where(kept.any(axis=1, keepdims=True), kept, self.content))

    def negated(self) -> np.ndarray:
        """Whether each text has a negation, known to the network or not."""
        negated = (self.lexicon.negation[self.ids] & (self.ids >= 0)).any(axis=1)
        for row in self._rows_with_unknown():
            negated[row] = any(map(self.lexicon.is_negation, self.reading(row).tokens))
        return negated

    def unknown(self) -> list[tuple[str, ...]]:
        found: list[tuple[str, ...]] = [()] * len(self)
        for row in self._rows_with_unknown():
            found[row] = self.reading(row).unknown
        return found

    def _rows_with_unknown(self) -> list[int]:
        return np.flatnonzero((self.content & (self.ids < 0)).any(axis=1)).tolist()


def single_words(texts: Texts) -> np.ndarray:
    """The one word or term that each text is, or -1."""
    return np.where(texts.lengths == 1, np.where(texts.content, texts.ids, -1).max(axis=1), -1)
