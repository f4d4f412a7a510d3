"""Reads word vectors: word2vec text and binary, GloVe and fastText .vec, compressed or not."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BufferedReader
from itertools import chain, filterfalse, takewhile
from pathlib import Path
from typing import IO

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.files import open_bytes
from ndsm.core.store.codecs import pack_vector
from ndsm.core.store.manifest import listed
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS
from ndsm.core.text.tokens import respell

MAX_DIMENSIONS = 20_000
MAX_LINE_BYTES = 2**20
FASTTEXT_MODEL, PICKLE = b"\xba\x16\x4f\x2f", b"\x80"

_COMPONENT = re.compile(rb"(-[\d.]+|0|0?\.\d+|\d+\.\d{3,}|[\d.]+(?=[eE]))([eE][-+]?\d+)?")
"""A number that is a vector's, and could not end a word as those of "route 66" and "web 2.0" do."""

Entry = tuple[str, bytes, bytes | list[bytes]]
"""Where an entry stands, its word, and its vector's bytes or written numbers, which are parsed only if it is wanted."""


@dataclass
class Vectors:
    """The entries kept from a file. `unused` counts the unwanted ones, and `left_out` has notes on the faulty."""

    rows: dict[str, np.ndarray] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    unused: int = 0


@dataclass(frozen=True)
class KeptVectors:
    """A network's own vectors, which stand in for their file when it is built again."""

    name: str
    rows: dict[str, np.ndarray]

    def __str__(self) -> str:
        return self.name


def read_vectors(path: Path | KeptVectors, wanted: Callable[[str, Vectors], bool]) -> Vectors:
    """Read a whole file, keeping each usable entry for which `wanted(word, kept so far)` holds."""
    kept = Vectors()
    for position, spelling, values in _all_entries(path):
        try:
            word = respell(spelling.decode()).strip()
        except UnicodeDecodeError:
            kept.left_out.append(f"{position} ({spelling.decode(errors='replace')}): the word is not UTF-8")
            continue
        if not wanted(word, kept):
            kept.unused += 1
        elif fault := _fault(word, vector := _parsed(values, f"{path}, {position}"), kept):
            kept.left_out.append(f"{position} ({word[:40]}): {fault}")
        else:
            kept.rows[word] = vector
    kept.left_out = listed([f"{path.name}: left out {fault}." for fault in kept.left_out])
    if len(kept.rows) < 2:
        raise InputError(" ".join([f"{path} has fewer than two usable words.", *kept.left_out]))
    return kept


def _all_entries(path: Path | KeptVectors) -> Iterator[Entry]:
    if isinstance(path, KeptVectors):
        yield from (("", word.encode(), pack_vector(vector)) for word, vector in path.rows.items())
    else:
        with open_bytes(path) as file:
            yield from _entries(path, BufferedReader(file, 2**20))  # type: ignore[arg-type]


def _parsed(values: bytes | list[bytes], where: str) -> np.ndarray:
    if isinstance(values, bytes):
        return np.frombuffer(values, "<f4")
    try:
        with np.errstate(over="ignore"):
            return np.array(list(map(float, values)), np.float32)
    except ValueError:
        bad = next(filterfalse(_is_number, values)).decode(errors="replace")
        raise InputError(f"{where}: {bad[:40]!r} is not a number.") from None


def _fault(word: str, vector: np.ndarray, kept: Vectors) -> str | None:
    if word in kept.rows:
        return "the word came earlier too"
    if not 0 < len(word) <= MAX_WORD_CHARACTERS or min(word) < " ":
        return f"a word must have 1 to {MAX_WORD_CHARACTERS} characters, and no control characters"
    if not np.isfinite(vector).all():
        return "its vector is not finite"
    return None if vector.any() else "its vector is zero"


def _entries(path: Path, file: BufferedReader) -> Iterator[Entry]:
    start = file.peek(4)
    if start.startswith((FASTTEXT_MODEL, PICKLE, b"PK\3\4", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(
            f"{path} is a saved model, a zip archive or UTF-16 text, and not a file of vectors. Give fastText's "
            ".vec file, the output of gensim's save_word2vec_format, or the unzipped file, in UTF-8."
        )
    lines = _lines(path, file)
    number, first = next(lines, (0, b""))
    fields = first.split()
    if not fields:
        raise InputError(f"{path} is empty.")
    has_header = len(fields) == 2 and all(map(bytes.isdigit, fields))
    dimensions = int(fields[1]) if has_header else len(list(takewhile(_is_number, fields[:0:-1])))
    if not 0 < dimensions <= MAX_DIMENSIONS:
        raise InputError(
            f"{path}, line {number}: expected a header such as `30000 300`, or a word and 1 to "
            f"{MAX_DIMENSIONS:,} numbers, with spaces between them and a point for decimals."
        )
    if has_header and _is_binary(file.peek(2**16)[: 2**16], dimensions):
        entries = _binary_entries(path, file, dimensions)
    else:
        entries = _text_entries(path, lines if has_header else chain([(number, first)], lines), dimensions)
    count = 0
    for entry in entries:
        count += 1
        yield entry
    if has_header and count != int(fields[0]):
        raise InputError(f"The header of {path} says {int(fields[0])} words, and there are {count}.")


def _lines(path: Path, file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
        if len(line) == MAX_LINE_BYTES or (number == 1 and b"\r" in line.rstrip()):
            raise InputError(
                f"{path}, line {number}: it is too long, or the lines do not end in a line feed."
            )
        if line := line.removeprefix(codecs.BOM_UTF8).rstrip():
            yield number, line


def _is_number(value: bytes) -> bool:
    try:
        float(value)
    except ValueError:
        return False
    return True


def _is_binary(start: bytes, dimensions: int) -> bool:
    """Whether the first entry is not a word with numbers in text, and has bytes that text would not have."""
    fields = start.lstrip().partition(b"\n")[0].split()
    if len(fields) > dimensions and all(map(_is_number, fields[-dimensions:])):
        return False
    vector = start.partition(b" ")[2][: 4 * dimensions]
    return any(byte > 126 or (byte < 32 and byte not in b"\t\r\n") for byte in vector)


def _text_entries(path: Path, lines: Iterator[tuple[int, bytes]], dimensions: int) -> Iterator[Entry]:
    for number, line in lines:
        word, *values = line.rsplit(None, dimensions)
        if len(values) == dimensions - 1 and line[:1].isspace():  # GloVe has entries whose word is a space.
            word, values = b"", [word, *values]
        last = word.split()[1:][-1:]
        if len(values) != dimensions or (last and _COMPONENT.fullmatch(last[0])):
            raise InputError(
                f"{path}, line {number}: expected a word and {dimensions} numbers, "
                f"and found {len(line.split()) - 1} after {line.split()[0].decode(errors='replace')[:40]!r}."
            )

        yield f"line {number}", word, values


def _binary_entries(path: Path, file: BufferedReader, dimensions: int) -> Iterator[Entry]:
    buffer, at, number, size = b"", 0, 0, 4 * dimensions
    while True:
        if len(buffer) - at < size + MAX_LINE_BYTES:
            buffer, at = buffer[at:] + file.read(4 * MAX_LINE_BYTES), 0
        if len(buffer) - at < 8 and not buffer[at:].strip():
            return
        number, space = number + 1, buffer.find(b" ", at)
        if space < 0 or space + 1 + size > len(buffer):
            raise InputError(f"{path} is cut short or damaged, at word {number}.")
        word, at = buffer[at:space], space + 1 + size
        yield f"word {number}", word, buffer[space + 1 : at]
