"""Reads a corpus, in any of its formats, as pieces of text.

A piece ends where a sentence does, and where pieces end depends on the text alone. So any grouping of
pieces into shards gives the same sentences.
"""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from ndsm_loader.config import Recipe
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import describe, open_bytes, open_text, plain_suffix
from ndsm_loader.io.tables import plain_name, read_table

SENTENCE, DOCUMENT = "\x01", "\x02"
"""Marks, set between spaces, for the start of a sentence and of a document."""
TERMINATORS = ".!?…。！？։؟۔।॥።"
PIECE_CHARACTERS = 2**20
TEXT_COLUMNS = ("text", "body", "content", "abstract", "document", "sentence", "paragraph", "article")
NOT_TEXT = (
    ".pdf",
    ".doc",
    ".docx",
    ".rtf",
    ".odt",
    ".html",
    ".htm",
    ".xml",
    ".json",
    ".zip",
    ".tar",
    ".xlsx",
)
_BREAKS = (r"\n[^\S\n]*\n", r"[a-z]{5}[.!?](?=\s+[A-Z][a-z])", rf"[{TERMINATORS}](?=\s)", r"\n", r"\s")


@dataclass
class Corpus:
    """One reading of a recipe's corpus, and what it met on the way."""

    recipe: Recipe
    sources: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    given_lemmas: Counter[tuple[str, str]] = field(default_factory=Counter)
    files: list[Path] = field(default_factory=list)
    strings: Iterator[Any] | None = None

    def __post_init__(self) -> None:
        """A string or a path names a file or folder. A list of them does too, unless it is a list of texts."""
        given = self.recipe.corpus
        items = iter([given] if isinstance(given, str | os.PathLike) else () if given is None else given)
        start = list(islice(items, 1))
        if isinstance(given, str) or (start and _is_path(start[0])):
            self.files = list(
                dict.fromkeys(file for item in chain(start, items) for file in self._files(Path(item)))
            )
        else:
            self.strings = chain(start, items)
        kinds = {plain_suffix(file) == ".conllu" for file in self.files}
        if kinds == {True, False} and not self.recipe.tokenised:
            raise InputError(
                "The corpus mixes CoNLL-U, whose words are taken as given, with other files. "
                "Give only one kind, or add --tokenised if the other files are tokenised too."
            )
        self.annotated = True in kinds

    def pieces(self) -> Iterator[str]:
        if self.strings is not None:
            yield from self._documents(self._checked(self.strings))
        for path in self.files:
            self.sources.append({"kind": "corpus", **describe(path)})
            reader = {
                ".csv": self._table,
                ".tsv": self._table,
                ".jsonl": self._json_lines,
                ".ndjson": self._json_lines,
                ".parquet": self._parquet,
            }.get(plain_suffix(path))
            if plain_suffix(path) == ".conllu":
                yield from _packed(self._conllu(path))
            elif reader:
                yield from self._documents(self._filled(path, reader(path)))
            else:
                with open_text(path, self.recipe.encoding) as file:
                    yield from self._text(iter(lambda: file.read(PIECE_CHARACTERS), ""), path.name)

    def _files(self, path: Path) -> Iterator[Path]:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}.")
        found = sorted(path.rglob("*")) if path.is_dir() else [path]
        for file in (file for file in found if not file.is_dir()):
            hidden = file != path and any(part.startswith(".") for part in file.relative_to(path).parts)
            fault = "it is hidden" if hidden else self._fault(file)
            if fault:
                self.skipped.append(f"{file.relative_to(path) if file != path else file.name}: {fault}")
            else:
                yield file.parent.resolve() / file.name

    def _fault(self, file: Path) -> str | None:
        if not file.is_file():
            return "it is not a regular file"
        if plain_suffix(file) in NOT_TEXT:
            return f"{plain_suffix(file)} is not a format that ndsm reads; save its text as .txt"
        with open_bytes(file) as opened:
            start = opened.read(4096)
        wide = self.recipe.encoding.lower().replace("_", "-").startswith(("utf-16", "utf16", "utf-32"))
        if b"\0" in start and not wide and plain_suffix(file) != ".parquet":
            return "it is binary, or UTF-16 text, which needs --encoding utf-16"
        return None if start else "it is empty"

    def _text(self, blocks: Iterator[str], name: str) -> Iterator[str]:
        first = next(blocks, "")
        by_line = self._by_line(first)
        if by_line and not self.recipe.tokenised and first.strip().count("\n") > 1:
            self.notes.append(f"{name} has few full stops, so each of its lines is read as a sentence.")
        rest, opening = first, f"{DOCUMENT} "
        for block in chain(blocks, [""]):
            end = _last_break(rest, by_line) if block else len(rest)
            yield opening + _marked(rest[:end], by_line)
            opening = (
                f"{DOCUMENT if re.search(_BREAKS[0] + '$', rest[max(0, end - 99) : end]) else SENTENCE} "
            )
            rest = rest[end:] + block

    def _by_line(self, text: str) -> bool:
        """Line ends are spaces, so that wrapping changes nothing, unless full stops cannot mark the sentences."""
        stops = len(re.findall(rf"[{TERMINATORS}][\"'”’»)\]]*(?:\s|$)", text[:100_000]))
        return self.recipe.tokenised or 80 * stops < len(text[:100_000].split())

    def _documents(self, texts: Iterable[str]) -> Iterator[str]:
        """Rows or strings, each a document."""
        return _packed(f"{DOCUMENT} {_marked(text, self._by_line(text))}" for text in texts)

    def _checked(self, items: Iterator[Any]) -> Iterator[str]:
        digest, size = hashlib.sha256(), 0
        for number, item in enumerate(items, 1):
            if not isinstance(item, str):
                raise InputError(
                    f"Item {number:,} of the corpus is a {type(item).__name__}, and not a string."
                )
            data = item.encode(errors="replace")
            digest.update(data + b"\n")
            size += len(data)
            yield data.decode()
        self.sources.append(
            {"kind": "corpus", "name": "strings", "bytes": size, "sha256": digest.hexdigest()}
        )

    def _filled(self, path: Path, cells: Iterable[Any]) -> Iterator[str]:
        empty = 0
        for number, cell in enumerate(cells, 1):
            if cell is not None and not isinstance(cell, str):
                raise InputError(
                    f"{path}, row {number:,}: the column holds a {type(cell).__name__}, not text."
                )
            if cell and cell.strip():
                yield cell.encode(errors="replace").decode()
            else:
                empty += 1
        if empty:
            self.skipped.append(f"{path.name}: rows with no text, {empty:,}")

    def _column(self, path: Path, names: list[str]) -> str:
        wanted = [self.recipe.column] if self.recipe.column else TEXT_COLUMNS
        found = [name for name in names if plain_name(name) in map(plain_name, wanted)]
        if len(found) == 1 or (len(names) == 1 and not self.recipe.column):
            return (found or names)[0]
        if self.recipe.column in names:
            return self.recipe.column
        raise InputError(f"Name the column of text in {path} with --column. It has: {', '.join(names)}.")

    def _table(self, path: Path) -> Iterator[str]:
        names = [plain_name(self.recipe.column)] if self.recipe.column else TEXT_COLUMNS
        with read_table(path, self.recipe.encoding, names, spaced=False) as table:
            numbered = (self.recipe.column or "").isdecimal()
            place = table.column(str(self.recipe.column) if numbered else self._column(path, table.header))
            yield from (row.cells[place] for row in table.rows)

    def _json_lines(self, path: Path) -> Iterator[Any]:
        column = None
        with open_text(path, self.recipe.encoding) as file:
            for number, line in enumerate(file, 1):
                if not line.strip():
                    continue
                try:
                    record = json.loads(line)
                    column = column or self._column(path, list(record.keys()))
                    yield record.get(column)
                except (json.JSONDecodeError, AttributeError) as error:
                    raise InputError(f"{path}, line {number}: it is not a JSON object.") from error

    def _parquet(self, path: Path) -> Iterator[Any]:
        try:
            frame = pl.scan_parquet(path, glob=False)
            column = frame.select(pl.col(self._column(path, frame.collect_schema().names())))
            for batch in column.collect_batches(chunk_size=10_000):
                yield from batch.to_series()
        except pl.exceptions.PolarsError as error:
            raise InputError(f"{path} cannot be read as Parquet: {str(error).splitlines()[0]}") from error

    def _conllu(self, path: Path) -> Iterator[str]:
        """Each sentence as its lemmas, or as its forms where there are none or --keep-forms asks."""
        words = [DOCUMENT]
        with open_text(path, self.recipe.encoding) as file:
            for number, line in enumerate(chain(file, [""]), 1):
                cells = line.strip().split("\t")
                if line.startswith("# newdoc"):
                    words.append(DOCUMENT)
                elif not line.strip():
                    yield " ".join(words)
                    words = [SENTENCE]
                elif not line.startswith("#") and len(cells) < 3:
                    raise InputError(f"{path}, line {number}: a CoNLL-U line has ten fields, parted by tabs.")
                elif cells[0].isdecimal():  # Not a range such as 3-4, nor an empty node such as 5.1.
                    form, lemma = (cell.replace(" ", "_") for cell in cells[1:3])
                    words.append(form if self.recipe.keep_forms or lemma == "_" else lemma)
                    if words[-1] != form:
                        self.given_lemmas[form, lemma] += 1


