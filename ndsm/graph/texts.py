"""Many texts read at once, as arrays of word ids."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from ndsm.core.text.lexicon import MAX_TEXT_WORDS, UNKNOWN, UNKNOWN_STOP, Lexicon, Reading
from ndsm.core.threads import cached_property


def padded(rows: Iterable[Sequence[int]]) -> np.ndarray:
    """Rows of ids as one array, at least one column wide, with -1 after each row's end."""
    rows = list(rows)
    lengths = np.fromiter(map(len, rows), np.intp, len(rows))
    return _filled(lengths, np.fromiter(chain.from_iterable(rows), np.int32))


def padded_where(ids: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """Each row's kept ids, moved to its start."""
    return _filled(kept.sum(axis=1), ids[kept])


def trimmed(ids: np.ndarray) -> np.ndarray:
    """Padded rows of ids, without the columns that hold only padding."""
    return ids[:, : (ids >= 0).sum(axis=1).max(initial=1)]


def _filled(lengths: np.ndarray, values: np.ndarray) -> np.ndarray:
    result = np.full((len(lengths), lengths.max(initial=1)), -1, np.int32)
    result[np.arange(result.shape[1]) < lengths[:, None]] = values
    return result


@dataclass(frozen=True)
class Texts:
    """Row n holds the words of `Lexicon.read(texts[n])`, with -1 for an unknown word and for padding.

    `real` marks the cells that are not padding, and `content` the content words among them.
    `readings` keeps those that had to be made in full, and has None for the rest.
    """

    lexicon: Lexicon
    texts: np.ndarray
    ids: np.ndarray
    real: np.ndarray
    content: np.ndarray
    readings: np.ndarray

    @classmethod
    def read(cls, lexicon: Lexicon, texts: Sequence[str]) -> "Texts":
        """A text of plain, known words is looked up at once. Any other goes through `Lexicon.read`."""
        rows, readings = [], np.empty(len(texts), object)
        for row, text in enumerate(texts):
            codes = list(map(lexicon.plain_word, text.split())) if isinstance(text, str) else [UNKNOWN]
            if UNKNOWN in codes or len(codes) > MAX_TEXT_WORDS:
                readings[row] = lexicon.read(text)
                codes = [token.code for token in readings[row].tokens]
            rows.append(codes)
        coded = padded(rows)
        ids = np.maximum(coded, UNKNOWN)
        real = np.arange(ids.shape[1]) < np.fromiter(map(len, rows), np.intp, len(rows))[:, None]
        stop = ~real | np.where(ids >= 0, lexicon.stop[ids], coded == UNKNOWN_STOP)
        content = np.where(stop.all(axis=1, keepdims=True), real, ~stop)
        return cls(lexicon, np.fromiter(texts, object, len(texts)), ids, real, content, readings)

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Reading]:
        return map(self.reading, range(len(self)))

    def reading(self, row: int) -> Reading:
        return self.readings[row] or self.lexicon.read(self.texts[row])

    def rows(self, chosen: np.ndarray | slice) -> "Texts":
        cells = chosen, slice(self.real[chosen].sum(axis=1).max(initial=1))
        arrays = self.ids[cells], self.real[cells], self.content[cells]
        return Texts(self.lexicon, self.texts[chosen], *arrays, self.readings[chosen])

    def __add__(self, other: "Texts") -> "Texts":
        width = max(self.ids.shape[1], other.ids.shape[1])

        def stacked(name: str, padding: int) -> np.ndarray:
            parts = (getattr(self, name), getattr(other, name))
            return np.vstack(
                [np.pad(a, ((0, 0), (0, width - a.shape[1])), constant_values=padding) for a in parts]
            )

        texts = np.concatenate([self.texts, other.texts])
        arrays = stacked("ids", -1), stacked("real", 0), stacked("content", 0)
        return Texts(self.lexicon, texts, *arrays, np.concatenate([self.readings, other.readings]))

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
        for row in np.flatnonzero(self._has_unknown).tolist():
            negated[row] = any(map(self.lexicon.is_negation, self.reading(row).tokens))
        return negated

    def unknown(self) -> list[tuple[str, ...]]:
        return [
            self.reading(row).unknown if has else () for row, has in enumerate(self._has_unknown.tolist())
        ]

    @property
    def _has_unknown(self) -> np.ndarray:
        return (self.content & (self.ids < 0)).any(axis=1)


def single_words(texts: Texts) -> np.ndarray:
    """The one word or term that each text is, or -1."""
    return np.where(texts.lengths == 1, np.where(texts.content, texts.ids, -1).max(axis=1), -1)
