"""Reads a user's table of ratings, with a row or a column for each rater, as each pair's mean rating."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

from ndsm.evaluation.files import is_blank, name_left_out
from ndsm_loader.errors import InputError
from ndsm_loader.io.tables import Row, Table, is_number, plain_name
from ndsm_loader.messages import notice, option

RATING_NAMES = "rating score similarity relatedness relatednessscore humanmean mean gold sim".split()
NO_RATING = ("na", "nan", "null", "none")
IDENTIFIER = re.compile(r"(pair|item|row|trial|participant|subject|rater)?(id|no|nr|number|index|#)?")
CODE = re.compile(r"[^\W\d]*[-_ ]?\d+")
SUMMARY_LABELS = (
    "mean average avg mittelwert durchschnitt moyenne media média promedio gemiddelde среднее".split()
)
SUMMARY_ROWS, LEAST_SUMMARISED = 8, 4


class Item(NamedTuple):
    """A pair of texts and its rating. A set's groups are evaluated apart."""

    group: str
    first: str
    second: str
    rating: float


class RatedRow(NamedTuple):
    row: Row
    first: str
    second: str
    ratings: list[float]


def pair_key(first: str, second: str) -> tuple[str, ...]:
    """The same for a pair in either order, in any letter case and with any spacing."""
    return tuple(sorted(" ".join(normalize("NFKC", text).casefold().split()) for text in (first, second)))


def averaged(ratings: Iterable[Item]) -> list[Item]:
    """Each pair once, as it was first written, with the mean of its ratings."""
    by_pair = defaultdict(list)
    for item in ratings:
        by_pair[item.group, pair_key(item.first, item.second)].append(item)
    return [own[0]._replace(rating=statistics.fmean(item.rating for item in own)) for own in by_pair.values()]


def rated_rows(table: Table, texts: Sequence[int], places: Sequence[int]) -> list[RatedRow]:
    """The rows that have two texts and a rating in one of the columns at `places`. A notice names the rest."""
    rows, unpaired, unrated = [], [], []
    for row in table.rows:
        first, second = (row.cells[place] for place in texts)
        given = [place for place in places if not _is_missing(row.cells[place])]
        if is_blank(first) or is_blank(second):
            unpaired.append(row)
        elif not given:
            unrated.append(row)
        else:
            rows.append(RatedRow(row, first, second, [table.number(row, place) for place in given]))
    name_left_out(table, unpaired, "lack of two texts")
    name_left_out(table, unrated, "lack of a rating")
    return rows


def own_ratings(
    table: Table, columns: str | Sequence[str] | None, rating: str | Sequence[str] | None
) -> tuple[list[Item], str]:
    """The items of a user's table, and a phrase that says which columns they came from."""
    texts = _text_columns(table) if columns is None else table.text_columns(columns)
    places = _rating_columns(table, texts, rating)
    rows = rated_rows(table, texts, places)
    summaries = _summary_rows(rows, places[0])
    name_left_out(table, [own.row for own in summaries], "holding a summary of the other rows")
    ratings = [
        Item("all", own.first, own.second, value)
        for own in rows
        if own not in summaries
        for value in own.ratings
    ]
    items = averaged(ratings)
    if len(items) < len(ratings):
        notice(f"{table.name}: {len(ratings):,} ratings are averaged into {len(items):,} pairs.")
    first, second, *rated = (table.header[place] for place in (*texts, *places))
    return items, f"{first} and {second}, rated in {', '.join(rated)}"


def _is_missing(cell: str) -> bool:
    return is_blank(cell) or plain_name(cell) in NO_RATING


def _text_columns(table: Table) -> Sequence[int]:
    """The pair's columns, which are not the ratings, nor the codes of items or raters such as `p01`."""
    if table.has_pairs():
        return table.text_columns()
    places = [
        place
        for place in table.filled(numbers=False)
        if not (table.has_header and all(CODE.fullmatch(row.cells[place].strip()) for row in table.sample))
    ]
    if len(places) < 2:
        raise InputError(
            f"{table.name} lacks a second column of texts. A rated table has two, and one of ratings. If it has "
            f"them, name them with {option('columns')}. Its columns are: {', '.join(table.header)}."
        )
    return places if len(places) == 2 else table.text_columns()


