"""Reads a table as people save it: any common separator, empty rows, a title above the header."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path

from ndsm.core.errors import InputError
from ndsm.core.io.cells import SAMPLE_LINES, Row, as_typed, is_number
from ndsm.core.io.columns import Table
from ndsm.core.io.delimited import Dialect
from ndsm.core.io.headers import guessed_header, named_header, plain_name
from ndsm.core.io.plain_text import plain_lines
from ndsm.core.io.workbooks import MAX_CELLS, Sheet, is_workbook, read_sheet
from ndsm.core.messages import first_few, notice

__all__ = ["Row", "Table", "is_number", "plain_name", "read_table"]
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")


@contextmanager
def read_table(
    path: Path,
    encoding: str = "utf-8",
    names: Iterable[str] = (),
    spaced: bool = True,
    headerless: bool = False,
    ragged: bool = False,
    raw: bool = False,
) -> Iterator[Table]:
    """Open a table in a file, where `-` is standard input.

    A row that holds one of `names` is the header. With `spaced`, spaces separate the columns if nothing else does. A
    missing header is reported, unless the format is `headerless`. A `ragged` table is as wide as its longest row.
    In a `raw` one, no header is looked for.
    """
    name = "standard input" if str(path) == "-" else str(path)
    known = set(map(plain_name, names))
    with closing(plain_lines(path, encoding)) as lines:
        if is_workbook(path):
            sheet = read_sheet(path, known)
            table = _table(name, sheet, sheet.rows(), known, ragged, raw)
            below_header = (cell for cell in reversed(sheet.uncomputed) if cell[0] > table.header_line)
            table.uncomputed = {column: line for line, column in below_header}
        else:
            start = list(islice(lines, SAMPLE_LINES))
            if start and re.fullmatch(r"sep=.?\s*", start[0]):  # Excel's hint at the separator.
                start[0] = "\n"
            dialect = Dialect.of(start, encoding, known, spaced)
            table = _table(name, dialect, dialect.rows(name, chain(start, lines)), known, ragged, raw)
        if not (table.has_header or headerless):
            notice(f"{name} has no header that ndsm knows, so its first row is read as data.")
        yield table


def _table(
    name: str,
    layout: Dialect | Sheet,
    every_row: Iterable[Row],
    names: Collection[str],
    ragged: bool,
    raw: bool,
) -> Table:
    empty_lines: list[int] = []
    rows = _without_empty_rows(every_row, empty_lines)
    sample = list(islice(rows, None if ragged else SAMPLE_LINES))
    if not sample:
        raise InputError(f"{name} is empty.")
    header_index = None if raw else _find_header(name, sample, names)
    if header_index is None:
        widths = Counter(_width(row.cells) for row in sample)
        header_line = 0
        titles = [""] * max(width for width, times in widths.items() if 5 * times >= max(widths.values()))
    else:
        header_line, titles = sample[header_index]
        sample = sample[header_index + 1 :]
        titles = titles[: max(_width(row) for row in (titles, *(row.cells for row in sample)))]
    if ragged:
        titles = titles + [""] * (max((_width(row.cells) for row in sample), default=0) - len(titles))
        if len(titles) * len(sample) > MAX_CELLS:
            raise InputError(
                f"{name} may have {MAX_CELLS:,} cells, with each row as wide as the widest, which has {len(titles):,}."
            )
    empty_lines[:] = [line for line in empty_lines if line > header_line]
    header = [title.strip() or f"column{index + 1}" for index, title in enumerate(titles)]
    sample = [_pad(name, row, len(header)) for row in sample]
    padded = chain(sample, (_pad(name, row, len(header)) for row in rows))
    return Table(
        name, header, header_index is not None, sample, padded, None, layout, header_line, empty_lines
    )


def _find_header(name: str, sample: list[Row], names: Collection[str]) -> int | None:
    """The index of the header row, if there is one. A notice reports a guess, and any rows above the header."""
    header_index = named_header(sample, names)
    if header_index is None and (header_index := guessed_header(sample)) is not None:
        titles = first_few([title[:40] for title in sample[header_index].cells if title], 8)
        notice(f"{name}: line {sample[header_index].line} is read as the header ({titles}).")
    if header_index:
        lines = first_few([row.line for row in sample[:header_index]], header_index)
        notice(
            f"{name}: the header is on line {sample[header_index].line}, "
            f"and the text above it is left out (line {lines})."
        )
    return header_index


def _without_empty_rows(rows: Iterable[Row], empty_lines: list[int]) -> Iterator[Row]:
    """Yield the rows that are not blank, and add the line numbers of the blank ones between them to `empty_lines`."""
    pending: list[int] = []
    for line, cells in rows:
        if any(map(str.strip, cells)):
            empty_lines += pending
            pending = []
            yield Row(line, list(map(as_typed, cells)))
        else:
            pending.append(line)


def _width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)


def _pad(name: str, row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if _width(row.cells) > width:
        raise InputError(
            f"{name}, line {row.line}: it has {_width(row.cells)} cells, and the table has {width} columns. "
            "Give each column a header, and put quotation marks round a cell that holds the separator."
        )
    return Row(row.line, (row.cells + [""] * width)[:width])
