"""Writes tables of results: as CSV that a spreadsheet will not run, as a workbook, or as JSON."""

import csv
import io
import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.cells import as_text
from ndsm.core.io.files import write_whole
from ndsm.core.io.workbooks import is_workbook, save_workbook
from ndsm.core.messages import notice, option


def added_names(header: Sequence[str], added: Sequence[str]) -> list[str]:
    """Names for new columns that leave the user's own columns as they are."""
    names = []
    for name in added:
        new = name
        while new in header or new in names:
            new = f"ndsm_{new}"
        if new != name:
            notice(f"The table already has a column {name!r}, so the new one is {new!r}.")
        names.append(new)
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


def write_matrix(file: IO[str], rows: Sequence[str], columns: Sequence[str], values: np.ndarray) -> None:
    """CSV with labels in the first row and column. polars writes the numbers, as millions are slow in Python."""
    import polars as pl

    write_csv(file, ["", *columns], [])
    labels = pl.Series("label", list(map(as_text, rows)))
    table = pl.from_numpy(values, orient="row").insert_column(0, labels)
    for part in table.iter_slices(max(1, 2**22 // len(columns))):
        file.write(part.fill_nan(None).write_csv(include_header=False, float_precision=6))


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
        name if header.index(name) == index else f"{name}_{index + 1}" for index, name in enumerate(header)
    ]
    file.write("[")
    for number, row in enumerate(rows):
        record = json.dumps(plain(dict(zip(keys, row, strict=True))), ensure_ascii=False)
        file.write(f",\n{record}" if number else f"\n{record}")
    file.write("\n]\n")
