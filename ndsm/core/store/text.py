"""How a network keeps its corpus's text: as numbered forms, in rows of several sentences, with their positions."""

import json
from typing import Any, NamedTuple

import numpy as np
import zstandard

SENTENCES_PER_ROW = 256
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
    """The word that each form is, or a negative code."""
    sources: np.ndarray
    """The files' names, from the corpus's folder down: see `pack_json`."""


def pack_json(value: object) -> np.ndarray:
    """A value as an array of the bytes of its JSON."""
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def unpack_json(data: np.ndarray) -> Any:
    return json.loads(data.tobytes())
