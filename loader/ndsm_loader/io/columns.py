"""A table that is open for reading, and which of its columns hold what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import Row, is_number, may_be_thousands, mostly_numbers
from ndsm_loader.io.headers import LIST_NAMES, familiar_pairs, plain_name
from ndsm_loader.messages import first_few, option

if TYPE_CHECKING:
    import pandas as pd

    from ndsm_loader.io.delimited import Dialect
    from ndsm_loader.io.sheet_xml import Sheet

MAX_NUMBER = 1e100
"""Sums and squares of a table's numbers stay finite."""


@dataclass
class Table:
    """`rows` is read once, and each row is as wide as the header. Without a header, names are made up."""

    name: str
    header: list[str]
    has_header: bool
    sample: list[Row]
    rows: Iterator[Row]
    frame: "pd.DataFrame | None" = None
    """The values as they were given, if the table was not read from a file."""
    layout: "Dialect | Sheet | None" = None
    header_line: int = 0
    empty_lines: list[int] = field(default_factory=list)
    """The empty rows that `rows` has passed over so far, but for any above the header or after the last row."""
    uncomputed: dict[int, int] = field(default_factory=dict)
    """For each column that has a formula with no stored value, the first such line."""
    _decimal_marks: set[tuple[int, str]] = field(default_factory=set)
    """The places of columns, each with a comma or a point that is known to start its decimals."""

    def where(self, row: Row) -> str:
        """A row's place, for a message."""
        return f"{self.name}, {'line' if self.frame is None else 'row'} {row.line}"

    def column(self, name: str) -> int:
        """A column's place, from its name in any case or its number from 1."""
        for spelled in (str.strip, plain_name):
            places = [place for place, title in enumerate(self.header) if spelled(title) == spelled(name)]
            if len(places) == 1:
                return self._computed(places[0])
            if places:
                raise InputError(f"{self.name} has {len(places)} columns named {name!r}. Give its number.")
        if name.strip().isdecimal() and 1 <= float(name) <= len(self.header):
            return self._computed(int(name) - 1)
        raise InputError(f"{self.name} has no column {name!r}. {self._listing()}")

    def find(self, *names: str) -> int | None:
        """The place of the first of these names that the header has."""
        titles = [plain_name(title) for title in self.header] if self.has_header else []
        return next((self.column(name) for name in names if name in titles), None)

    def filled(self, numbers: bool) -> list[int]:
        """The places of the columns that hold mostly numbers, or of those that hold text."""
        columns = ([row.cells[place] for row in self.sample] for place in range(len(self.header)))
        return [
            place
            for place, cells in enumerate(columns)
            if any(map(str.strip, cells)) and mostly_numbers(cells) == numbers
        ]

    def text_columns(self, columns: str | Sequence[str] | None = None) -> tuple[int, int]:
        """The two columns that hold the texts of each pair."""
        if columns is not None:
            names = columns.split(",") if isinstance(columns, str) else list(columns)
            if len(names) != 2:
                raise InputError(
                    f"Give two names or numbers, as in {option('columns', ('prime', 'target'))}."
                )
            return self.column(str(names[0])), self.column(str(names[1]))
        familiar = familiar_pairs(self.header) if self.has_header else []
        places = [0, 1] if len(self.header) == 2 else self.filled(numbers=False)
        if len(familiar) == 1:
            places = [self.column(name) for name in familiar[0]]
        if len(self.header) < 2:
            raise InputError(
                f"{self.name} has one column, and a pair needs two. Separate them with tabs or commas."
            )
        if len(places) != 2:
            raise InputError(
                f"It is not plain which two columns of {self.name} hold the texts. Give their names or numbers "
                f"with {option('columns')}, as in {option('columns', (1, 2))}. {self._listing()}"
            )
        return self._computed(places[0]), self._computed(places[1])

    def has_pairs(self) -> bool:
        return self.has_header and bool(familiar_pairs(self.header))

    def list_column(
        self, column: str | None = None, names: Sequence[str] = LIST_NAMES, flag: str = ""
    ) -> int:
        """The one column that holds a list's words or phrases. `flag` is the option that gives `column`."""
        named = self.column(column) if column else self.find(*names)
        places = (
            [named] if named is not None else [0] if len(self.header) == 1 else self.filled(numbers=False)
        )
        if len(places) != 1:
            raise InputError(
                f"It is not plain which column of {self.name} holds the words. Head it `word` or `term`"
                f"{flag and f', or give its name or number with {flag}'}. {self._listing()}"
            )
        return self._computed(places[0])

    def number(self, row: Row, place: int) -> float:
        """A cell's number, with a decimal point or a decimal comma."""
        cell = row.cells[place].strip().replace("−", "-")
        if not is_number(cell):
            raise InputError(f"{self.where(row)}: {self.header[place]} is {cell!r}, not a number.")
        value = float(cell.replace(",", "."))
        if abs(value) > MAX_NUMBER:
            raise InputError(
                f"{self.where(row)}: {self.header[place]} is {cell:.40}, and a number may be {MAX_NUMBER:g} in size."
            )
        return value

    def amount(self, row: Row, place: int) -> float:
        """A number that may run into thousands, as a count does. So 1,500 among whole numbers is refused."""
        cell = row.cells[place].strip()
        if may_be_thousands(cell) and (place, cell[-4]) not in self._decimal_marks:
            if not self._starts_decimals(place, cell[-4]):
                raise InputError(
                    f"{self.where(row)}: {self.header[place]} is {cell}, which may be thousands or decimals. "
                    "Write the column with no separator of thousands, or with another number of decimals."
                )
            self._decimal_marks.add((place, cell[-4]))
        return self.number(row, place)

    def _starts_decimals(self, place: int, mark: str) -> bool:
        """A point parts thousands only where semicolons part the cells, as in a German spreadsheet's CSV."""
        if mark == "." and getattr(self.layout, "separator", "") != ";":
            return True
        cells = [cell for row in self.sample if is_number(cell := row.cells[place])]
        marked = [cell for cell in cells if mark in cell]
        return len(marked) == len(cells) or not all(map(may_be_thousands, marked))

    def _listing(self) -> str:
        return f"Its columns are: {first_few([title[:40] for title in self.header], 40)}."

    def _computed(self, place: int) -> int:
        """The place of a column that is to be used, provided that all its values are there."""
        if place in self.uncomputed:
            raise InputError(
                f"{self.name}, line {self.uncomputed[place]}: {self.header[place]} is a formula with no stored "
                "value. Open the workbook in a spreadsheet and save it, so that the values are stored."
            )
        return place
