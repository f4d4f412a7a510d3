"""Reads fluency lists, with one row a response or one row a list."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import regex

from ndsm_loader.errors import InputError, check_range
from ndsm_loader.io.cells import MISSING, cell_at, is_missing, is_missing_code
from ndsm_loader.io.columns import ColumnNames, Role
from ndsm_loader.io.headers import numbered_name
from ndsm_loader.io.inputs import TableLike, named_table, open_table
from ndsm_loader.io.tables import Row, Table, read_table
from ndsm_loader.messages import first_few, notice, option

RESPONSE_NAMES = ("item", "response", "word", "answer", "entry", "items", "responses", "words", "answers")
RESPONSES = Role(
    "responses", (*RESPONSE_NAMES, *(rf"{name}\d+" for name in RESPONSE_NAMES)), width=None, option="columns"
)
PARTICIPANTS = Role(
    "participants",
    ("id", "participant", "subject", "participantid", "subjectid", "subj", "sid", "pid"),
    required=False,
)
CATEGORIES = Role("categories", ("category", "letter", "domain"), required=False)
LISTS = Role("lists", ("listnum", "list", "listnumber", "listid", "trial"), required=False)
POSITIONS = Role("positions", ("itemnum", "position", "responsenum", "responsenumber"), required=False)
MAX_RESPONSES, LISTED = 1000, 10
_SEPARATORS = regex.compile(r"[,;|\n]")
_PADDING = regex.compile(r"\d|-\d+")
_UNSPOKEN = regex.compile(r"[^\p{L}\p{M}\p{N}]")


@dataclass
class FluencyList:
    """`rows` has the user's own cells for each of `responses`, and `indexes` each one's index in the whole table."""

    category: str
    participant: str
    cells: Sequence[str]
    responses: list[str] = field(default_factory=list)
    rows: list[Sequence[str]] = field(default_factory=list)
    indexes: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Lists:
    """`header` names the cells of a list's `rows`, and `list_header` its own `cells`."""

    header: Sequence[str]
    list_header: Sequence[str]
    lists: list[FluencyList]


class _Group(NamedTuple):
    """One list's rows, and its value in each of the columns that tell lists apart."""

    labels: dict[int, str]
    rows: list[Row]


def squeezed(text: str) -> str:
    """A response without its capitals, spaces and punctuation, which people type as they please."""
    return _UNSPOKEN.sub("", unicodedata.normalize("NFKC", text).casefold())


def read_lists(
    source: TableLike,
    category: str | None = None,
    columns: ColumnNames = None,
    by: ColumnNames = None,
    encoding: str = "utf-8",
) -> Lists:
    """`category` stands in for a column of them, or keeps only the lists that have it there.

    `columns` hold the responses, and `by` tell one list from another where each row is a response.
    """
    padding = Counter[str]()
    with _opened(source, encoding) as table:
        roles = RESPONSES.at(columns), PARTICIPANTS, CATEGORIES, LISTS, POSITIONS
        responses, participant, named, number, position = table.columns_for(*roles, passed_through=True)
        if table.has_header and not columns:  # A row that is longer than the header goes on with responses.
            later = range(max(responses) + 1, len(table.header))
            responses += [index for index in later if table.header[index] == f"column{index + 1}"]
        joined = sum(bool(_SEPARATORS.search(row.cells[responses[0]])) for row in table.sample)
        if len(responses) > 1 or 2 * joined > len(table.sample):
            lists = _by_list(table, responses, participant, named, padding)
        else:
            [keys] = table.columns_for(
                Role("lists", width=None, required=False, given=by), passed_through=True
            )
            if not table.has_header and responses != [0]:
                participant = [0]
            keys = [*dict.fromkeys((keys or participant + number) + named)]
            groups = _grouped(table, keys)
            if not by:
                _refuse_merged_lists(table, groups, keys, responses + position)
            lists = _by_response(table, groups, responses[0], participant, named, position, padding)
    if marks := [f"{mark} ({count:,})" for mark, count in padding.items() if mark]:
        notice(f"{table.name}: these marks are read as no response: {first_few(marks, LISTED)}.")
    if not any(any(one.responses) for one in lists.lists):
        raise InputError(f"{table.name} has no responses.")
    longest = max(len(one.responses) for one in lists.lists)
    check_range("The number of responses in a list", longest, 0, MAX_RESPONSES)
    if category is not None:
        _choose(lists.lists, category, table.name)
    return lists


def _choose(lists: list[FluencyList], category: str, name: str) -> None:
    if not squeezed(category):
        raise InputError(
            f"{option('category')} must be a word or a letter, as in {option('category', 'foods')}."
        )
    named = dict.fromkeys(one.category for one in lists if one.category)
    if len(named) > 1:
        others = [other for other in named if squeezed(other) != squeezed(category)]
        if len(others) == len(named):
            raise InputError(
                f"{name} has no lists of {category!r}. Its categories are: {first_few(named, 20)}."
            )
        notice(f"{name}: the lists of {first_few(others, 20)} are left out.")
        lists[:] = [one for one in lists if one.category not in others]
    for one in lists:
        one.category = category.strip()


@contextmanager
def _opened(source: TableLike, encoding: str) -> Iterator[Table]:
    if isinstance(source, str | os.PathLike):
        first_columns = (f"{name}1" for name in RESPONSE_NAMES)
        names = (*RESPONSE_NAMES, *first_columns, *PARTICIPANTS.headings, "listnum", "category")
        with read_table(Path(source), encoding, names, spaced=False, ragged=True) as table:
            yield table
    else:
        with open_table(_as_columns(source), ("item",)) as table:
            yield table


