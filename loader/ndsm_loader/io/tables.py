"""Reads a table as people save it: any common separator, empty rows, a title above the header."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import SAMPLE_LINES, Row, as_typed, is_number
from ndsm_loader.io.columns import WORDS, Table
from ndsm_loader.io.delimited import Dialect
from ndsm_loader.io.files import plain_suffix
from ndsm_loader.io.headers import LIST_NAMES, guessed_header, named_header, plain_name
from ndsm_loader.io.plain_text import filled_lines, plain_lines
from ndsm_loader.io.skos import is_skos, read_skos
from ndsm_loader.io.workbooks import MAX_CELLS, is_workbook, read_sheet
from ndsm_loader.messages import first_few, notice

__all__ = ["Row", "Table", "is_number", "plain_name", "read_list", "read_table"]
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")


@contextmanager
def read_table(
    path: Path,
    encoding: str = "utf-8",
    names: Iterable[str] = (),
    spaced: bool = True,
    headerless: bool = False,
    ragged: bool = False,
) -> Iterator[Table]:
    """Open a table; `-` is standard input.

    A row that holds one of `names` is a header. With `spaced`, spaces part the columns if nothing else does.
    A missing header is reported, unless the format is `headerless`. A `ragged` table is as wide as its longest row.
    """
    name = "standard input" if str(path) == "-" else str(path)
    known = set(map(plain_name, names))
    with closing(plain_lines(path, encoding)) as lines:
        table = (
            _workbook_table(path, known, ragged)
            if is_workbook(path)
            else _text_table(name, lines, encoding, known, spaced, ragged)
        )
        if not (table.has_header or headerless):
            notice(f"{name} has no header that ndsm knows, so its first row is read as data.")
        yield table


def read_list(path: Path, encoding: str = "utf-8", keep_blank: bool = False) -> list[tuple[int, str]]:
    """The entries of a list, with their lines: one a line, one column of a table, or a SKOS file's labels.

    With `keep_blank`, an empty row before the last entry is an empty entry.
    """
    if is_skos(path):
        return [(row.line, row.cells[0]) for row in read_skos(path, encoding).rows]
    if plain_suffix(path) in TABLE_SUFFIXES:
        with read_table(path, encoding, LIST_NAMES, spaced=False) as table:
            entries = {line: entry.strip() for line, entry in column_entries(table)}
            blanks: Iterable[int] = table.empty_lines
    else:
        entries = dict(filled_lines(path, encoding))
        if not entries:
            raise InputError(f"{path} is empty.")
        if all("\t" in entry for entry in entries.values()):
            raise InputError(f"{path} has a tab in every line. If it is a table, rename it to .tsv.")
        blanks = range(1, max(entries))
    if keep_blank:
        return sorted((dict.fromkeys(blanks, "") | entries).items())
    return [(line, entry) for line, entry in entries.items() if entry]


def column_entries(table: Table) -> list[tuple[int, str]]:
    """The cells of a table's column of words, with their lines. A notice names a row that has other cells only."""
    [[index]], rows = table.columns_for(WORDS), list(table.rows)
    lacking = [row for row in rows if not row.cells[index].strip() and any(map(str.strip, row.cells))]
    table.name_left_out(lacking, "lack of a word")
    return [(row.line, row.cells[index]) for row in rows]


def _text_table(
    name: str, lines: Iterator[str], encoding: str, names: Collection[str], spaced: bool, ragged: bool
) -> Table:
    start = list(islice(lines, SAMPLE_LINES))
    if start and start[0].startswith("sep=") and len(start[0].strip()) <= len("sep=;"):  # Excel's hint.
        start[0] = "\n"
    dialect = Dialect.of(start, encoding, names, spaced)
    table = _table(name, dialect.rows(name, chain(start, lines)), names, ragged)
    table.layout = dialect
    return table


def _workbook_table(path: Path, names: Collection[str], ragged: bool) -> Table:
    sheet, rows, uncomputed = read_sheet(path, names)
    table = _table(str(path), rows, names, ragged)
    table.layout = sheet
    table.uncomputed = {place: line for line, place in reversed(uncomputed) if line > table.header_line}
    return table


def _table(name: str, every_row: Iterable[Row], names: Collection[str], ragged: bool) -> Table:
    empty_lines: list[int] = []
    rows = _filled(every_row, empty_lines)
    sample = list(islice(rows, None if ragged else SAMPLE_LINES))
    if not sample:
        raise InputError(f"{name} is empty.")
    at = _header_place(name, sample, names)
    if at is None:
        widths = Counter(_width(row.cells) for row in sample)
        header_line = 0
        titles = [""] * max(width for width, times in widths.items() if 5 * times >= max(widths.values()))
    else:
        header_line, titles = sample[at]
        sample = sample[at + 1 :]
        titles = titles[: max(_width(row) for row in (titles, *(row.cells for row in sample)))]
    if ragged:
        titles = titles + [""] * (max((_width(row.cells) for row in sample), default=0) - len(titles))
        if len(titles) * len(sample) > MAX_CELLS:
            raise InputError(
                f"{name} may have {MAX_CELLS:,} cells, with each row as wide as the widest, which has {len(titles):,}."
            )
    empty_lines[:] = [line for line in empty_lines if line > header_line]
    header = [title.strip() or f"column{place + 1}" for place, title in enumerate(titles)]
    sample = [_fit(name, row, len(header)) for row in sample]
    fitted = chain(sample, (_fit(name, row, len(header)) for row in rows))
    return Table(
        name, header, at is not None, sample, fitted, header_line=header_line, empty_lines=empty_lines
    )


def _header_place(name: str, sample: list[Row], names: Collection[str]) -> int | None:
    """Any row that could be data, and is not read as such, is named."""
    at = named_header(sample, names)
    if at is None and (at := guessed_header(sample)) is not None:
        titles = first_few([title[:40] for title in sample[at].cells if title], 8)
        notice(f"{name}: line {sample[at].line} is read as the header ({titles}).")
    if at:
        lines = first_few([row.line for row in sample[:at]], at)
        notice(
            f"{name}: the header is on line {sample[at].line}, and the text above it is left out (line {lines})."
        )
    return at


def _filled(rows: Iterable[Row], empty_lines: list[int]) -> Iterator[Row]:
    """The rows that hold something. The lines of the empty ones before each are added to `empty_lines`."""
    passed: list[int] = []
    for line, cells in rows:
        if any(map(str.strip, cells)):
            empty_lines += passed
            passed = []
            yield Row(line, list(map(as_typed, cells)))
        else:
            passed.append(line)


def _width(cells: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)


def _fit(name: str, row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if _width(row.cells) > width:
        raise InputError(
            f"{name}, line {row.line}: it has {_width(row.cells)} cells, and the table has {width} columns. "
            "Give each column a header, and put quotation marks round a cell that holds the separator."
        )
    return Row(row.line, (row.cells + [""] * width)[:width])
