"""Reads the table in an Excel workbook, and writes a new workbook."""

import io
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from ndsm_loader.errors import InputError, check_range
from ndsm_loader.io.cells import Row
from ndsm_loader.io.files import draft_of
from ndsm_loader.io.headers import TITLE_ROWS, named_header
from ndsm_loader.io.sheet_xml import EXCEL_ROWS, Sheet, open_archive, sheet_part, storable
from ndsm_loader.messages import notice

MAX_CELLS = 20_000_000
Filled = dict[int, dict[int, str]]
"""The cells that hold something, by line from 1 and then by place from 0."""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def read_sheet(path: Path, names: Collection[str]) -> tuple[Sheet, Iterator[Row], list[tuple[int, int]]]:
    """The workbook's table, its rows, and the line and place of each formula that has no stored value.

    Of several sheets with data, the table is the one with a familiar header.
    """
    from openpyxl import load_workbook

    with open_archive(path) as archive, closing(load_workbook(path, read_only=True, data_only=True)) as book:
        sheets = {own.title: cells for own in book.worksheets if (cells := _filled(path, own))}
        title = _chosen(path, sheets, names)
        sheet = Sheet(sheet_part(archive, title))
        merged, formulas = sheet.marks(archive)
    cells = sheets[title]
    for (line, place), formula in formulas.items():
        cells.setdefault(line, {})[place] = formula
    if formulas:
        notice(f"{path}: formulas with no stored value are read as text, from line {min(formulas)[0]}.")
    width = 1 + max(map(max, cells.values()))
    check_range(f"The number of cells in {path}'s table", width * len(cells), 1, MAX_CELLS)
    _spread(path, cells, merged, width)
    return sheet, _rows(cells, range(1, max(cells) + 1), width), list(formulas)


def _filled(path: Path, sheet: Any) -> Filled:
    sheet.reset_dimensions()  # They count cells that are only formatted, however far off.
    cells = {}
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        check_range(f"A row's number in {path}", line, 1, EXCEL_ROWS)
        texts = ((place, str(value)) for place, value in enumerate(values) if value is not None)
        if row := {place: text for place, text in texts if text.strip()}:
            cells[line] = row
    return cells


def _rows(cells: Filled, lines: Iterable[int], width: int) -> Iterator[Row]:
    for line in lines:
        yield Row(line, [cells[line].get(place, "") for place in range(width)] if line in cells else [])


def _chosen(path: Path, sheets: dict[str, Filled], names: Collection[str]) -> str:
    def has_header(cells: Filled) -> bool:
        start = [Row(line, list(row.values())) for line, row in islice(cells.items(), TITLE_ROWS)]
        return named_header(start, names) is not None

    if not sheets:
        raise InputError(f"{path} is empty, or holds only formulas with no stored value.")
    titles = [title for title, cells in sheets.items() if len(sheets) == 1 or has_header(cells)]
    if len(titles) != 1:
        raise InputError(f"{path} has {len(sheets)} sheets with data. Save the one that you mean on its own.")
    if len(sheets) > 1:
        notice(f"{path}: of its {len(sheets)} sheets with data, only {titles[0]!r} is read.")
    return titles[0]


def _spread(path: Path, cells: Filled, merged: Iterable[str], width: int) -> None:
    """A merged cell's value holds for each cell that it covers, in rows that hold something else too."""
    from openpyxl.utils import range_boundaries

    lines, uncovered = sorted(cells), width * len(cells)
    for left, top, right, bottom in map(range_boundaries, merged):
        value = cells.get(top, {}).get(left - 1)
        places = range(left - 1, min(right, width))
        if not value:
            continue
        for line in lines[bisect_left(lines, top) : bisect_left(lines, bottom + 1)]:
            if (uncovered := uncovered - len(places)) < 0:
                raise InputError(
                    f"Cannot read {path} as a workbook: it is damaged, as its merged cells overlap."
                )
            if any(place not in places for place in cells[line]):
                cells[line].update(dict.fromkeys(places, value))


def save_workbook(path: Path, rows: Sequence[Sequence[Any]]) -> None:
    """Every string is stored as text, whatever it looks like."""
    from openpyxl import Workbook

    check_range("The number of rows in a workbook", len(rows), 0, EXCEL_ROWS)
    book = Workbook()
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = book.active.cell(line, column, storable(value))
                cell.data_type = "s"
                cell.number_format = "@"
            else:
                book.active.cell(line, column, value)
    book.active.freeze_panes = "A2"
    with draft_of(path) as draft:
        book.save(packed := io.BytesIO())
        draft.write_bytes(packed.getvalue())