def _is_path(item: object) -> bool:
    """A path, or a string that names a file that exists or that looks like a file's name."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    named = len(item) < 1000 and re.fullmatch(r"\S+(\.[a-z]\w{1,7}|/\S*)", item)
    return bool(named) or os.path.exists(item)  # noqa: PTH110  # Path.exists raises on a long text.


def _marked(text: str, by_line: bool) -> str:
    """Text with its documents, and perhaps its lines, marked, and with no line end left in it."""
    text = text.replace(SENTENCE, " ").replace(DOCUMENT, " ")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\n(?:[^\S\n]*\n)+", f" {DOCUMENT} ", text)
    if by_line:
        return text.replace("\n", f" {SENTENCE} ")
    return re.sub(r"-\n(?<=\w-\n)(?=\w)", "-", text).replace("\n", " ")  # A line may wrap at a hyphen.


def _last_break(text: str, by_line: bool) -> int:
    """The surest end of a sentence near the end of a block."""
    for pattern in (_BREAKS[0], *_BREAKS[3:]) if by_line else _BREAKS:
        ends = [match.end() for match in re.compile(pattern).finditer(text, max(0, len(text) - 2**15))]
        if ends:
            return ends[-1]
    return len(text)


def grouped(texts: Iterable[str], characters: float) -> Iterator[list[str]]:
    """Texts in groups of about this many characters."""
    group: list[str] = []
    size = 0
    for text in texts:
        group.append(text)
        size += len(text)
        if size >= characters:
            yield group
            group, size = [], 0
    if group:
        yield group


def _packed(texts: Iterable[str]) -> Iterator[str]:
    """Short texts, each starting with a mark, joined into pieces."""
    return map(" ".join, grouped(texts, PIECE_CHARACTERS))
