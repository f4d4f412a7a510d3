"""Reads a user's table of ratings, with a row or a column for each rater, as each pair's mean rating."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

from ndsm.evaluation.files import is_blank
from ndsm_loader.io.cells import is_missing, missing_codes
from ndsm_loader.io.columns import TEXTS, ColumnNames, Role
from ndsm_loader.io.tables import Row, Table, is_number
from ndsm_loader.messages import notice

RATINGS = Role(
    "ratings",
    ("rating", "score", "similarity", "relatedness", "relatednessscore", "humanmean", "mean", "gold", "sim"),
    width=None,
    numeric=True,
    option="rating",
)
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
        given = [place for place in places if not is_missing(row.cells[place])]
        if is_blank(first) or is_blank(second):
            unpaired.append(row)
        elif not given:
            unrated.append(row)
        else:
            rows.append(RatedRow(row, first, second, [table.number(row, place) for place in given]))
    table.name_left_out(unpaired, "lack of two texts")
    table.name_left_out(unrated, "lack of a rating")
    return rows


def own_ratings(table: Table, columns: ColumnNames, rating: ColumnNames) -> tuple[list[Item], str]:
    """The items of a user's table, and a phrase that says which columns they came from."""
    texts, indexes = table.columns_for(TEXTS.at(columns), RATINGS.at(rating))
    rows = _without_codes(table, rated_rows(table, texts, indexes))
    summaries = _summary_rows(rows, indexes[0])
    table.name_left_out([rated.row for rated in summaries], "holding a summary of the other rows")
    ratings = [
        Item("all", rated.first, rated.second, value)
        for rated in rows
        if rated not in summaries
        for value in rated.ratings
    ]
    items = averaged(ratings)
    if len(items) < len(ratings):
        notice(f"{table.name}: {len(ratings):,} ratings are averaged into {len(items):,} pairs.")
    first, second, *titles = (table.header[index] for index in (*texts, *indexes))
    values = [item.rating for item in ratings] or [0]
    return (
        items,
        f"{first} and {second}, rated from {min(values):g} to {max(values):g} in {', '.join(titles)}",
    )


def _without_codes(table: Table, rows: list[RatedRow]) -> list[RatedRow]:
    """The rows without any missing-value code, such as 99 on a scale from 1 to 7. A notice names each."""
    codes = missing_codes(value for rated in rows for value in rated.ratings)
    for code in sorted(codes):
        coded = [rated.row for rated in rows if code in rated.ratings]
        table.name_left_out(
            coded, f"being far off the scale: the rating {code:g} is read as a missing-value code"
        )
    kept = (
        rated._replace(ratings=[value for value in rated.ratings if value not in codes]) for rated in rows
    )
    return [rated for rated in kept if rated.ratings]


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
