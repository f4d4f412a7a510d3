"""Reads and writes Excel workbooks of one sheet."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ndsm_loader.errors import InputError
from ndsm_loader.io.files import draft_of


def sheet_text(path: Path) -> io.StringIO:
    """A workbook's one filled sheet, as CSV, so that one reader finds every table's header."""
    from openpyxl import load_workbook

    try:
        sheets = [sheet for sheet in load_workbook(path, data_only=True) if any(map(any, sheet.values))]
    except (OSError, KeyError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(
            f"Cannot read {path} as a workbook: {getattr(error, 'strerror', None) or error}."
        ) from error
    if len(sheets) > 1:
        raise InputError(f"{path} has {len(sheets)} sheets with data. Save the one that you mean on its own.")
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(row for sheet in sheets for row in sheet.values)
    text.seek(0)
    return text


def save_workbook(path: Path, rows: Iterable[Sequence[Any]]) -> None:
    """Every string is stored as text, whatever it looks like."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            text = isinstance(value, str)
            cell = book.active.cell(number, place, ILLEGAL_CHARACTERS_RE.sub(" ", value) if text else value)
            if text:
                cell.data_type, cell.number_format = "s", "@"
    book.active.freeze_panes = "A2"
    with draft_of(path) as draft:
        book.save(draft)
