"""Splits lines of text into cells, at whichever separator the file uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import Row, as_typed
from ndsm_loader.io.headers import TITLE_ROWS, familiar_pairs

SEPARATORS = "\t;|,"  # On a tie the rarer character wins: "cat;dog;8,5" has a decimal comma.
csv.field_size_limit(2**31 - 1)


def find_separator(lines: list[str], spaced: bool) -> str | None:
    """The separator that most lines agree on. None is a run of spaces, and "" is one column."""

    def agreement(separator: str | None) -> float:
        rows = map(str.split, lines) if separator is None else csv.reader(lines, delimiter=separator)
        widths = [len(row) for row in rows if any(map(str.strip, row))]
        width, times = Counter(widths).most_common(1)[0] if widths else (1, 0)
        tied = max((other for other in widths if widths.count(other) == times), default=1)
        return times / len(widths) if max(width, tied) > 1 else 0

    best = max(SEPARATORS, key=agreement)
    if agreement(best) > 0:
        return best
    for separator in SEPARATORS:  # A short table under a long title.
        if any(familiar_pairs(line.split(separator)) for line in lines[:TITLE_ROWS]):
            return separator
    return None if spaced and agreement(None) > 0.5 else ""


def has_quoting(lines: list[str]) -> bool:
    """Whether quotation marks enclose cells. In many tab-separated files they are just part of the text."""
    cells = [cell.strip() for line in lines if "\t" in line for cell in line.split("\t")]
    return not any(re.match(r'"(?:[^"]|"")*+"(?!$)', cell) for cell in cells)


def split_rows(name: str, lines: Iterable[str], separator: str | None, quoted: bool) -> Iterator[Row]:
    if separator is None:
        yield from (Row(number, line.split()) for number, line in enumerate(lines, 1) if line.strip())
        return
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    spaces = separator != "\t"
    reader = csv.reader(
        lines, delimiter=separator or "\x1f", quoting=quoting, skipinitialspace=spaces, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, [as_typed(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: a quotation mark is misplaced or never closed.") from error
