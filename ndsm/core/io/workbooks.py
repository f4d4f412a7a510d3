"""Reads the table in an Excel workbook, adds rows to it, and writes new workbooks."""

import io
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from ndsm.core.errors import InputError, NdsmError, check_range
from ndsm.core.io.cells import Row
from ndsm.core.io.files import draft_of
from ndsm.core.io.headers import TITLE_ROWS, named_header
from ndsm.core.messages import CONTROLS, notice

MAX_CELLS, MAX_UNPACKED_BYTES = 20_000_000, 500_000_000
MAX_ROWS, MAX_CELL_CHARACTERS = 1_048_576, 32_767
"""Excel's limits."""
_LOST_ON_SAVING = {
    "charts": rb"<(\w+:)?chartSpace\b",
    "pictures or shapes": rb"<(\w+:)?(pic|sp|cxnSp|picture|rvData|oleObject|control)[ >]",
    "threaded comments": rb"<(\w+:)?threadedComment ",
    "sparklines, slicers or newer kinds of rule for cells": rb"<x14:(sparkline|slicer|dataValidation|cfRule)\b",
}
"""What openpyxl drops or damages when it saves a workbook, with the XML elements that hold it."""
Cells = dict[int, dict[int, str]]
"""The cells that are not blank, by line from 1 and then by column from 0."""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


@dataclass
class Sheet:
    """The worksheet that holds a workbook's table."""

    title: str
    cells: Cells
    uncomputed: list[tuple[int, int]] = field(default_factory=list)
    """The line and the column of each formula that has no stored value."""
    last_line: int = 0
    """The last line that has a value or a formula, or is part of a merged cell."""

    @property
    def width(self) -> int:
        return 1 + max(map(max, self.cells.values()))

    def rows(self) -> Iterator[Row]:
        """Every row up to the last, including the empty ones."""
        columns = range(self.width)
        for line in range(1, self.last_line + 1):
            cells = self.cells.get(line)
            yield Row(line, [cells.get(column, "") for column in columns] if cells else [])

    def append(self, path: Path, rows: Sequence[Sequence[str]]) -> None:
        """Add rows under the table. A workbook that would lose something by being saved is refused."""
        from openpyxl import load_workbook

        with _opened(path) as archive:
            markup = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
            if lost := [name for name, element in _LOST_ON_SAVING.items() if re.search(element, markup)]:
                raise InputError(
                    f"Cannot add rows to {path}, since its {' and '.join(lost)} would be lost. "
                    "Move those to another workbook, or save the sheet as .csv."
                )
            book = load_workbook(path, rich_text=True)
        _write(path, book[self.title], [[cell or None for cell in row] for row in rows], self.last_line)
        if re.search(rb"<(\w+:)?f[ >]", markup):
            notice(f"{path}: its formulas have no stored values until you save it in a spreadsheet again.")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    """Open a workbook's archive. Any failure while it is open becomes an error that names the file."""
    try:
        with ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            check_range(f"The bytes of {path}, unpacked,", unpacked, 0, MAX_UNPACKED_BYTES)
            yield archive
    except NdsmError:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything, from zipfile up.
        cause = getattr(error, "strerror", None) or f"it is damaged, or it is no .xlsx file ({error!s:.100})"
        raise InputError(f"Cannot read {path} as a workbook: {cause}.") from error


def read_sheet(path: Path, names: Collection[str]) -> Sheet:
    """Read a workbook's only sheet with data or, of several, the only one with a familiar header."""
    from openpyxl import load_workbook

    with _opened(path) as archive, closing(load_workbook(path, read_only=True, data_only=True)) as book:
        sheets = [Sheet(sheet.title, cells) for sheet in book if (cells := _values(path, sheet))]
        sheet = _choose_sheet(path, sheets, names)
        with archive.open(book[sheet.title]._worksheet_path) as xml:
            merged = _scan_xml(xml, sheet)
        check_range(f"The number of cells in {path}'s table", sheet.width * len(sheet.cells), 1, MAX_CELLS)
        _fill_merged_cells(sheet, merged)
    if sheet.uncomputed:
        notice(f"{path}: formulas with no stored value are read as text, from line {sheet.uncomputed[0][0]}.")
    return sheet


