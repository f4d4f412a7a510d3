"""Reads fluency lists, with one row a response or one row a list, and a table of subcategories."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import regex

from ndsm_loader.errors import InputError, check_range
from ndsm_loader.io.inputs import TableLike, named_table, open_table
from ndsm_loader.io.tables import Table, plain_name, read_table
from ndsm_loader.messages import first_few, notice, option

RESPONSES = ("item", "response", "word", "answer", "entry", "items", "responses", "words", "answers")
PARTICIPANTS = ("id", "participant", "subject", "participantid", "subjectid", "subj", "sid", "pid")
LISTS = ("listnum", "list", "listnumber", "listid", "trial")
CATEGORIES = ("category", "letter")
POSITIONS = ("itemnum", "position", "responsenum", "responsenumber")
NO_RESPONSE = ("", "NA", "N/A", "#N/A", "NaN", "NULL")
MOST_RESPONSES = 1000
_SEPARATORS = regex.compile(r"[,;|\n]")
_UNSPOKEN = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_NUMBERED = regex.compile(r"(\D*)(\d{1,9})")


@dataclass
class FluencyList:
    """`rows` has the user's own cells for each of `responses`, and `places` each one's place in the whole table."""

    category: str
    participant: str
    cells: Sequence[str]
    responses: list[str] = field(default_factory=list)
    rows: list[Sequence[str]] = field(default_factory=list)
    places: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Lists:
    """`header` names the cells of a list's `rows`, and `list_header` its own `cells`."""

    header: Sequence[str]
    list_header: Sequence[str]
    lists: list[FluencyList]


def squeezed(text: str) -> str:
    """A response without its capitals, spaces and punctuation, which people type as they please."""
    return _UNSPOKEN.sub("", unicodedata.normalize("NFKC", text).casefold())


def read_lists(
    source: TableLike, category: str | None, columns: str | Sequence[str] | None, encoding: str
) -> Lists:
    """`category` stands in for a column of them, or keeps only the lists that have it there."""
    with _opened(source, encoding) as table:
        places = _response_columns(table, columns)
        named = table.find(*CATEGORIES)
        cells = [row.cells[places[0]] for row in table.sample]
        joined = 2 * sum(bool(_SEPARATORS.search(cell)) for cell in cells) > len(cells)
        by_list = len(places) > 1 or joined
        found = _by_list(table, places, named) if by_list else _by_response(table, places[0], named)
    if not any(any(own.responses) for own in found.lists):
        raise InputError(f"{table.name} has no responses.")
    check_range(
        "The number of responses in a list", max(len(own.responses) for own in found.lists), 0, MOST_RESPONSES
    )
    if category is not None:
        _choose(found.lists, category, table.name)
    return found


def _choose(lists: list[FluencyList], category: str, name: str) -> None:
    if not squeezed(category):
        raise InputError(
            f"{option('category')} must be a word or a letter, as in {option('category', 'foods')}."
        )
    named = dict.fromkeys(own.category for own in lists if own.category)
    if len(named) > 1:
        others = [other for other in named if squeezed(other) != squeezed(category)]
        if len(others) == len(named):
            raise InputError(
                f"{name} has no lists of {category!r}. Its categories are: {first_few(named, 20)}."
            )
        notice(f"{name}: the lists of {first_few(others, 20)} are left out.")
        lists[:] = [own for own in lists if own.category not in others]
    for own in lists:
        own.category = category.strip()


@contextmanager
def _opened(source: TableLike, encoding: str) -> Iterator[Table]:
    if isinstance(source, str | os.PathLike):
        names = (*RESPONSES, *PARTICIPANTS, *LISTS[:1], *CATEGORIES[:1], *(f"{name}1" for name in RESPONSES))
        with read_table(Path(source), encoding, names, spaced=False, ragged=True) as table:
            yield table
    else:
        with open_table(_as_columns(source), ("item",)) as table:
            yield table


def _as_columns(source: Any) -> Any:
    """Lists of any lengths, alone or by participant, as a table with one row a list. Other tables stay as they are."""
    if isinstance(source, Mapping):
        if set(RESPONSES) & {plain_name(str(key)).rstrip("0123456789") for key in source}:
            return source
        ids, lists = list(source), list(source.values())
    elif isinstance(source, Iterable) and named_table(source) is None:
        lists = list(source)
        if any(isinstance(own, str | Mapping) or not isinstance(own, Iterable) for own in lists):
            return lists
        ids = list(range(1, len(lists) + 1))
    else:
        return source
    lists = [[own] if isinstance(own, str) else list(own) for own in lists]
    places = range(max([2, *map(len, lists)]))
    return {"id": ids} | {
        f"item{at + 1}": [own[at] if at < len(own) else "" for own in lists] for at in places
    }


def _response_columns(table: Table, columns: str | Sequence[str] | None) -> list[int]:
    if columns is not None:
        names = columns.split(",") if isinstance(columns, str) else columns
        check_range("The number of columns", len(names), 1, MOST_RESPONSES)
        return [table.column(str(name)) for name in names]
    keys = {table.find(*names) for names in (PARTICIPANTS, LISTS, CATEGORIES)}
    free = sorted(set(range(len(table.header))) - keys - set(table.filled(numbers=True)))
    if not table.has_header:
        return _after_codes(table, free)
    named = table.find(*RESPONSES)
    if named is not None:
        return [named, *(at for at in free if at > named and table.header[at] == f"column{at + 1}")]
    if len(numbered := _numbered(table, free)) > 1 or len(free) == 1:
        return numbered or free
    raise InputError(
        f"It is not plain which columns of {table.name} hold the responses. Head the one column `item`, or several "
        f"`item1`, `item2` and so on, or name them with {option('columns')}."
    )


