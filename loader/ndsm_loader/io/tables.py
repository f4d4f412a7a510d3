"""Reads a table as people save it: any common separator, empty rows, a title above the header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import MISSING, Row, is_number
from ndsm_loader.io.columns import Table
from ndsm_loader.io.delimited import find_separator, has_quoting, split_rows
from ndsm_loader.io.files import filled_lines, plain_suffix, text_lines
from ndsm_loader.io.headers import LIST_NAMES, header_place, plain_name
from ndsm_loader.io.workbooks import sheet_text
from ndsm_loader.messages import notice

__all__ = ["MISSING", "Row", "Table", "is_number", "plain_name", "read_list", "read_table"]
SAMPLE_LINES = 300


@contextmanager
def read_table(
    path: Path,
    encoding: str = "utf-8",
    names: Iterable[str] = (),
    spaced: bool = True,
    headerless: bool = False,
) -> Iterator[Table]:
    """Open a table; `-` is standard input.

    A row that holds one of `names` is a header. With `spaced`, spaces part the columns if nothing else does.
    A missing header is reported, unless the format is `headerless`.
    """
    if plain_suffix(path) in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook that ndsm cannot read. Save it as .xlsx, or as CSV in UTF-8.")
    workbook = path.suffix.lower() == ".xlsx"
    with closing(sheet_text(path) if workbook else text_lines(path, encoding)) as file:
        table = _table("standard input" if str(path) == "-" else str(path), iter(file), set(names), spaced)
        if not (table.has_header or headerless):
            notice(f"{table.name} has no header that ndsm knows, so its first row is read as data.")
        yield table


def read_list(path: Path, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """The entries of a list, with their lines: one a line, or one column of a CSV or TSV file."""
    if plain_suffix(path) in (".csv", ".tsv", ".xlsx"):
        with read_table(path, encoding, LIST_NAMES, spaced=False) as table:
            place = table.list_column()
            return [(row.line, row.cells[place].strip()) for row in table.rows if row.cells[place].strip()]
    entries = filled_lines(path, encoding)
    if not entries:
        raise InputError(f"{path} is empty.")
    return entries


def _table(name: str, lines: Iterator[str], names: set[str], spaced: bool) -> Table:
    start = list(islice(lines, SAMPLE_LINES))
    if any("\0" in line for line in start):
        raise InputError(
            f"{name} is not a table in this encoding. Save it as CSV in UTF-8, or give --encoding."
        )
    if start and re.fullmatch(r"sep=.\s*", start[0]):  # Excel's hint.
        start[0] = "\n"
    separator = find_separator(start, spaced)
    rows = split_rows(name, chain(start, lines), separator, quoted=separator != "\t" or has_quoting(start))
    sample = list(islice(rows, SAMPLE_LINES))
    if not sample:
        raise InputError(f"{name} is empty.")
    at = header_place(sample, names)
    if at is None:
        width = Counter(_width(row.cells) for row in sample)
        header = [""] * max(count for count, times in width.items() if 5 * times >= max(width.values()))
    else:
        if at:
            notice(f"{name}: the header is on line {sample[at].line}, and the text above it is left out.")
        header, sample = sample[at].cells, sample[at + 1 :]
        header = header[: max(_width(header), *(min(_width(row.cells), len(header)) for row in sample), 0)]
    header = [title.strip() or f"column{place + 1}" for place, title in enumerate(header)]
    sample = [_fit(name, row, len(header)) for row in sample]
    return Table(
        name, header, at is not None, sample, chain(sample, (_fit(name, r, len(header)) for r in rows))
    )


def _width(cells: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)


def _fit(name: str, row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if _width(row.cells) > width:
        raise InputError(
            f"{name}, line {row.line}: it has {_width(row.cells)} cells, and the table has {width} columns. "
            "Put quotation marks round a cell that holds the separator."
        )
    return Row(row.line, (row.cells + [""] * width)[:width])
