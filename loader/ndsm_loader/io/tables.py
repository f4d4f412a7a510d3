"""Reads a table as people save it: any common separator, empty rows, a title above the header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ndsm_loader.errors import InputError
from ndsm_loader.io.files import filled_lines, plain_suffix, text_lines
from ndsm_loader.io.workbooks import sheet_text
from ndsm_loader.messages import notice

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = "\t;|,"  # On a tie the rarer character wins: "cat;dog;8,5" has a decimal comma.
SAMPLE_LINES, TITLE_ROWS = 300, 20
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
STEMS = ("word", "term", "text", "phrase", "sentence", "sent", "concept", "item", "stimulus", "w", "s")
FAMILIAR_PAIRS = (
    *((stem + first, stem + second) for stem in STEMS for first, second in ("12", "ab")),
    *(("prime", "target"), ("cue", "target"), ("cue", "response"), ("hyponym", "hypernym")),
)
LIST_NAMES = ("target", "word", "term", "phrase", "text", "targets", "words", "terms", "phrases", "label")
MISSING = ("", "NA", "N/A", "NaN", "nan", "NULL")
"""In a column of numbers. In a column of text these are words."""
_DATE = re.compile(
    r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(t|ch|il|e|y|[a-z]*(ary|ust|ber))?[- ]?\d{1,4}"
)
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")

csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    line: int
    cells: list[str]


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

    def where(self, row: Row) -> str:
        """A row's place, for a message."""
        return f"{self.name}, {'line' if self.frame is None else 'row'} {row.line}"

    def column(self, name: str) -> int:
        """A column's place, from its name in any case or its number from 1."""
        for spelled in (str.strip, plain_name):
            places = [place for place, title in enumerate(self.header) if spelled(title) == spelled(name)]
            if len(places) == 1:
                return places[0]
            if places:
                raise InputError(f"{self.name} has {len(places)} columns named {name!r}. Give its number.")
        if name.strip().isdecimal() and 1 <= int(name) <= len(self.header):
            return int(name) - 1
        raise InputError(f"{self.name} has no column {name!r}. Its columns are: {', '.join(self.header)}.")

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
            if any(map(str.strip, cells)) and _numeric(cells) == numbers
        ]

    def text_columns(self, columns: str | Sequence[str] | None = None) -> tuple[int, int]:
        """The two columns that hold the texts of each pair."""
        if columns is not None:
            names = columns.split(",") if isinstance(columns, str) else list(columns)
            if len(names) != 2:
                raise InputError("--columns takes two names or numbers, as in --columns prime,target.")
            return self.column(str(names[0])), self.column(str(names[1]))
        familiar = _familiar_pairs(self.header) if self.has_header else []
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
                f"with --columns, as in --columns 1,2. Its columns are: {', '.join(self.header)}."
            )
        return places[0], places[1]

    def has_pairs(self) -> bool:
        return self.has_header and bool(_familiar_pairs(self.header))

    def list_column(self, column: str | None = None) -> int:
        """The one column that holds a list's words or phrases."""
        named = self.column(column) if column else self.find(*LIST_NAMES)
        places = (
            [named] if named is not None else [0] if len(self.header) == 1 else self.filled(numbers=False)
        )
        if len(places) != 1:
            raise InputError(
                f"It is not plain which column of {self.name} holds the words. Head it `word` or `term`. "
                f"Its columns are: {', '.join(self.header)}."
            )
        return places[0]

    def number(self, row: Row, place: int) -> float:
        """A cell's number, with a decimal point or a decimal comma."""
        cell = row.cells[place].strip().replace("−", "-")
        if not is_number(cell):
            raise InputError(f"{self.where(row)}: {self.header[place]} is {cell!r}, not a number.")
        return float(cell.replace(",", "."))


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def typed_cells(cells: Sequence[str]) -> list[Any]:
    """A column as numbers, with None for a missing one, if that loses nothing. Otherwise it stays text.

    >>> typed_cells(["7", "NA"]), typed_cells(["8,5", "9"]), typed_cells(["001", "002"]), typed_cells(["1,234"])
    ([7, None], [8.5, 9.0], ['001', '002'], ['1,234'])
    """
    values = [cell.strip().replace("−", "-") for cell in cells]
    filled = [value for value in values if value not in MISSING]
    commas = [value for value in filled if "," in value]
    thousands = bool(commas) and all(re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", value) for value in commas)
    codes = any(re.match(r"[-+]?(0\d|\d{16})", value) for value in filled)
    if not filled or thousands or codes or not all(map(is_number, filled)):
        return list(cells)
    kind = int if all(value.lstrip("+-").isdecimal() for value in filled) else float
    return [None if value in MISSING else kind(value.replace(",", ".")) for value in values]


def plain_name(title: str) -> str:
    """`Word 1`, `word_1` and `WORD1` are one name."""
    return "".join(filter(str.isalnum, title.lower()))


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula, or read as a date as it would SEPT2.

    `read_table` takes the added apostrophe off again."""
    bare = cell.lstrip("' ")
    risky = (bare.startswith(FORMULA_STARTS) and not is_number(cell)) or (
        bare[-1:].isdigit() and _DATE.fullmatch(bare)
    )
    return f"'{cell}" if risky else cell


def _as_typed(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and as_text(cell[1:]) == cell else cell


@contextmanager
def read_table(
    path: Path,
    encoding: str = "utf-8",
    names: Iterable[str] = (),
    spaced: bool = True,
    headerless: bool = False,
) -> Iterator[Table]:
    """Open a table; `-` is standard input.

    A row that holds one of `names` is a header. With `spaced`, spaces part the columns if nothing else does.
    A missing header is reported, unless the format is `headerless`.
    """
    if plain_suffix(path) in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook that ndsm cannot read. Save it as .xlsx, or as CSV in UTF-8.")
    workbook = path.suffix.lower() == ".xlsx"
    with closing(sheet_text(path) if workbook else text_lines(path, encoding)) as file:
        table = _table("standard input" if str(path) == "-" else str(path), iter(file), set(names), spaced)
        if not (table.has_header or headerless):
            notice(f"{table.name} has no header that ndsm knows, so its first row is read as data.")
        yield table


def read_list(path: Path, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """The entries of a list, with their lines: one a line, or one column of a CSV or TSV file."""
    if plain_suffix(path) in (".csv", ".tsv", ".xlsx"):
        with read_table(path, encoding, LIST_NAMES, spaced=False) as table:
            place = table.list_column()
            return [(row.line, row.cells[place].strip()) for row in table.rows if row.cells[place].strip()]
    entries = filled_lines(path, encoding)
    if not entries:
        raise InputError(f"{path} is empty.")
    return entries


def _table(name: str, lines: Iterator[str], names: set[str], spaced: bool) -> Table:
    start = list(islice(lines, SAMPLE_LINES))
    if any("\0" in line for line in start):
        raise InputError(
            f"{name} is not a table in this encoding. Save it as CSV in UTF-8, or give --encoding."
        )
    if start and re.fullmatch(r"sep=.\s*", start[0]):  # Excel's hint.
        start[0] = "\n"
    separator = _separator(start, spaced)
    rows = _rows(name, chain(start, lines), separator, quoted=separator != "\t" or _quoting(start))
    sample = list(islice(rows, SAMPLE_LINES))
    if not sample:
        raise InputError(f"{name} is empty.")
    at = _header_place(sample, names)
    if at is None:
        width = Counter(_width(row.cells) for row in sample)
        header = [""] * max(count for count, times in width.items() if 5 * times >= max(width.values()))
    else:
        if at:
            notice(f"{name}: the header is on line {sample[at].line}, and the text above it is left out.")
        header, sample = sample[at].cells, sample[at + 1 :]
        header = header[: max(_width(header), *(min(_width(row.cells), len(header)) for row in sample), 0)]
    header = [title.strip() or f"column{place + 1}" for place, title in enumerate(header)]
    sample = [_fit(name, row, len(header)) for row in sample]
    return Table(
        name, header, at is not None, sample, chain(sample, (_fit(name, r, len(header)) for r in rows))
    )


def _separator(lines: list[str], spaced: bool) -> str | None:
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
        if any(_familiar_pairs(line.split(separator)) for line in lines[:TITLE_ROWS]):
            return separator
    return None if spaced and agreement(None) > 0.5 else ""


def _quoting(lines: list[str]) -> bool:
    """Whether quotation marks enclose cells. In many tab-separated files they are just part of the text."""
    cells = [cell.strip() for line in lines if "\t" in line for cell in line.split("\t")]
    return not any(re.match(r'"(?:[^"]|"")*+"(?!$)', cell) for cell in cells)


def _rows(name: str, lines: Iterable[str], separator: str | None, quoted: bool) -> Iterator[Row]:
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
                yield Row(line, [_as_typed(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: a quotation mark is misplaced or never closed.") from error


def _width(cells: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)


def _fit(name: str, row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if _width(row.cells) > width:
        raise InputError(
            f"{name}, line {row.line}: it has {_width(row.cells)} cells, and the table has {width} columns. "
            "Put quotation marks round a cell that holds the separator."
        )
    return Row(row.line, (row.cells + [""] * width)[:width])


def _numeric(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if cell.strip() not in MISSING]
    return 2 * sum(map(is_number, filled)) > len(filled)


def _familiar_pairs(cells: list[str]) -> list[tuple[str, str]]:
    titles = set(map(plain_name, cells))
    return [pair for pair in FAMILIAR_PAIRS if titles.issuperset(pair)]


def _header_place(sample: list[Row], names: set[str]) -> int | None:
    """The header holds familiar names, or text above a column of numbers. Only a title may precede it."""
    filled = [sum(map(bool, map(str.strip, row.cells))) for row in sample]
    for at, row in enumerate(sample[:TITLE_ROWS]):
        spaced = at == 0 or row.line > sample[at - 1].line + 1
        below_title = spaced or all(count < filled[at] for count in filled[:at])
        numbered = any(pair[0][-1] == "1" for pair in _familiar_pairs(row.cells))
        if numbered or (
            below_title and (_familiar_pairs(row.cells) or names & set(map(plain_name, row.cells)))
        ):
            return at
    at = next((at for at, count in enumerate(filled[:TITLE_ROWS]) if count > 1), 0)
    for place, title in enumerate(sample[at].cells):
        below = [row.cells[place] for row in sample[at + 1 :] if place < len(row.cells)]
        if (
            (title.strip() or place == 0)
            and not _numeric([title])
            and title.strip() != "NA"
            and _numeric(below)
        ):
            return at
    return None
