"""Reads the texts of a table, or of Python's strings. Each is a document."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import polars as pl

from ndsm.core.errors import InputError
from ndsm.core.io.files import open_text, plain_suffix
from ndsm.core.io.tables import Table, plain_name, read_table
from ndsm.core.messages import option
from ndsm_loader.documents.passages import Passage, Source, UnreadableError
from ndsm_loader.documents.plain import lacks_stops

TEXT_COLUMNS = ("text", "body", "content", "abstract", "document", "sentence", "paragraph", "article")


def read_cells(source: Source, cells: Iterable[tuple[int, Any]]) -> Iterator[Passage]:
    """Make a passage of each (line number, text). A note counts the missing and empty texts."""
    empty = 0
    for line, cell in cells:
        if isinstance(cell, str) and cell.strip():
            text = cell.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
            by_line = "\n" in text and (source.tokenised or lacks_stops(text))
            yield Passage(text, source.name, line, opens=True, by_line=by_line, row=True)
        elif isinstance(cell, str) or _is_missing(cell):
            empty += 1
        else:
            raise InputError(f"{source.path}, row {line:,}: it holds a {type(cell).__name__}, and not text.")
    if empty:
        source.notes.append(f"Skipped {source.name}: rows with no text, {empty:,}.")


def _is_missing(cell: Any) -> bool:
    if cell is None:
        return True
    import pandas as pd

    return pd.isna(cell) is True


def _column(source: Source, names: list[str]) -> str:
    """The column of text: the one that was asked for, or the only one, or the only one with a usual name."""
    if source.column in names:
        return source.column
    wanted = set(map(plain_name, [source.column] if source.column else TEXT_COLUMNS))
    matches = [name for name in names if plain_name(name) in wanted]
    if len(matches) == 1 or (len(names) == 1 and not source.column):
        return (matches or names)[0]
    raise InputError(
        f"Name the column of text in {source.path} with {option('column')}. It has: {', '.join(names)}."
    )


def read_rows(source: Source, table: Table) -> Iterator[Passage]:
    index = table.column(source.column or _column(source, table.header))
    if index in table.filled(numbers=True):
        raise InputError(f"The column {table.header[index]!r} of {source.path} holds numbers, and not text.")
    return read_cells(source, ((row.line, row.cells[index]) for row in table.rows))


def read_delimited(source: Source) -> Iterator[Passage]:
    names = [plain_name(source.column)] if source.column else TEXT_COLUMNS
    with read_table(source.path, source.encoding, names, spaced=False) as table:
        yield from read_rows(source, table)


def json_records(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    with open_text(source.path, source.encoding) as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise InputError(f"{source.path}, line {number}: it is not a JSON object.")
            yield number, record


def read_json_lines(source: Source) -> Iterator[Passage]:
    """Read JSON Lines. A .json file may hold anything, so one that does not start as a corpus is only skipped."""
    records = json_records(source)
    try:
        first = next(records, None)
        column = _column(source, list(first[1])) if first else ""
        if first and isinstance(first[1][column], dict | list):
            raise InputError(f"{source.path}, line {first[0]}: {column!r} does not hold a text.")
    except InputError as error:
        if plain_suffix(source.path) in (".jsonl", ".ndjson") or error.__cause__:
            raise
        raise UnreadableError(
            f"it is not JSON Lines, with one object a line and its text under `text` or {option('column')}"
        ) from error
    if first:
        yield from read_cells(
            source, ((line, record.get(column)) for line, record in chain([first], records))
        )


def read_parquet(source: Source) -> Iterator[Passage]:
    try:
        frame = pl.scan_parquet(source.path, glob=False)
        texts = frame.select(pl.col(_column(source, frame.collect_schema().names())))
        cells = chain.from_iterable(batch.to_series() for batch in texts.collect_batches(chunk_size=10_000))
        yield from read_cells(source, enumerate(cells, 1))
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{source.path} cannot be read as Parquet: {str(error).splitlines()[0]}") from error
    except pl.exceptions.PanicException as error:
        raise InputError(f"{source.path} cannot be read as Parquet: it is damaged.") from error
