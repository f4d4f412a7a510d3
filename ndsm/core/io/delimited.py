"""Tables in text files: detects the separator, reads the rows, and appends rows in the same style."""

import codecs
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec, module_from_spec
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from ndsm.core.errors import InputError
from ndsm.core.io.cells import SAMPLE_LINES, Row, as_text
from ndsm.core.io.files import MAX_LINE_CHARACTERS, codec, draft_of, open_bytes
from ndsm.core.io.headers import TITLE_ROWS, is_familiar
from ndsm.core.messages import notice

SEPARATORS = "\t;|,"  # On a tie the rarer character wins: "cat;dog;8,5" has a decimal comma.
ONE_COLUMN, SPACES = "\x1f", " "
SAMPLED_CHARACTERS = MAX_LINE_CHARACTERS // SAMPLE_LINES


def _private_csv() -> Any:
    """A second instance of the standard CSV parser, so that its limit on a cell's size is not the whole process's."""
    spec: Any = find_spec("_csv")
    spec.loader.exec_module(module := module_from_spec(spec))
    module.field_size_limit(MAX_LINE_CHARACTERS)
    return module


csv = _private_csv()


@dataclass(frozen=True)
class Dialect:
    """How a text file holds a table."""

    encoding: str
    separator: str
    width: int
    """The commonest number of cells in a row."""

    @classmethod
    def of(cls, lines: list[str], encoding: str, names: Collection[str], spaced: bool) -> "Dialect":
        """Detect the dialect from a file's first lines. With `spaced`, spaces are the separator of last resort."""
        start = [line[:SAMPLED_CHARACTERS] for line in lines]
        separator = _separator(start, names, spaced)
        return cls(encoding, separator, _width(start, separator)[0])

    def rows(self, name: str, lines: Iterable[str]) -> Iterator[Row]:
        """Every row, empty ones too."""
        if self.separator == SPACES:
            yield from (Row(number, line.split()) for number, line in enumerate(lines, 1))
            return
        padded = self.separator != "\t"
        numbered = enumerate(pairwise(chain(lines, [""])), 1)
        for number, (line, following) in numbered:
            cells = line.rstrip("\r\n").split(self.separator)
            if '"' not in line or self._has_stray_quotes(line, following):
                yield Row(number, [cell.lstrip(" ") for cell in cells] if padded else cells)
                continue
            rest = chain([line], (later for _, (later, _) in numbered))
            reader = csv.reader(rest, delimiter=self.separator, skipinitialspace=padded, strict=True)
            try:
                cells = next(reader)
            except csv.Error as error:
                if not padded and reader.line_num == 1:
                    yield Row(number, cells)
                    continue
                cause = "a quotation mark is misplaced or never closed"
                if "limit" in str(error):
                    cause = f"a cell has more than {MAX_LINE_CHARACTERS:,} characters, or {cause}"
                raise InputError(f"{name}, line {number}: {cause}.") from error
            if any(map(self._holds_rows, cells)):
                notice(
                    f"{name}, line {number}: quotation marks join what may be several rows into one cell. "
                    'If a mark there is a text of its own, write it as """".'
                )
            yield Row(number, cells)

    def _has_stray_quotes(self, line: str, following: str) -> bool:
        """Whether the quotation marks in a tab-separated line are part of its text.

        They are if this line and the next are both complete rows, and reading the marks as quoting would break this
        one.
        """
        if self.separator != "\t" or any(
            text and text.count("\t") + 1 < self.width for text in (line, following)
        ):
            return False
        try:
            return len(next(csv.reader([line], delimiter="\t", strict=True))) < self.width
        except csv.Error:
            return True

    def _holds_rows(self, cell: str) -> bool:
        """Whether a quoted cell of several lines looks like rows that two stray quotation marks have joined."""
        edge = ("\r", "\n") if self.separator == ONE_COLUMN else self.separator
        has_tab = self.separator == "\t" and "\t" in cell
        return "\n" in cell and (has_tab or cell.startswith(edge) or cell.endswith(edge))

    def append(self, path: Path, rows: Sequence[Sequence[str]]) -> None:
        """Add rows at the end, in the file's own encoding and line ends. The old bytes stay."""
        with open_bytes(path) as file:
            old = file.read()
        encoding = _unmarked_codec(self.encoding, old)
        text = old.decode(encoding)
        first_end = re.search("\r\n?|\n", text)
        line_end = first_end[0] if first_end else "\n"
        lines = [self.separator.join(map(self._field, row)) + line_end for row in rows]
        if not text.endswith(("\n", "\r")):
            lines.insert(0, line_end)
        with draft_of(path) as draft:
            draft.write_bytes(old + "".join(lines).encode(encoding))

    def _field(self, value: str) -> str:
        cell = as_text(value)
        special = set(cell) & {self.separator, '"', "\r", "\n"}
        return '"{}"'.format(cell.replace('"', '""')) if special else cell


def _unmarked_codec(encoding: str, data: bytes) -> str:
    """The codec for text that is appended to `data`. It has the same byte order, and writes no byte order mark."""
    if (name := codec(encoding)) in ("utf-16", "utf-32"):
        return f"{name}-le" if data.startswith(codecs.BOM_LE) else f"{name}-be"
    return name


def _width(lines: list[str], separator: str) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of the rows that have it."""
    rows = map(str.split, lines) if separator == SPACES else csv.reader(lines, delimiter=separator)
    widths = Counter(len(row) for row in rows if any(map(str.strip, row)))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    return width, widths[width] / widths.total() if width > 1 else 0


def _separator(lines: list[str], names: Collection[str], spaced: bool) -> str:
    """The separator that splits a familiar header, or else the one that most lines agree on."""

    def agreement(separator: str) -> float:
        return _width(lines, separator)[1]

    def splits_header(separator: str) -> bool:
        """A familiar name in a row of two cells may well be a list's entry with a comma in it."""
        rows = (line.split(separator) for line in lines[:TITLE_ROWS])
        return any(is_familiar(row, names if len(row) > 2 else ()) for row in rows)

    best = max(SEPARATORS, key=lambda separator: (splits_header(separator), agreement(separator)))
    if splits_header(best) or agreement(best) > 0:
        return best
    return SPACES if spaced and agreement(SPACES) > 0.5 else ONE_COLUMN
