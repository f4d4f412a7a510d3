"""What a table's cell holds: a number, a missing value, or text that must stay text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

SAMPLE_LINES = 300
"""How many of a table's first lines decide its separator, its header and the kinds of its columns."""
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MISSING = ("", "NA", "N/A", "#N/A", "NaN", "NULL", "None", "na", "n/a", "n.a.", "nan", "null", "none")
"""In a column of numbers. In a column of text these are words."""
_DATE = re.compile(
    r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(t|ch|il|e|y|[a-z]*(ary|ust|ber))?[- ]?\d{1,4}"
)
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,3})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def may_be_thousands(cell: str) -> bool:
    """Whether a number's comma or point could part its thousands, as in 1,500 but not in 0,500 or 1,5."""
    return _GROUPED.fullmatch(cell.strip()) is not None


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers marks a missing one, as `NA`, `?` and `-` do."""
    return cell.strip() in MISSING or cell.strip().lower() in MISSING or not any(map(str.isalnum, cell))


def mostly_numbers(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, filled)) > len(filled)


def typed_cells(cells: Sequence[str]) -> list[Any]:
    """A column as numbers, with None for a missing one, if that loses nothing. Otherwise it stays text.

    >>> typed_cells(["7", "NA"]), typed_cells(["8,5", "9"]), typed_cells(["001", "002"]), typed_cells(["1,234"])
    ([7, None], [8.5, 9.0], ['001', '002'], ['1,234'])
    """
    values = [cell.strip().replace("−", "-") for cell in cells]
    filled = [value for value in values if value not in MISSING]
    commas = [value for value in filled if "," in value]
    thousands = bool(commas) and all(map(may_be_thousands, commas))
    codes = any(re.match(r"[-+]?(0\d|\d{16})", value) for value in filled)
    if not filled or thousands or codes or not all(map(is_number, filled)):
        return list(cells)
    kind = int if all(value.lstrip("+-").isdecimal() for value in filled) else float
    return [None if value in MISSING else kind(value.replace(",", ".")) for value in values]


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula, or read as a date as it would SEPT2.

    `read_table` takes the added apostrophe off again."""
    bare = cell.lstrip("' ")
    risky = (bare.startswith(FORMULA_STARTS) and not is_number(cell)) or (
        bare[-1:].isdigit() and _DATE.fullmatch(bare)
    )
    return f"'{cell}" if risky else cell


def as_typed(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and as_text(cell[1:]) == cell else cell
