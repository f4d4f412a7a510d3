"""Adds to a table in a user's file, and changes nothing else there: no byte of text, no part of a workbook."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import Changes
from ndsm_loader.io.files import COMPRESSED
from ndsm_loader.io.tables import OTHER_WORKBOOKS, Row, Table, plain_name


def check_editable(path: Path) -> None:
    if str(path) == "-" or path.suffix.lower() in (*COMPRESSED, *OTHER_WORKBOOKS):
        raise InputError(f"Cannot keep a sheet in {path}. Give a .csv, .tsv or .xlsx file.")


def append_rows(path: Path, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Add rows under the table that was read from `path`. A value whose column it lacks is not written."""
    names = list(map(plain_name, table.header))
    named = ({plain_name(name): value for name, value in row.items()} for row in rows)
    _edit(path, table, {}, [[row.get(name) for name in names] for row in named])


def update_rows(
    path: Path, table: Table, names: Collection[str], rows: Iterable[tuple[Row, Sequence[Any]]]
) -> None:
    """Write values in the named columns of rows that were read from `path`. A column that is missing is added."""
    header = list(map(plain_name, table.header))
    new = [name for name in names if plain_name(name) not in header]
    places = [[*header, *map(plain_name, new)].index(plain_name(name)) for name in names]
    changes: dict[int, dict[int, Any]] = {table.header_line: dict(enumerate(new, len(header)))}
    for row, values in rows:
        changes[row.line] = {
            place: value
            for place, value in zip(places, values, strict=True)
            if place >= len(header) or row.cells[place].strip() != ("" if value is None else str(value))
        }
    _edit(path, table, {line: cells for line, cells in changes.items() if cells}, [])


def _edit(path: Path, table: Table, changes: Changes, added: Sequence[Sequence[Any]]) -> None:
    check_editable(path)
    if table.layout is None or not table.has_header:
        raise InputError(f"{path} has no header, so nothing can be added to it. It is left alone.")
    if changes or added:
        table.layout.edit(path, changes, added)