def _numbered(table: Table, free: list[int]) -> list[int]:
    """Columns such as `item1` and `item2`, in the order of their numbers, and then any that have no title."""
    series: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for place in free:
        if found := _NUMBERED.fullmatch(plain_name(table.header[place])):
            series[found[1]].append((int(found[2]), place))
    untitled = series.pop("column", [])
    stem = max(series, key=lambda stem: (stem in RESPONSES, len(series[stem])), default="")
    return [place for _, place in [*sorted(series[stem]), *untitled]]


def _after_codes(table: Table, free: list[int]) -> list[int]:
    """With no header, the first columns label the lists for as long as their cells have digits, as `P01` has."""
    rows = [cells for _, cells in table.sample if any(map(str.strip, cells[1:]))]  # A title has one cell.
    for at, place in enumerate(free):
        if not all(
            any(map(str.isdigit, cells[place])) for cells in rows or (row.cells for row in table.sample)
        ):
            return free[at:]
    raise InputError(f"{table.name} has no responses.")


def _response(cell: str) -> str:
    return "" if cell.strip() in NO_RESPONSE else cell.strip()


def _cell(cells: Sequence[str], place: int | None) -> str:
    return "" if place is None else cells[place].strip()


def _by_list(table: Table, places: Sequence[int], category: int | None) -> Lists:
    others = sorted(set(range(len(table.header))) - set(places))
    participant, lists, count = table.find(*PARTICIPANTS), list[FluencyList](), 0
    for number, (_, cells) in enumerate(table.rows, 1):
        own = [cells[place] for place in others] or [str(number)]
        texts = _SEPARATORS.split(cells[places[0]]) if len(places) == 1 else [cells[at] for at in places]
        responses = list(filter(None, map(_response, texts)))
        rows: list[Sequence[str]] = [[*own, response] for response in responses]
        order = list(range(count, count := count + len(rows)))
        who = _cell(cells, participant) or str(number)
        lists.append(FluencyList(_cell(cells, category), who, own, responses, rows, order))
    header = [table.header[place] for place in others] or ["list"]
    return Lists([*header, "response"], header, lists)


def _by_response(table: Table, place: int, category: int | None) -> Lists:
    """A blank participant, list or category is that of the row above, unless the participant has changed."""
    keys = table.find(*PARTICIPANTS), table.find(*LISTS), category
    if keys[0] is None:  # Any other column of codes would be a guess.
        keys = (0 if place > 0 and not table.has_header else None), *keys[1:]
    if keys == (None, None, None) and len(table.header) > 1:
        notice(f"{table.name} has no column `id` or `listnum`, so all its responses are read as one list.")
    lists: dict[tuple[str, ...], FluencyList] = {}
    key: tuple[str, ...] = ("", "", "")
    entries, position = [], table.find(*POSITIONS)
    for number, row in enumerate(table.rows):
        given = tuple(_cell(row.cells, at) for at in keys)
        same = given[0] in ("", key[0])
        key = tuple(new or old for new, old in zip(given, key, strict=True)) if same else given
        own = lists.setdefault((*key[:2], squeezed(key[2])), FluencyList(key[2], key[0], row.cells))
        entries.append((number if position is None else table.number(row, position), number, own, row.cells))
    for _, number, own, cells in sorted(entries, key=lambda entry: entry[:2]):
        own.responses.append(_response(cells[place]))
        own.rows.append(cells)
        own.places.append(number)
    constant = [
        at
        for at in range(len(table.header))
        if at in keys
        or (at != place and all(row[at] == own.rows[0][at] for own in lists.values() for row in own.rows))
    ]
    for own in lists.values():
        own.cells = [own.cells[at] for at in constant]
    return Lists(table.header, [table.header[at] for at in constant], list(lists.values()))


def read_subcategories(source: TableLike, encoding: str) -> dict[str, set[str]]:
    """Each item, squeezed, with its subcategories. A row is a subcategory and an item, as in SNAFU's scheme files."""
    names = ("subcategory", "item")
    opened = (
        read_table(Path(source), encoding, names, spaced=False, headerless=True, ragged=True)
        if isinstance(source, str | os.PathLike)
        else open_table(source, names)
    )
    with opened as table:
        rows = [row for row in table.rows if not row.cells[0].startswith("#")]
        group, item = table.find("subcategory", "category", "cluster"), table.find(*RESPONSES)
    if not rows or len(table.header) < 2:
        raise InputError(f"{table.name} must have rows of a subcategory and an item, such as `Pets,dog`.")
    if group is None or item is None:  # There are fewer subcategories than items.
        group, item = sorted((0, 1), key=lambda place: len({row.cells[place] for row in rows}))
    found = defaultdict(set)
    for row in rows:
        if not (squeezed(row.cells[group]) and squeezed(row.cells[item])):
            raise InputError(f"{table.where(row)}: the subcategory or the item is missing.")
        found[squeezed(row.cells[item])].add(squeezed(row.cells[group]))
    return dict(found)
