"""An open table, and the one function that decides which of its columns hold what."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ndsm.core.errors import InputError
from ndsm.core.io.cells import SAMPLE_LINES, Row, is_missing, is_number, may_be_thousands, mostly_numbers
from ndsm.core.io.headers import FAMILIAR_PAIRS, LIST_NAMES, numbered_name, plain_name
from ndsm.core.messages import first_few, notice, option

if TYPE_CHECKING:
    import pandas as pd

    from ndsm.core.io.delimited import Dialect
    from ndsm.core.io.workbooks import Sheet

MAX_NUMBER = 1e100
"""Sums and squares of a table's numbers stay finite."""
MIN_SERIES = 3
"""This many columns whose names differ only in a number are a series, such as one for each rater."""
MIN_COUNTED_ROWS = 4
"""Fewer whole numbers than this may count up by chance."""
_ID_NAME = re.compile(r"(pair|item|row|trial|participant|subject|rater)?(id|no|nr|number|index)?")
_ID_CODE = re.compile(r"\S{0,40} ?\d\S{0,40}")
ColumnNames = str | Sequence[str] | None
"""Columns as a user names or numbers them: in a sequence, or in one string with commas between."""


class Role(NamedTuple):
    """What a reader wants from a table, such as its ratings."""

    noun: str
    headings: Sequence[str] = ()
    """Regular expressions for its usual headings as `plain_name` spells them, best first. A space separates a pair."""
    width: int | None = 1
    """How many columns it takes. None is one or more."""
    numeric: bool = False
    required: bool = True
    """A role that is not required is found only by name."""
    option: str = ""
    """The option that names its columns."""
    given: ColumnNames = None
    example: str = ""
    """The heading that an error advises, if that is not the first of `headings`."""

    def at(self, columns: ColumnNames) -> "Role":
        """The role in the columns that the user has named, if they have."""
        return self._replace(given=columns)


WORDS = Role("words", LIST_NAMES, example="word")
TEXTS = Role("texts", [" ".join(pair) for pair in FAMILIAR_PAIRS], width=2, option="columns")


