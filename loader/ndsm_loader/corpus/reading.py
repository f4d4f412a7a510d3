"""Reads a corpus, in any of its formats, as pieces of text.

A piece ends where a sentence does, and where pieces end depends on the text alone. So any grouping of
pieces into shards gives the same sentences.
"""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ndsm_loader.config import Recipe
from ndsm_loader.corpus.marking import BREAKS, DOCUMENT, SENTENCE, last_break, marked
from ndsm_loader.documents.files import find_files, is_path
from ndsm_loader.documents.passages import TERMINATORS, grouped
from ndsm_loader.documents.records import READERS
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import describe, open_text, plain_suffix

PIECE_CHARACTERS = 2**20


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
        if isinstance(given, str) or (start and is_path(start[0])):
            found = (
                find_files(Path(item), self.recipe.encoding, self.skipped) for item in chain(start, items)
            )
            self.files = list(dict.fromkeys(chain.from_iterable(found)))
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
            if plain_suffix(path) == ".conllu":
                yield from _packed(self._conllu(path))
            elif reader := READERS.get(plain_suffix(path)):
                yield from self._documents(
                    self._filled(path, reader(path, self.recipe.column, self.recipe.encoding))
                )
            else:
                with open_text(path, self.recipe.encoding) as file:
                    yield from self._text(iter(lambda: file.read(PIECE_CHARACTERS), ""), path.name)

    def _text(self, blocks: Iterator[str], name: str) -> Iterator[str]:
        first = next(blocks, "")
        by_line = self._by_line(first)
        if by_line and not self.recipe.tokenised and first.strip().count("\n") > 1:
            self.notes.append(f"{name} has few full stops, so each of its lines is read as a sentence.")
        rest, opening = first, f"{DOCUMENT} "
        for block in chain(blocks, [""]):
            end = last_break(rest, by_line) if block else len(rest)
            yield opening + marked(rest[:end], by_line)
            opening = f"{DOCUMENT if re.search(BREAKS[0] + '$', rest[max(0, end - 99) : end]) else SENTENCE} "
            rest = rest[end:] + block

    def _by_line(self, text: str) -> bool:
        """Line ends are spaces, so that wrapping changes nothing, unless full stops cannot mark the sentences."""
        stops = len(re.findall(rf"[{TERMINATORS}][\"'”’»)\]]*(?:\s|$)", text[:100_000]))
        return self.recipe.tokenised or 80 * stops < len(text[:100_000].split())

    def _documents(self, texts: Iterable[str]) -> Iterator[str]:
        """Rows or strings, each a document."""
        return _packed(f"{DOCUMENT} {marked(text, self._by_line(text))}" for text in texts)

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


def _packed(texts: Iterable[str]) -> Iterator[str]:
    """Short texts, each starting with a mark, joined into pieces."""
    return map(" ".join, grouped(texts, PIECE_CHARACTERS))