def _rating_columns(table: Table, texts: Sequence[int], rating: str | Sequence[str] | None) -> list[int]:
    """Those named; or one with a familiar name; or the one column of numbers; or a numbered one for each rater."""
    if isinstance(rating, str):
        rating = [rating] if rating in table.header else rating.split(",")
    if rating:
        places = [table.column(str(name)) for name in rating]
    elif (familiar := table.find(*RATING_NAMES)) is not None:
        places = [familiar]
    else:
        numeric = table.filled(numbers=True)
        places = [place for place in numeric if place not in texts and not _identifies(table, place)]
        stems = {re.sub(r"\d+", "", table.header[place]) for place in places}
        raters = table.has_header and len(places) > 2 and len(stems) == 1
        if len(places) != 1 and not raters:
            raise InputError(
                f"It is not plain which column of {table.name} holds the ratings. Name it with {option('rating')}, "
                f"or name one for each rater, with commas between. Its columns are: {', '.join(table.header)}."
            )
    if not set(places).isdisjoint(texts):
        raise InputError(f"One column of {table.name} cannot hold both texts and ratings.")
    return places


def _identifies(table: Table, place: int) -> bool:
    """Whether a column numbers the rows or the raters: by its name, or as distinct whole numbers in a run."""
    name = plain_name(table.header[place])
    if IDENTIFIER.fullmatch(name):
        return True
    cells = [row.cells[place].strip() for row in table.sample if is_number(row.cells[place])]
    if len(cells) < LEAST_SUMMARISED or not all(map(str.isdecimal, cells)):
        return False
    numbers = list(map(float, cells))
    consecutive = max(numbers) - min(numbers) < len(numbers)
    return len(set(numbers)) == len(numbers) and (consecutive or numbers == sorted(numbers))


def _summary_rows(rows: Sequence[RatedRow], place: int) -> Sequence[RatedRow]:
    """The block at the foot or the head of a table in which each row is a statistic of all the other rows.

    That holds in any language. One of them must be a sum or a mean that cannot match by chance.
    """
    for count in range(min(SUMMARY_ROWS, len(rows) - LEAST_SUMMARISED), 0, -1):
        for block, others in ((rows[-count:], rows[:-count]), (rows[:count], rows[count:])):
            values = [own.ratings[0] for own in others]
            if any(_is_sum_or_mean(own, place, values) for own in block):
                spreads = statistics.stdev(values), statistics.pstdev(values)
                figures = sum(values), statistics.fmean(values), statistics.median(values), *spreads
                if all(_shows(own, place, *figures, min(values), max(values), len(values)) for own in block):
                    return block
    return []


def _is_sum_or_mean(own: RatedRow, place: int, values: Sequence[float]) -> bool:
    """A sum lies well off the scale. A mean is labelled as one, or has more decimals than chance would match."""
    if own.ratings[0] > 2 * max(values) > 0:
        return _shows(own, place, sum(values))
    labelled = any(word in SUMMARY_LABELS for word in re.findall(r"\w+", f"{own.first} {own.second}".lower()))
    exact = 500 * 10 ** -_decimals(str(own.ratings[0])) < max(values) - min(values)
    return (labelled or exact) and _shows(own, place, statistics.fmean(values))


def _shows(own: RatedRow, place: int, *figures: float) -> bool:
    """Whether a row's rating is one of these figures, to the decimals that it is written with."""
    cell = own.row.cells[place].strip()
    margin = 0.51 * 10 ** -min(_decimals(cell), 9) if is_number(cell) else 0
    return any(abs(own.ratings[0] - figure) < margin for figure in figures)


def _decimals(number: str) -> int:
    return max(0, -int(Decimal(number.replace(",", ".").lstrip("−")).as_tuple().exponent))