@dataclass
class Table:
    """A table that is open for reading.

    `rows` can be read once, and each row is as wide as the header. `sample` holds the first rows. If the file has no
    header, the columns are named column1, column2 and so on.
    """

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
    """The lines of the empty rows that `rows` has skipped so far, between the header and the last row."""
    uncomputed: dict[int, int] = field(default_factory=dict)
    """For each column that has a formula with no stored value, the first such line."""
    _decimal_marks: set[tuple[int, str]] = field(default_factory=set)
    """Pairs of a column's index and a comma or a point that is known to be its decimal mark."""

    def rows_with_empty(self) -> list[Row]:
        """Read all the rows, including the empty ones between them."""
        return sorted([*self.rows, *(Row(line, [""] * len(self.header)) for line in self.empty_lines)])

    def where(self, row: Row) -> str:
        """The file and the line of a row, for a message."""
        return f"{self.name}, {'line' if self.frame is None else 'row'} {row.line}"

    def column(self, name: str) -> int:
        """A column's index, from its name in any letter case or from its number, which starts at 1."""
        for spelled in (str.strip, plain_name):
            indexes = [index for index, title in enumerate(self.header) if spelled(title) == spelled(name)]
            if len(indexes) == 1:
                return self._require_values(indexes[0])
            if indexes:
                raise InputError(f"{self.name} has {len(indexes)} columns named {name!r}. Give its number.")
        if name.strip().isdecimal() and 1 <= float(name) <= len(self.header):
            return self._require_values(int(name) - 1)
        raise InputError(f"{self.name} has no column {name!r}. {self._listing()}")

    def find(self, *names: str) -> int | None:
        """The index of the first of these names that the header has."""
        titles = [plain_name(title) for title in self.header] if self.has_header else []
        return next((self.column(name) for name in names if name in titles), None)

    def filled(self, numbers: bool) -> list[int]:
        """The indexes of the columns that hold mostly numbers, or of those that hold text."""
        return [
            index
            for index, cells in enumerate(map(self._sampled, range(len(self.header))))
            if not all(map(is_missing, cells)) and mostly_numbers(cells) == numbers
        ]

    def columns_for(self, *roles: Role, passed_through: bool = False) -> list[list[int]]:
        """The indexes of each role's columns. A notice names the other columns, unless they are `passed_through`.

        A role takes the columns that the user named, or else those with its usual names. A required role that is
        still open takes the columns of text or of numbers that are left, provided that there is no choice.
        """
        columns = [self._given(role) for role in roles]
        given = [index for indexes in columns for index in indexes]
        if len(set(given)) < len(given):
            raise InputError(f"One column of {self.name} is named twice. {self._listing()}")

        def free() -> list[int]:
            return sorted(set(range(len(self.header))).difference(*columns))

        for role, indexes in zip(roles, columns, strict=True):
            indexes += [] if indexes else self.headed(role, free())
        for role, indexes in zip(roles, columns, strict=True):
            if role.required and not indexes:
                indexes += self._infer_columns(role, free())
                if self.has_header and free():
                    titles = first_few([self.header[index][:40] for index in indexes], 3)
                    notice(f"{self.name}: the {role.noun} are read from {titles}.")
        if not passed_through:
            self.name_unused(free())
        return [list(map(self._require_values, indexes)) for indexes in columns]

    def text_columns(self, columns: ColumnNames = None) -> list[int]:
        """The two columns that hold the texts of each pair, in a table that is given back."""
        return self.columns_for(TEXTS.at(columns), passed_through=True)[0]

    def headed(self, role: Role, among: Iterable[int] | None = None) -> list[int]:
        """The columns with the first of a role's usual names that the header has."""
        indexes = range(len(self.header)) if among is None else among
        names = {index: plain_name(self.header[index]) for index in indexes if self.has_header}
        matches = []
        for heading in role.headings:
            parts = [
                [index for index in names if re.fullmatch(part, names[index])] for part in heading.split()
            ]
            if all(parts):
                matches.append([index for part in parts for index in self._in_order(part)])
        if matches and (role.width not in (None, len(matches[0])) or (role.width == 2 and matches[1:])):
            raise self._unclear(role)
        return matches[0] if matches else []

    def name_unused(self, indexes: Iterable[int]) -> None:
        whole = len(self.sample) != SAMPLE_LINES  # Only a full sample may have more rows after it.
        titles = [
            self.header[index][:40]
            for index in indexes
            if not whole or any(map(str.strip, self._sampled(index)))
        ]
        if titles:
            notice(f"{self.name}: these columns are not used: {', '.join(titles)}.")

    def name_left_out(self, rows: Sequence[Row], why: str) -> None:
        """Name every one of these rows in a notice."""
        if rows:
            lines = ", ".join([self.where(rows[0]), *(str(row.line) for row in rows[1:])])
            notice(f"{lines}: left out, for {why}.")

    def is_id(self, index: int) -> bool:
        """Whether a column identifies rows or people: with codes such as `p01`, or with numbers that count up."""
        rows = (row for row in self.sample if any(row.cells[1:]))  # A title has one cell.
        cells = [cell for row in rows if (cell := row.cells[index].strip())]
        if not mostly_numbers(cells):
            return bool(cells) and all(map(_ID_CODE.fullmatch, cells))
        numbers = sorted(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10)
        counts_up = MIN_COUNTED_ROWS <= len(set(numbers)) == len(cells) > numbers[-1] - numbers[0]
        return counts_up or _ID_NAME.fullmatch(plain_name(self.header[index])) is not None

    def _sampled(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.sample]

    def _in_order(self, indexes: Iterable[int]) -> list[int]:
        return sorted(indexes, key=lambda index: numbered_name(self.header[index])[1])

    def _given(self, role: Role) -> list[int]:
        names = role.given or []
        if isinstance(names, str):
            names = [names] if names in self.header or role.width == 1 else names.split(",")
        if names and role.width not in (None, len(names)):
            raise InputError(
                f"{option(role.option)} takes {role.width} names or numbers, with commas between."
            )
        return [self.column(str(name)) for name in names]

    def _infer_columns(self, role: Role, free: list[int]) -> list[int]:
        """Choose a role's columns by their content, among the `free` ones. It is an error if there is any choice."""
        if len(free) == len(self.header) == (role.width or 1) and not role.numeric:
            numbered = self.has_header and len(free) > 1 and any(map(self.is_id, self.filled(numbers=True)))
            if not numbered:
                return free
        fitting = [index for index in self.filled(role.numeric) if index in free and not self.is_id(index)]
        if role.width is None and self.has_header:
            by_stem = defaultdict(list)
            for index in free:
                by_stem[numbered_name(self.header[index])[0]].append(index)
            series = [
                group for group in by_stem.values() if len(group) >= MIN_SERIES and {*group} & {*fitting}
            ]
            if len(series) == 1:
                return self._in_order(series[0])
        elif role.width is None and fitting and not role.numeric:
            later = (index for index in free if index >= fitting[0])
            return [index for index in later if any(map(str.isalpha, "".join(self._sampled(index))))]
        if len(fitting) != (role.width or 1):
            raise self._unclear(role, len(fitting))
        return fitting

    def _unclear(self, role: Role, fitting: int | None = None) -> InputError:
        cause = f"Cannot tell which columns of {self.name} hold the {role.noun}."
        if fitting is not None and fitting < (role.width or 1):
            cause = f"{self.name} lacks a {'second ' * fitting}column of {role.noun}."
        if len(self.header) == 1:
            cause += " Separate the columns with tabs or commas."
        usual = " and ".join(f"`{name}`" for name in role.example.split() or role.headings[0].split())
        names = {1: "its name or number", 2: "two names or numbers"}.get(role.width or 0, "names or numbers")
        remedy = f", or give {option(role.option)} {names}" if role.option else ""
        return InputError(f"{cause} Use the heading {usual}{remedy}. {self._listing()}")

    def number(self, row: Row, index: int) -> float:
        """A cell's number, with a decimal point or a decimal comma."""
        cell = row.cells[index].strip().replace("−", "-")
        if not is_number(cell):
            raise InputError(f"{self.where(row)}: {self.header[index]} is {cell!r}, not a number.")
        value = float(cell.replace(",", "."))
        if abs(value) > MAX_NUMBER:
            raise InputError(
                f"{self.where(row)}: {self.header[index]} is {cell:.40}, and a number may be {MAX_NUMBER:g} in size."
            )
        return value

    def amount(self, row: Row, index: int) -> float:
        """A number that may run into thousands, as a count does. So 1,500 among whole numbers is refused."""
        cell = row.cells[index].strip()
        if may_be_thousands(cell) and (index, cell[-4]) not in self._decimal_marks:
            if not self._starts_decimals(index, cell[-4]):
                raise InputError(
                    f"{self.where(row)}: {self.header[index]} is {cell}, which may be thousands or decimals. "
                    "Write the column with no separator of thousands, or with another number of decimals."
                )
            self._decimal_marks.add((index, cell[-4]))
        return self.number(row, index)

    def _starts_decimals(self, index: int, mark: str) -> bool:
        """Whether a mark is a column's decimal mark.

        A point can separate thousands only where semicolons separate the cells, as in a German spreadsheet's CSV.
        """
        if mark == "." and getattr(self.layout, "separator", "") != ";":
            return True
        cells = [cell for row in self.sample if is_number(cell := row.cells[index])]
        marked = [cell for cell in cells if mark in cell]
        return len(marked) == len(cells) or not all(map(may_be_thousands, marked))

    def _listing(self) -> str:
        return f"Its columns are: {first_few([title[:40] for title in self.header], 40)}."

    def _require_values(self, index: int) -> int:
        """Return a column's index, unless the column has a formula with no stored value."""
        if index in self.uncomputed:
            raise InputError(
                f"{self.name}, line {self.uncomputed[index]}: {self.header[index]} is a formula with no stored "
                "value. Open the workbook in a spreadsheet and save it, so that the values are stored."
            )
        return index
