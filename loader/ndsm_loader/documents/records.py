"""Reads the column of text in a table."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_text
from ndsm_loader.io.tables import plain_name, read_table

TEXT_COLUMNS = ("text", "body", "content", "abstract", "document", "sentence", "paragraph", "article")


def _column(path: Path, column: str | None, names: list[str]) -> str:
    wanted = [column] if column else TEXT_COLUMNS
    found = [name for name in names if plain_name(name) in map(plain_name, wanted)]
    if len(found) == 1 or (len(names) == 1 and not column):
        return (found or names)[0]
    if column in names:
        return column
    raise InputError(f"Name the column of text in {path} with --column. It has: {', '.join(names)}.")


def _table(path: Path, column: str | None, encoding: str) -> Iterator[str]:
    names = [plain_name(column)] if column else TEXT_COLUMNS
    with read_table(path, encoding, names, spaced=False) as table:
        numbered = (column or "").isdecimal()
        place = table.column(str(column) if numbered else _column(path, column, table.header))
        yield from (row.cells[place] for row in table.rows)


def _json_lines(path: Path, column: str | None, encoding: str) -> Iterator[Any]:
    key = None
    with open_text(path, encoding) as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                key = key or _column(path, column, list(record.keys()))
                yield record.get(key)
            except (json.JSONDecodeError, AttributeError) as error:
                raise InputError(f"{path}, line {number}: it is not a JSON object.") from error


def _parquet(path: Path, column: str | None, encoding: str) -> Iterator[Any]:
    try:
        frame = pl.scan_parquet(path, glob=False)
        texts = frame.select(pl.col(_column(path, column, frame.collect_schema().names())))
        for batch in texts.collect_batches(chunk_size=10_000):
            yield from batch.to_series()
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path} cannot be read as Parquet: {str(error).splitlines()[0]}") from error


READERS = {
    ".csv": _table,
    ".tsv": _table,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
}
