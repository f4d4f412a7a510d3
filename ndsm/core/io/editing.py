"""Adds rows to a table in a user's file, and keeps what the user wrote there."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ndsm.core.errors import InputError
from ndsm.core.io.files import COMPRESSED
from ndsm.core.io.plain_text import OTHER_SUFFIXES
from ndsm.core.io.tables import Table, plain_name


def check_editable(path: Path) -> None:
    if str(path) == "-" or path.suffix.lower() in (*COMPRESSED, *OTHER_SUFFIXES):
        raise InputError(f"Cannot keep a sheet in {path}. Give a .csv, .tsv or .xlsx file.")


def append_rows(path: Path, table: Table, rows: Iterable[Mapping[str, str]]) -> None:
    """Add rows under the table that was read from `path`. They are keyed by plain name; other keys are ignored."""
    assert table.layout is not None
    names = list(map(plain_name, table.header))
    added = [[row.get(name, "") for name in names] for row in rows]
    if added:
        table.layout.append(path, added)
