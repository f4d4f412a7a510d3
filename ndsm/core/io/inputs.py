"""Turns whatever a caller gives as a table or a list, be it a file, a DataFrame or strings, into one form."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from ndsm.core.errors import InputError
from ndsm.core.io.cells import SAMPLE_LINES
from ndsm.core.io.columns import WORDS
from ndsm.core.io.files import codec, plain_suffix
from ndsm.core.io.headers import LIST_NAMES
from ndsm.core.io.ontologies.concepts import is_ontology, ontology_table
from ndsm.core.io.plain_text import filled_lines
from ndsm.core.io.tables import TABLE_SUFFIXES, Row, Table, read_table
from ndsm.core.io.workbooks import is_workbook
from ndsm.core.messages import option

if TYPE_CHECKING:
    import pandas as pd


class Columnar(Protocol):
    """A pandas or polars DataFrame, or a result that is a table."""

    @property
    def columns(self) -> Any: ...


PathLike: TypeAlias = str | os.PathLike[str]
"""A file's path. For a table or a list, `-` is standard input."""
ListLike: TypeAlias = PathLike | Columnar | Iterable[str]
"""Words or phrases: a file, a DataFrame with a column of them, a Series, an array, or any other strings."""
TableLike: TypeAlias = ListLike | Mapping[str, Iterable[Any]] | Iterable[Iterable[Any]]
"""A file, a DataFrame, a result, a dict of columns, an array, or rows as tuples or dicts."""
PAIR = ("text1", "text2")


@contextmanager
def open_table(
    source: TableLike | Table, names: Sequence[str] = PAIR, encoding: str = "utf-8"
) -> Iterator[Table]:
    """Any table. `names` head the columns of bare rows, and the last of them marks a file's header."""
    if isinstance(source, Table):
        yield source
    elif isinstance(source, str | os.PathLike):
        listed = len(names) == 1
        with read_table(Path(source), encoding, LIST_NAMES if listed else names[-1:], not listed) as table:
            yield table
    else:
        yield named_table(source) or _frame_table(_row_frame(_items(source), names), "the list")


def named_table(source: Any) -> Table | None:
    """A DataFrame, a result or a dict of columns, as a Table. None for anything whose columns have no names."""
    if not _has_columns(source):
        return None
    import pandas as pd

    given: Any = source.collect() if hasattr(type(source), "collect") else source
    if isinstance(given, pd.DataFrame):
        frame = given
    elif hasattr(type(given), "get_columns"):  # polars, whose own conversion needs pyarrow.
        frame = pd.DataFrame(
            {
                column.name: column.to_numpy() if column.dtype.is_numeric() else column.to_list()
                for column in given
            }
        )
    elif isinstance(given, Mapping):
        if len(set(map(len, given.values()))) > 1:
            raise InputError("The columns of the table differ in length.")
        frame = pd.DataFrame(given)
    else:
        frame = given.to_frame()
    return _frame_table(frame, "the DataFrame")


def as_list(source: ListLike, encoding: str = "utf-8", keep_blank: bool = False) -> list[str]:
    """The entries of any list. With `keep_blank`, an empty row is an empty string, so that the rows stay aligned."""
    return [entry for _, entry in numbered_entries(source, encoding, keep_blank)]


def numbered_entries(
    source: ListLike, encoding: str = "utf-8", keep_blank: bool = False
) -> list[tuple[int, str]]:
    """The entries of any list, each with its line in the file or its position from 1."""
    with open_list(source, encoding) as table:
        [[index]], rows = table.columns_for(WORDS), table.rows_with_empty()
    lacking = [row for row in rows if not row.cells[index].strip() and any(map(str.strip, row.cells))]
    table.name_left_out(lacking, "lack of a word")
    return [(line, entry) for line, cells in rows if (entry := cells[index].strip()) or keep_blank]


@contextmanager
def open_list(
    source: ListLike, encoding: str = "utf-8", names: Sequence[str] = LIST_NAMES, language: str | None = None
) -> Iterator[Table]:
    """Open any list as a table, with any other columns that it has. A row with one of `names` is a file's header."""
    if not isinstance(source, str | os.PathLike):
        if _has_columns(source) or any(map(_is_row, source := _items(source))):
            with open_table(source, ("word",)) as table:
                yield table
        else:
            yield _one_column("the list", map(_text, _items(source)))
    elif is_ontology(path := Path(source)):
        yield ontology_table(path, encoding, language)
    elif plain_suffix(path) in TABLE_SUFFIXES:
        with read_table(path, encoding, names, spaced=False) as table:
            yield table
    else:
        entries = dict(filled_lines(path, encoding))
        if not entries:
            raise InputError(f"{path} is empty.")
        if all("\t" in entry for entry in entries.values()):
            raise InputError(f"{path} has a tab in every line. If it is a table, rename it to .tsv.")
        yield _one_column(str(path), (entries.get(line + 1, "") for line in range(max(entries))))


def _one_column(name: str, entries: Iterable[str]) -> Table:
    return Table(name, ["word"], False, [], (Row(line, [entry]) for line, entry in enumerate(entries, 1)))


def check_encoding(encoding: str, *sources: object) -> None:
    """Refuse an encoding when none of a call's tables and lists is a text file, as it would have no effect."""
    paths = [Path(source) for source in sources if isinstance(source, str | os.PathLike)]
    if encoding != "utf-8" and all(map(is_workbook, paths)):
        raise InputError(f"{option('encoding')} applies only to text files, and none is given. Leave it out.")
    codec(encoding)


def _has_columns(source: object) -> bool:
    if isinstance(source, Mapping):
        return bool(source) and all(map(_is_row, source.values()))
    series = hasattr(type(source), "dtype")
    return not series and any(hasattr(type(source), name) for name in ("columns", "to_frame"))


def _is_row(item: object) -> bool:
    return not isinstance(item, str | bytes) and hasattr(item, "__len__")


def _items(source: Any) -> list[Any]:
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise InputError(f"Expected a file's path, a DataFrame or a list; found {source!r:.60}.")
    return source.tolist() if hasattr(source, "tolist") else list(source)


def _text(value: Any) -> str:
    """A value as a cell. A missing one is empty."""
    if isinstance(value, str):
        return str(value)
    import pandas as pd

    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if pd.isna(value) is True else str(value)


def _row_frame(items: list[Any], names: Sequence[str]) -> "pd.DataFrame":
    """Rows under these names. Where one name stands for wider rows, it is numbered: `word1`, `word2`."""
    import pandas as pd

    if items and all(isinstance(item, Mapping) for item in items):
        return pd.DataFrame(items)
    rows = [tuple(item) if _is_row(item) else (item,) for item in items]
    if len(names) == 1 and rows and len(rows[0]) > 1:
        names = [f"{names[0]}{number}" for number in range(1, len(rows[0]) + 1)]
    for item, row in zip(items, rows, strict=True):
        if len(row) != len(names):
            raise InputError(
                f"Expected a DataFrame, or a list of ({', '.join(names)}); found {item!r:.60} in it."
            )
    return pd.DataFrame(rows, columns=list(names), dtype=object).infer_objects()


def _frame_table(frame: "pd.DataFrame", name: str) -> Table:
    """A DataFrame as a Table, so that its columns are found by the same rules as a file's."""

    def rows(part: "pd.DataFrame") -> Iterator[Row]:
        for line, values in enumerate(part.itertuples(index=False, name=None), 1):
            yield Row(line, list(map(_text, values)))

    header = [str(title) for title in frame.columns]
    return Table(name, header, True, list(rows(frame.head(SAMPLE_LINES))), rows(frame), frame)
