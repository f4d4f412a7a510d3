"""Writes tables of results: as CSV that a spreadsheet will not run, as JSON, or as a DataFrame."""

import csv
import io
import json
import math
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, Any

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import as_text
from ndsm_loader.io.files import write_whole
from ndsm_loader.io.inputs import as_list as as_list
from ndsm_loader.io.inputs import open_table as open_table
from ndsm_loader.io.tables import Row, Table, read_table
from ndsm_loader.io.workbooks import is_workbook, save_workbook
from ndsm_loader.messages import notice, option

if TYPE_CHECKING:
    import pandas as pd

SAMPLE_ROWS = 300


def added_names(header: Sequence[str], added: Sequence[str]) -> list[str]:
    """Names for new columns that leave the user's own columns as they are."""
    names = []
    for name in added:
        free = name
        while free in header or free in names:
            free = f"ndsm_{free}"
        if free != name:
            notice(f"The table already has a column {name!r}, so the new one is {free!r}.")
        names.append(free)
    return names


def plain(value: Any) -> Any:
    """A value for JSON: no answer is null, and a number has the digits that mean something."""
    if hasattr(value, "item") and not hasattr(value, "__len__"):
        value = value.item()
    if isinstance(value, float):
        return None if math.isnan(value) else float(f"{value:.7g}") if math.isfinite(value) else str(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def write_csv(
    file: IO[str], header: Sequence[str], rows: Iterable[Sequence[Any]], separator: str = ","
) -> None:
    # csv quotes a carriage return only if line ends have one, so they lose it afterwards.
    lines = SimpleNamespace(write=lambda line: file.write(line.removesuffix("\r\n") + "\n"))
    writer = csv.writer(lines, delimiter=separator, lineterminator="\r\n")
    writer.writerow(map(as_text, header))
    writer.writerows(
        [as_text(cell) if isinstance(cell, str) else plain(cell) for cell in row] for row in rows
    )


def free(path: Path, replace: bool) -> Path:
    """A path that may be written to."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give a file's name.")
    if path.exists() and not replace:
        raise InputError(f"{path} exists. Add {option('replace', True)} to overwrite it.")
    return path


def save(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]], encoding: str = "utf-8") -> None:
    """Write a file whole: a workbook, or CSV or TSV with the byte order mark by which Excel knows UTF-8."""
    if is_workbook(path):
        save_workbook(path, [header, *map(plain, rows)])
        return
    write_csv(file := io.StringIO(), header, rows, "\t" if path.suffix.lower() == ".tsv" else ",")
    marked = encoding == "utf-8" and not file.getvalue().isascii()
    write_whole(path, file.getvalue(), encoding="utf-8-sig" if marked else encoding)


def write_json(file: IO[str], header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A list of objects, written as the rows come."""
    keys = [
        name if header.index(name) == place else f"{name}_{place + 1}" for place, name in enumerate(header)
    ]
    file.write("[")
    for number, row in enumerate(rows):
        file.write(
            ("," if number else "")
            + "\n"
            + json.dumps(plain(dict(zip(keys, row, strict=True))), ensure_ascii=False)
        )
    file.write("\n]\n")


def as_frame(rows: Any, names: Sequence[str], encoding: str = "utf-8") -> "pd.DataFrame":
    """A DataFrame of a file, of another DataFrame, or of strings or tuples of strings under these column names."""
    import pandas as pd

    if isinstance(rows, pd.DataFrame):
        return rows.copy()
    if isinstance(rows, str | os.PathLike):
        with read_table(Path(rows), encoding) as table:
            return pd.DataFrame([row.cells for row in table.rows], columns=table.header)
    if hasattr(rows, "to_dicts"):  # polars
        return pd.DataFrame(rows.to_dicts(), columns=rows.columns)
    items = [(row,) if isinstance(row, str) and len(names) == 1 else row for row in rows]
    for item in items:
        if isinstance(item, str) or not hasattr(item, "__len__") or len(item) != len(names):
            raise InputError(
                f"Expected a DataFrame, or a list of ({', '.join(names)}); found {item!r} in it."
            )
    return pd.DataFrame(items, columns=list(names), dtype=object)


def with_columns(
    frame: "pd.DataFrame", names: Sequence[str], rows: Sequence[Sequence[Any]]
) -> "pd.DataFrame":
    """The frame with a new column for each name, filled from a row of values for each of its rows."""
    for place, name in enumerate(added_names(list(frame.columns), names)):
        frame[name] = [row[place] for row in rows]
    return frame


def cells(frame: "pd.DataFrame", place: int) -> list[str]:
    """A DataFrame's column as text. A missing value is an empty cell."""
    column = frame.iloc[:, place]
    return [
        "" if missing else str(value)
        for value, missing in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]


def as_table(frame: "pd.DataFrame") -> Table:
    """A DataFrame as a Table, so that its columns are found by the same rules as a file's."""

    def rows(part: "pd.DataFrame") -> Iterable[Row]:
        columns = [cells(part, place) for place in range(part.shape[1])]
        yield from (Row(line, list(row)) for line, row in enumerate(zip(*columns, strict=True), 1))

    header = [str(name) for name in frame.columns]
    return Table("the DataFrame", header, True, list(rows(frame.head(SAMPLE_ROWS))), iter(rows(frame)))


def extended(
    pairs: Any,
    columns: Sequence[str] | None,
    names: Sequence[str],
    extend: Callable[..., Iterable[tuple]],
    encoding: str,
) -> "pd.DataFrame":
    """A table of pairs with the columns that `extend(rows, places of the two texts)` adds to each row."""
    frame = as_frame(pairs, ("text1", "text2"), encoding)
    texts = zip(*(cells(frame, place) for place in as_table(frame).text_columns(columns)), strict=True)
    return with_columns(frame, names, [row[2:] for row in extend(texts, (0, 1))])
