"""Reads fluency lists, with one row a response or one row a list."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import groupby, zip_longest
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import regex

from ndsm.core.errors import InputError, check_range
from ndsm.core.io.cells import MISSING, cell_at, is_missing, is_missing_code
from ndsm.core.io.columns import ColumnNames, Role
from ndsm.core.io.headers import numbered_name
from ndsm.core.io.inputs import TableLike, named_table, open_table
from ndsm.core.io.tables import Row, Table, read_table
from ndsm.core.messages import first_few, notice, option

RESPONSE_NAMES = "item response word answer entry items responses words answers".split()
RESPONSES = Role(
    "responses", (*RESPONSE_NAMES, *(rf"{name}\d+" for name in RESPONSE_NAMES)), width=None, option="columns"
)
PARTICIPANTS = Role(
    "participants",
    "id participant subject participantid subjectid subj sid pid".split(),
    required=False,
)
CATEGORIES = Role("categories", ("category", "letter", "domain"), required=False)
LISTS = Role("lists", ("listnum", "list", "listnumber", "listid", "trial"), required=False)
POSITIONS = Role("positions", ("itemnum", "position", "responsenum", "responsenumber"), required=False)
MAX_RESPONSES = 1000
_SEPARATORS = regex.compile(r"[,;|\n]")
_PADDING = regex.compile(r"\d|-\d+")
_UNSPOKEN = regex.compile(r"[^\p{L}\p{M}\p{N}]")


class FluencyList(NamedTuple):
    """One participant's responses to one category, in order. An empty string is no response."""

    category: str
    participant: str
    cells: Sequence[str]
    """The user's cells that describe the whole list."""
    responses: list[str]
    indexes: Sequence[int]
    """Each response's index in `Lists.rows`."""


class Lists(NamedTuple):
    """A table with one row a response, and its lists. `list_header` names the `cells` of a list."""

    header: Sequence[str]
    rows: list[list[str]]
    list_header: Sequence[str]
    lists: list[FluencyList]


class _Columns(NamedTuple):
    """The indexes of each role's columns. A role that the table lacks has none."""

    responses: list[int]
    participant: list[int]
    category: list[int]
    list_number: list[int]
    position: list[int]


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
    """Read a table of lists in either layout.

    `columns` hold the responses, and `by` tell one list from another where each row is a response. `category` is
    that of every list or, if the table names several, the one to keep.
    """
    with _opened(source, encoding) as table:
        wanted = RESPONSES.at(columns), PARTICIPANTS, CATEGORIES, LISTS, POSITIONS
        roles = _Columns(*table.columns_for(*wanted, passed_through=True))
        rows = list(table.rows)
    indexes = roles.responses
    if table.has_header and not columns:  # A row that is longer than the header goes on with responses.
        later = range(max(indexes) + 1, len(table.header))
        indexes += [index for index in later if table.header[index] == f"column{index + 1}"]
    cells = [[row.cells[index] for index in indexes] for row in rows]
    joined = len(indexes) == 1 and 2 * sum(bool(_SEPARATORS.search(cell)) for [cell] in cells) > len(rows)
    responses = _without_padding(table, [_SEPARATORS.split(cell) for [cell] in cells] if joined else cells)
    if joined or len(indexes) > 1:
        lists = _one_row_a_list(table, rows, roles, responses)
    else:
        lists = _one_row_a_response(table, rows, roles, responses, by)
    longest = max(len(one.responses) for one in lists.lists)
    check_range("The number of responses in a list", longest, 0, MAX_RESPONSES)
    return lists if category is None else lists._replace(lists=_of_category(table, lists.lists, category))


def _without_padding(table: Table, cells: list[list[str]]) -> list[list[str]]:
    """Empty each cell that marks no response, as `NA`, `.`, `9` and `99` do. A notice counts them."""
    counts = Counter(cell.strip() for row in cells for cell in row)
    padding = {
        text: f"{text} ({count:,})"
        for text, count in counts.items()
        if text in MISSING
        or is_missing_code(text)
        or _PADDING.fullmatch(text)
        or not squeezed(text).strip("0")
    }
    if marks := [mark for text, mark in padding.items() if text]:
        notice(f"{table.name}: these marks are read as no response: {first_few(marks)}.")
    if len(padding) == len(counts):
        raise InputError(f"{table.name} has no responses.")
    return [["" if text in padding else text for text in map(str.strip, row)] for row in cells]


def _of_category(table: Table, lists: list[FluencyList], category: str) -> list[FluencyList]:
    if not squeezed(category):
        raise InputError(
            f"{option('category')} must be a word or a letter, as in {option('category', 'foods')}."
        )
    named = dict.fromkeys(one.category for one in lists if one.category)
    others = [name for name in named if squeezed(name) != squeezed(category) and len(named) > 1]
    if others:
        listed = first_few(others)
        if len(others) == len(named):
            raise InputError(f"{table.name} has no lists of {category!r}. Its categories are: {listed}.")
        notice(f"{table.name}: the lists of {listed} are left out.")
    return [one._replace(category=category.strip()) for one in lists if one.category not in others]


def _opened(source: TableLike, encoding: str) -> AbstractContextManager[Table]:
    if not isinstance(source, str | os.PathLike):
        return open_table(_as_columns(source), ("item",))
    names = (
        *RESPONSE_NAMES,
        *(f"{name}1" for name in RESPONSE_NAMES),
        *PARTICIPANTS.headings,
        "listnum",
        "category",
    )
    return read_table(Path(source), encoding, names, spaced=False, ragged=True)


