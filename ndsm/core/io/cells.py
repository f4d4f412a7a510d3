"""What a table's cell holds: a number, a missing value, or text that must stay text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

SAMPLE_LINES = 300
"""How many of a table's first lines decide its separator, its header and the kinds of its columns."""
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MISSING = ("", "NA", "N/A", "n/a", "n.a.", "#N/A", "NaN", "NULL", "#Missing", "#Unknown")
"""What R, pandas, spreadsheets and the Small World of Words write in place of a value."""
_MISSING_NUMBER = {"none", *map(str.lower, MISSING)}
_MISSING_CODE = re.compile(r"([-−]?([789])\2+[78]?|9[78]|[-−][19])([.,]0*)?")
_DATE = re.compile(
    r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(t|ch|il|e|y|[a-z]*(ary|ust|ber))?[- ]?\d{1,4}"
)
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,3})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def cell_at(cells: Sequence[str], indexes: Sequence[int]) -> str:
    """A row's cell in the column of a role, stripped. It is empty if the table has no such column."""
    return cells[indexes[0]].strip() if indexes else ""


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def may_be_thousands(cell: str) -> bool:
    """Whether a number's comma or point could separate thousands, as in 1,500 but not in 0,500 or 1,5."""
    return _GROUPED.fullmatch(cell.strip()) is not None


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers marks a missing one, as `NA`, `none`, `?` and `-` do."""
    return cell.strip().lower() in _MISSING_NUMBER or not any(map(str.isalnum, cell))


def is_missing_code(cell: str) -> bool:
    """Whether a cell is a number that by convention may stand for a missing value, such as 99, 888 or -1."""
    return _MISSING_CODE.fullmatch(cell.strip()) is not None


def missing_codes(values: Iterable[float]) -> set[float]:
    """The missing-value codes, such as 99, that lie off the scale of the other values.

    A code is off the scale if its distance from the others exceeds their range, or if it is negative and more than 1
    below a scale such as 1 to 7.

    >>> missing_codes([1, 7, 4, 99, -1]) == {99, -1}, missing_codes([5, 80, 99]), missing_codes([-1, 0, 1])
    (True, set(), set())
    """
    distinct = set(values)
    codes = {value for value in distinct if is_missing_code(f"{value:g}")}
    if len(scale := distinct - codes) < 2:
        return set()
    low, high = min(scale), max(scale)
    far = {code for code in codes if not 2 * low - high <= code <= 2 * high - low}
    return far | {code for code in codes if low >= 0 and code < min(low - 1, 0) and high > 1}


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether most cells are numbers. Codes such as 99 also pad columns of words, so they count only if alone."""
    filled = [cell for cell in cells if not is_missing(cell)]
    filled = [cell for cell in filled if not is_missing_code(cell)] or filled
    return 2 * sum(map(is_number, filled)) > len(filled)


def typed_cells(cells: Sequence[str]) -> list[Any]:
    """A column as numbers, with None for a missing one, if that loses nothing. Otherwise it stays text.

    >>> typed_cells(["7", "NA"]), typed_cells(["8,5", "9"]), typed_cells(["001", "002"]), typed_cells(["1,234"])
    ([7, None], [8.5, 9.0], ['001', '002'], ['1,234'])
    """
    values = [cell.strip().replace("−", "-") for cell in cells]
    filled = [value for value in values if value.lower() not in _MISSING_NUMBER]
    commas = [value for value in filled if "," in value]
    thousands = bool(commas) and all(map(may_be_thousands, commas))
    codes = any(re.match(r"[-+]?(0\d|\d{16})", value) for value in filled)
    if not filled or thousands or codes or not all(map(is_number, filled)):
        return list(cells)
    kind = int if all(value.lstrip("+-").isdecimal() for value in filled) else float
    return [kind(value.replace(",", ".")) if is_number(value) else None for value in values]


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula, or read as a date as it would SEPT2.

    `read_table` takes the added apostrophe off again."""
    bare = cell.lstrip("' ")
    risky = (bare.startswith(FORMULA_STARTS) and not is_number(cell)) or (
        bare[-1:].isdigit() and _DATE.fullmatch(bare)
    )
    return f"'{cell}" if risky else cell


def as_typed(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell[:1] == "'" and as_text(cell[1:]) == cell else cell