def _values(path: Path, worksheet: Any) -> Cells:
    worksheet.reset_dimensions()  # They count cells that are only formatted, however far off.
    cells = {}
    for line, values in enumerate(worksheet.iter_rows(values_only=True), 1):
        check_range(f"A row's number in {path}", line, 1, MAX_ROWS)
        texts = ((column, str(value)) for column, value in enumerate(values) if value is not None)
        if row := {column: text for column, text in texts if text.strip()}:
            cells[line] = row
    return cells


def _choose_sheet(path: Path, sheets: list[Sheet], names: Collection[str]) -> Sheet:
    def has_header(sheet: Sheet) -> bool:
        start = [Row(line, list(row.values())) for line, row in islice(sheet.cells.items(), TITLE_ROWS)]
        return named_header(start, names) is not None

    if not sheets:
        raise InputError(f"{path} is empty, or holds only formulas with no stored value.")
    if len(sheets) == 1:
        return sheets[0]
    headed = list(filter(has_header, sheets))
    if len(headed) != 1:
        raise InputError(f"{path} has {len(sheets)} sheets with data. Save the one that you mean on its own.")
    notice(f"{path}: of its {len(sheets)} sheets with data, only {headed[0].title!r} is read.")
    return headed[0]


def _scan_xml(xml: IO[bytes], sheet: Sheet) -> list[str]:
    """Add the formulas that have no stored value to a sheet, and return its merged ranges.

    openpyxl shows neither when it streams values, and loading a whole workbook takes far more time and memory.
    """
    from lxml import etree
    from openpyxl.utils import coordinate_to_tuple

    merged: list[str] = []
    sheet.last_line = max(sheet.cells)
    for _, element in etree.iterparse(xml, tag=("{*}row", "{*}mergeCell")):
        merged += filter(None, [element.get("ref")])
        for cell in element.iterfind("*/{*}f/.."):
            line, column = coordinate_to_tuple(cell.get("r"))
            sheet.last_line = max(sheet.last_line, line)
            value = cell.findtext("{*}v")
            if value is None or not (value or cell.get("t") == "str"):  # A formula may give an empty string.
                sheet.cells.setdefault(line, {})[column - 1] = "=" + cell.findtext("{*}f")
                sheet.uncomputed.append((line, column - 1))
        element.clear()
    return merged


def _fill_merged_cells(sheet: Sheet, merged: Iterable[str]) -> None:
    """Copy a merged cell's value into each cell that it covers, in the rows that hold something else too."""
    from openpyxl.utils import range_boundaries

    cells, width = sheet.cells, sheet.width
    lines, uncovered = sorted(cells), width * len(cells)
    for left, top, right, bottom in map(range_boundaries, merged):
        sheet.last_line = max(sheet.last_line, bottom)
        columns = range(left - 1, min(right, width))
        if not (value := cells.get(top, {}).get(left - 1)):
            continue
        for line in lines[bisect_left(lines, top) : bisect_left(lines, bottom + 1)]:
            if (uncovered := uncovered - len(columns)) < 0:
                raise ValueError("its merged cells overlap")
            if any(column not in columns for column in cells[line]):
                cells[line].update(dict.fromkeys(columns, value))


def save_workbook(path: Path, rows: Sequence[Sequence[Any]]) -> None:
    """Write a new workbook, with its header row frozen."""
    from openpyxl import Workbook

    worksheet = Workbook().active
    worksheet.freeze_panes = "A2"
    _write(path, worksheet, rows)


def _write(path: Path, worksheet: Any, rows: Sequence[Sequence[Any]], last_line: int = 0) -> None:
    """Put rows under `last_line`, and save the workbook. A string is stored as text, whatever it looks like."""
    check_range("The number of rows in a workbook", last_line + len(rows), 0, MAX_ROWS)
    for line, row in enumerate(rows, last_line + 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                check_range(
                    "The number of characters in a workbook's cell", len(value), 0, MAX_CELL_CHARACTERS
                )
                cell = worksheet.cell(line, column, CONTROLS.sub(" ", value))
                cell.data_type, cell.number_format = "s", "@"
            else:
                worksheet.cell(line, column, value)
    with draft_of(path) as draft:
        worksheet.parent.save(packed := io.BytesIO())
        draft.write_bytes(packed.getvalue())
