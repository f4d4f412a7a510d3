"""How a network keeps its corpus's text: as numbered forms, in rows of several sentences, with their positions."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import zstandard

from ndsm.core.text.lexicon import CACHED_FORMS

SENTENCES_PER_ROW = 256
MAX_QUOTE_CHARACTERS = 5_000
SPACED, STARTS_SENTENCE = 1, 2
"""The bits of a token's flags."""


class TextRow(NamedTuple):
    """Some sentences. A token is a form's number, and the commonest form has the lowest.

    `lines` has a row for each line: its first token here, its source's number, its page and its line (0 for none).
    """

    tokens: np.ndarray
    flags: np.ndarray
    lines: np.ndarray

    def pack(self) -> bytes:
        """The number of lines, the lines, a plane for each byte of the tokens, and the flags, compressed."""
        head = np.append(len(self.lines), self.lines.T).astype("<i4")
        planes = self.tokens.astype("<u4").view(np.uint8).reshape(-1, 4).T
        return zstandard.compress(head.tobytes() + planes.tobytes() + self.flags.tobytes(), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "TextRow":
        data = zstandard.decompress(packed)
        head = np.frombuffer(data, "<i4", 1 + 4 * int.from_bytes(data[:4], "little"))
        *planes, flags = np.frombuffer(data, np.uint8, offset=head.nbytes).reshape(5, -1)
        return cls(np.stack(planes, axis=1).view("<u4").ravel(), flags, head[1:].reshape(4, -1).T)


class TextIndex(NamedTuple):
    """The arrays beside the rows."""

    first_sentences: np.ndarray
    """The number of each row's first sentence."""
    forms: np.ndarray
    """The forms as UTF-8, each followed by a line end."""
    words: np.ndarray
    """The word that each form is, or a negative code. It is empty if the text is only a set of examples."""
    sources: np.ndarray
    """The files' names, from the corpus's folder down: see `pack_json`."""


class Place(NamedTuple):
    """A file, from the corpus's folder down, and a page of a PDF or else a line.

    >>> str(Place("manual.pdf", 12, None)), str(Place("html/intro.html", None, 7))
    ('manual.pdf, page 12', 'html/intro.html, line 7')
    """

    file: str
    page: int | None
    line: int | None

    def __str__(self) -> str:
        within = f", page {self.page}" if self.page else f", line {self.line}" if self.line else ""
        return self.file + within


class Citation(NamedTuple):
    """A sentence, and the file with the page or the line where it starts, if that is known."""

    sentence: str
    source: str = ""


class TextReader:
    """Turns rows back into text."""

    def __init__(self, index: TextIndex) -> None:
        self.index = index
        self._sources = unpack_json(index.sources)
        self._form_starts = np.append(0, np.flatnonzero(index.forms == ord("\n")) + 1)
        self._form = lru_cache(CACHED_FORMS)(self._read_form)

    def forms(self) -> list[str]:
        """Every form, by its number."""
        return self.index.forms.tobytes().decode().split("\n")[:-1]

    def written(self, row: TextRow, start: int, end: int) -> str:
        """Some of a row's tokens, each after the space that stood before it."""
        spaced = (row.flags[start:end] & SPACED).tolist()
        return "".join(map(self._form, row.tokens[start:end].tolist(), spaced))

    def places(self, row: TextRow, tokens: np.ndarray | list[int]) -> list[Place]:
        lines = row.lines[row.lines[:, 0].searchsorted(tokens, "right") - 1].tolist()
        return [Place(self._sources[source], page or None, line or None) for _, source, page, line in lines]

    def cited(self, row: TextRow, sentences: np.ndarray) -> list[Citation]:
        """Some sentences, by their numbers within a row."""
        bounds = sentence_bounds(row)
        starts, ends = bounds[sentences], bounds[sentences + 1]
        texts = (
            self.written(row, start, end).lstrip()
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        )
        return [
            Citation(text[:MAX_QUOTE_CHARACTERS] + " […]" * (len(text) > MAX_QUOTE_CHARACTERS), str(place))
            for text, place in zip(texts, self.places(row, starts), strict=True)
        ]

    def _read_form(self, number: int, spaced: int) -> str:
        start, end = self._form_starts[number : number + 2].tolist()
        return " " * spaced + self.index.forms.data[start : end - 1].tobytes().decode()


def sentence_bounds(row: TextRow) -> np.ndarray:
    """Where each of a row's sentences starts, and where the last one ends."""
    return np.append(np.flatnonzero(row.flags & STARTS_SENTENCE), len(row.tokens))


def pack_json(value: object) -> np.ndarray:
    """A value as an array of the bytes of its JSON."""
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def unpack_json(data: np.ndarray) -> Any:
    return json.loads(data.tobytes())
