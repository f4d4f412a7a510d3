"""Gives a user's table back with columns added: as a stream of rows, or as a DataFrame."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from ndsm.core.errors import InputError
from ndsm.core.io.cells import typed_cells
from ndsm.core.io.tables import Table
from ndsm.core.messages import first_few, notice
from ndsm.core.progress import stage
from ndsm.core.text.lexicon import MAX_TEXT_WORDS, Lexicon
from ndsm.core.threads import blocks, working
from ndsm.io.sheets import added_names
from ndsm.results.report import Report

if TYPE_CHECKING:
    import pandas as pd

CHUNK_ROWS, LONG_WORK_ROWS = 20_000, 3_000
SHORT_CHARACTERS, BATCH_CHARACTERS = 128, 2**22
MAX_TEXT_CHARACTERS = 100 * MAX_TEXT_WORDS


@dataclass(frozen=True)
class NewColumns:
    """Columns that are computed from a row's texts.

    `compute` takes a list of texts for each column that is read, and gives a row of values for each row.
    One of `names` is `note`. `title` labels the progress bar, and `attrs` say what made the values.
    """

    names: Sequence[str]
    compute: Callable[..., Iterable[Sequence[Any]]]
    lexicon: Lexicon
    title: str
    attrs: Mapping[str, str] = field(default_factory=dict)

    def added_to(self, table: Table, indexes: Sequence[int]) -> "Extended":
        """The table with these columns, computed from its columns at `indexes`."""
        header = [*table.header, *added_names(table.header, self.names)]
        return Extended(header, self.rows(_cells(table), indexes), self.attrs, table, indexes)

    def rows(self, rows: Iterable[Sequence[Any]], indexes: Sequence[int]) -> Iterator[tuple[Any, ...]]:
        """Each row with its new values, computed a chunk at a time."""
        rows = iter(rows)
        chunk = list(islice(rows, CHUNK_ROWS))
        with stage(self.title) if len(chunk) > LONG_WORK_ROWS else nullcontext(lambda _: None) as advance:
            while chunk:
                values = self.values(*([row[index] for row in chunk] for index in indexes))
                yield from ((*cells, *new) for cells, new in zip(chunk, values, strict=True))
                advance(len(chunk))
                chunk = list(islice(rows, CHUNK_ROWS))

    @working()
    def values(self, *columns: Sequence[str]) -> list[Sequence[Any]]:
        """The new values for these columns of texts. An over-long text leaves them empty, but for the note."""
        refused = {row: note for texts in columns for row, note in refusals(self.lexicon, texts).items()}
        values: dict[int, Sequence[Any]] = {
            row: [note if name == "note" else None for name in self.names] for row, note in refused.items()
        }
        sizes = enumerate(map(max, zip(*(map(len, texts) for texts in columns), strict=True)))
        for batch in like_sized((row, size) for row, size in sizes if row not in refused):
            computed = self.compute(*([texts[row] for row in batch] for texts in columns))
            values.update(zip(batch, computed, strict=True))
        return [values[row] for row in range(len(values))]


def _cells(table: Table) -> Iterator[list[str]]:
    yield from (row.cells for row in table.rows)
    if table.empty_lines:
        notice(f"{table.name}: empty rows are left out (line {first_few(table.empty_lines)}).")


@dataclass(frozen=True)
class Extended:
    """A table and its new columns. `rows` is computed as it is read, and is read once."""

    columns: Sequence[str]
    rows: Iterator[tuple[Any, ...]]
    attrs: Mapping[str, str]
    table: Table
    text_indexes: Sequence[int]

    @property
    def facts(self) -> dict[str, str]:
        """`attrs`, as they are shown."""
        return {name.capitalize(): value for name, value in self.attrs.items()}

    def to_frame(self) -> "pd.DataFrame":
        """A given DataFrame keeps its index and its types. A file's columns of numbers become numbers."""
        import pandas as pd

        original, columns = self._values()
        if self.table.frame is None:
            frame = pd.DataFrame(dict(enumerate(original))).set_axis(self.table.header, axis=1)
        else:
            frame = self.table.frame.copy()
        for name, values in zip(self.columns[len(original) :], columns, strict=True):
            frame[name] = [math.nan if value is None else value for value in values]
        frame.attrs.update(self.attrs)
        return frame

    def to_report(self) -> Report:
        original, columns = self._values()
        if self.table.frame is not None:
            original = [column.tolist() for _, column in self.table.frame.items()]
        return Report(self.columns, list(zip(*original, *columns, strict=True)), self.facts)

    def _values(self) -> tuple[list[list[Any]], list[list[Any]]]:
        """The table's own columns, and the new ones."""
        rows, width = list(self.rows), len(self.table.header)
        columns = [[row[index] for row in rows] for index in range(len(self.columns))]
        as_given = range(width) if self.table.frame is not None else self.text_indexes
        original = [
            cells if index in as_given else typed_cells(cells) for index, cells in enumerate(columns[:width])
        ]
        return original, columns[width:]


def refusals(lexicon: Lexicon, texts: Iterable[str]) -> dict[int, str]:
    """Why each text that is too long cannot be read, by its index."""
    notes = {}
    for index, text in enumerate(texts):
        if len(text) > MAX_TEXT_CHARACTERS:
            notes[index] = (
                f"A text may have {MAX_TEXT_WORDS:,} words and {MAX_TEXT_CHARACTERS:,} characters, "
                f"and {text[:30]!r}... has {len(text):,} characters. Split it."
            )
        elif len(text) > MAX_TEXT_WORDS:  # With fewer characters than that, it cannot have too many words.
            try:
                lexicon.read(text)
            except InputError as error:
                notes[index] = str(error)
    return notes


def quoted(texts: Iterable[str]) -> str:
    """Name the first few distinct texts for a message, each by its opening."""
    return first_few([repr(text[:40]) for text in dict.fromkeys(texts)])


def like_sized(sizes: Iterable[tuple[int, int]], characters: int = BATCH_CHARACTERS) -> Iterator[list[int]]:
    """Batch some pairs of an index and a text's length, so that no long text pads many short ones."""
    classes = defaultdict(list)
    for index, size in sizes:
        classes[(size // SHORT_CHARACTERS).bit_length()].append(index)
    for doublings, indexes in classes.items():
        step = characters // (SHORT_CHARACTERS << doublings)
        yield from (indexes[block] for block in blocks(len(indexes), step))