def _as_columns(source: Any) -> Any:
    """Turn lists of any lengths, alone or by participant, into a table with one row a list. Other tables pass."""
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
    columns = list(
        zip_longest(*lists, ["", ""], fillvalue="")
    )  # Two columns at least, so that a row is a list.
    return {"id": ids} | {f"item{number}": column[:-1] for number, column in enumerate(columns, 1)}


def _one_row_a_list(table: Table, rows: list[Row], roles: _Columns, responses: list[list[str]]) -> Lists:
    others = [index for index in range(len(table.header)) if index not in roles.responses]
    if not table.has_header and others[:1] == [0] and not any(rows[0].cells[1:]):
        table.name_left_out([rows.pop(0)], "having no responses, as a title has none")
        del responses[0]
    header = [table.header[index] for index in others] or ["list"]
    result = Lists([*header, "response"], [], header, [])
    for number, ((_, cells), texts) in enumerate(zip(rows, responses, strict=True), 1):
        labels, said = [cells[index] for index in others] or [str(number)], list(filter(None, texts))
        participant = cell_at(cells, roles.participant) or str(number)
        indexes = range(len(result.rows), len(result.rows) + len(said))
        result.lists.append(FluencyList(cell_at(cells, roles.category), participant, labels, said, indexes))
        result.rows.extend([*labels, response] for response in said)
    return result


def _one_row_a_response(
    table: Table, rows: list[Row], roles: _Columns, responses: list[list[str]], by: ColumnNames
) -> Lists:
    participant = roles.participant if table.has_header or roles.responses == [0] else [0]
    [named] = table.columns_for(Role("lists", width=None, required=False, given=by), passed_through=True)
    keys = [*dict.fromkeys((named or participant + roles.list_number) + roles.category)]
    if not keys and len(table.header) > 1:
        notice(f"{table.name} has no column `id` or `listnum`, so all its responses are read as one list.")
    groups = _grouped(rows, keys)
    others = [index for index in range(len(table.header)) if index not in keys + roles.responses]
    if not by:
        _refuse_merged_lists(table, groups, keys, [index for index in others if index not in roles.position])
    constant = [
        index for index in others if all(len({row.cells[index] for row in group}) == 1 for group in groups)
    ]
    described, index_of = sorted(keys + constant), {row.line: index for index, row in enumerate(rows)}
    lists = []
    for group in groups:
        cells = group[0].cells
        indexes = [index_of[row.line] for row in _in_order(table, group, roles.position)]
        labels, said = [cells[index] for index in described], [responses[index][0] for index in indexes]
        lists.append(
            FluencyList(cell_at(cells, roles.category), cell_at(cells, participant), labels, said, indexes)
        )
    return Lists(
        table.header, [row.cells for row in rows], [table.header[index] for index in described], lists
    )


def _grouped(rows: list[Row], keys: list[int]) -> list[list[Row]]:
    """The rows of each list. A blank key is filled in from the row above, unless the first key has changed."""
    groups, labels = defaultdict(list), dict.fromkeys(keys, "")
    for line, cells in rows:
        same = not keys or cells[keys[0]].strip() in ("", labels[keys[0]])
        labels = {index: cells[index].strip() or (labels[index] if same else "") for index in keys}
        key = tuple(unicodedata.normalize("NFKC", label).casefold().strip(".") for label in labels.values())
        groups[key].append(Row(line, [labels.get(index, cell) for index, cell in enumerate(cells)]))
    return list(groups.values())


def _refuse_merged_lists(table: Table, groups: list[list[Row]], keys: list[int], others: list[int]) -> None:
    """Refuse a column that splits most lists into blocks. It may hold sessions, or only time bins."""

    def in_blocks(cells: Iterable[str]) -> bool:
        above = ""
        values = [above := cell or above for cell in cells]
        sizes = [len(list(block)) for _, block in groupby(values)]
        return bool(values[0]) and len(sizes) == len(set(values)) > 1 and min(sizes) > 1

    for index in others:
        if 2 * sum(in_blocks(row.cells[index].strip() for row in rows) for rows in groups) > len(groups):
            title, titles = table.header[index], [table.header[key] for key in keys]
            otherwise = option("by", titles) if titles else "a column `id`"
            raise InputError(
                f"Cannot tell whether a change of {title} starts a new list in {table.name}. If it does, give "
                f"{option('by', [*titles, title])}, or head it `category` if that is what it holds. "
                f"If not, give {otherwise}."
            )


def _in_order(table: Table, rows: list[Row], position: list[int]) -> list[Row]:
    """A list's rows by their positions. A row with no position stays behind the row above it."""
    run: list[Row] = []
    runs = {-inf: run}
    for row in rows:
        if not is_missing(cell_at(row.cells, position)):
            if (number := table.number(row, position[0])) in runs:
                raise InputError(
                    f"{table.where(rows[0])}: the list that starts here has the same {table.header[position[0]]} "
                    f"twice. If it is several lists, name the columns that tell them apart with {option('by')}."
                )
            runs[number] = run = []
        run.append(row)
    return [row for number in sorted(runs) for row in runs[number]]