def _as_columns(source: Any) -> Any:
    """Lists of any lengths, alone or by participant, as a table with one row a list. Other tables stay as they are."""
    if isinstance(source, Mapping):
        if any(numbered_name(str(key))[0] in RESPONSE_NAMES for key in source):
            return source
        ids, lists = list(source), list(source.values())
    elif isinstance(source, Iterable) and named_table(source) is None:
        lists = list(source)
        if any(isinstance(entries, str | Mapping) or not isinstance(entries, Iterable) for entries in lists):
            return lists
        ids = list(range(1, len(lists) + 1))
    else:
        return source
    lists = [[entries] if isinstance(entries, str) else list(entries) for entries in lists]
    places = range(max([2, *map(len, lists)]))
    return {"id": ids} | {
        f"item{at + 1}": [entries[at] if at < len(entries) else "" for entries in lists] for at in places
    }


def _response(cell: str, padding: Counter[str]) -> str:
    """A cell's response. A mark for none, such as `NA`, `.`, `9` or `99`, is empty and is counted in `padding`."""
    text = cell.strip()
    if text in MISSING or is_missing_code(text) or _PADDING.fullmatch(text) or not squeezed(text).strip("0"):
        padding[text] += 1
        return ""
    return text


def _by_list(
    table: Table, indexes: list[int], participant: list[int], category: list[int], padding: Counter[str]
) -> Lists:
    others = sorted(set(range(len(table.header))) - set(indexes))
    rows, lists, count = list(table.rows), list[FluencyList](), 0
    if not table.has_header and others[:1] == [0] and not any(rows[0].cells[1:]):
        table.name_left_out([rows.pop(0)], "having no responses, as a title has none")
    for number, (_, cells) in enumerate(rows, 1):
        labels = [cells[index] for index in others] or [str(number)]
        texts = _SEPARATORS.split(cells[indexes[0]]) if len(indexes) == 1 else [cells[at] for at in indexes]
        responses = [response for text in texts if (response := _response(text, padding))]
        lists.append(
            FluencyList(
                cell_at(cells, category),
                cell_at(cells, participant) or str(number),
                labels,
                responses,
                [[*labels, response] for response in responses],
                list(range(count, count := count + len(responses))),
            )
        )
    header = [table.header[index] for index in others] or ["list"]
    return Lists([*header, "response"], header, lists)


def _grouped(table: Table, keys: list[int]) -> list[_Group]:
    """The rows of each list. A blank key is that of the row above, unless the first key has changed."""
    if not keys and len(table.header) > 1:
        notice(f"{table.name} has no column `id` or `listnum`, so all its responses are read as one list.")
    groups, labels = dict[tuple[str, ...], _Group](), dict.fromkeys(keys, "")
    for row in table.rows:
        given = {index: row.cells[index].strip() for index in keys}
        same = not keys or given[keys[0]] in ("", labels[keys[0]])
        labels = {index: given[index] or labels[index] for index in keys} if same else given
        key = tuple(unicodedata.normalize("NFKC", label).casefold().strip(".") for label in labels.values())
        groups.setdefault(key, _Group(labels, [])).rows.append(row)
    return list(groups.values())


def _refuse_merged_lists(table: Table, groups: list[_Group], keys: list[int], used: list[int]) -> None:
    """Refuse a column that splits most lists into blocks, as one of sessions would. So would one of time bins."""

    def in_blocks(rows: list[Row], index: int) -> bool:
        above = ""
        values = [above := row.cells[index].strip() or above for row in rows]
        sizes = [len(list(block)) for _, block in groupby(values)]
        return bool(values[0]) and len(sizes) == len(set(values)) > 1 and min(sizes) > 1

    for index in sorted(set(range(len(table.header))) - {*keys, *used}):
        if 2 * sum(in_blocks(rows, index) for _, rows in groups) > len(groups):
            title, titles = table.header[index], [table.header[key] for key in keys]
            otherwise = option("by", titles) if titles else "a column `id`"
            raise InputError(
                f"Cannot tell whether a change of {title} starts a new list in {table.name}. If it does, give "
                f"{option('by', [*titles, title])}, or head it `category` if that is what it holds. "
                f"If not, give {otherwise}."
            )


def _in_order(table: Table, rows: list[Row], position: list[int]) -> list[Row]:
    """A list's rows by their positions. One with no position stays behind the row above it."""
    numbers = {
        row.line: table.number(row, position[0])
        for row in rows
        if not is_missing(cell_at(row.cells, position))
    }
    if len(set(numbers.values())) < len(numbers):
        raise InputError(
            f"{table.where(rows[0])}: the list that starts here has the same {table.header[position[0]]} twice. "
            f"If it is several lists, name the columns that tell them apart with {option('by')}."
        )
    last = float("-inf")
    order = {row.line: (last := numbers.get(row.line, last)) for row in rows}
    return sorted(rows, key=lambda row: order[row.line])


def _by_response(
    table: Table,
    groups: list[_Group],
    response: int,
    participant: list[int],
    category: list[int],
    position: list[int],
    padding: Counter[str],
) -> Lists:
    lines = sorted(row.line for _, rows in groups for row in rows)
    indexes = {line: index for index, line in enumerate(lines)}
    constant = [
        index
        for index in range(len(table.header))
        if index != response
        and all(index in labels or len({row.cells[index] for row in rows}) == 1 for labels, rows in groups)
    ]
    lists = []
    for labels, rows in groups:
        cells = [labels.get(index, cell) for index, cell in enumerate(rows[0].cells)]
        ordered = _in_order(table, rows, position)
        lists.append(
            FluencyList(
                cell_at(cells, category),
                cell_at(cells, participant),
                [cells[index] for index in constant],
                [_response(row.cells[response], padding) for row in ordered],
                [row.cells for row in ordered],
                [indexes[row.line] for row in ordered],
            )
        )
    return Lists(table.header, [table.header[index] for index in constant], lists)
