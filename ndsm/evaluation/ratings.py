"""Reads a table of ratings, with a row or a column for each rater, as each pair's mean rating."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from math import isnan, nan
from statistics import fmean, median, pstdev, stdev
from typing import NamedTuple
from unicodedata import normalize

from ndsm.core.errors import InputError
from ndsm.core.io.cells import is_missing, missing_codes
from ndsm.core.io.columns import MIN_COUNTED_ROWS, TEXTS, ColumnNames, Role
from ndsm.core.io.tables import Row, Table, is_number
from ndsm.core.messages import notice
from ndsm.evaluation.files import is_blank

RATINGS = Role(
    "ratings",
    "rating score similarity relatedness relatednessscore humanmean mean gold sim".split(),
    width=None,
    numeric=True,
    option="rating",
)
MEAN_LABELS = set(
    "mean average avg mittelwert durchschnitt moyenne media média promedio gemiddelde среднее".split()
)
SUMMARIES = (sum, fmean, median, stdev, pstdev, min, max, len)
"""What a row at the head or the foot of a table may say of all the other rows."""


class Item(NamedTuple):
    """A pair of texts and its rating. A set's groups are evaluated apart."""

    group: str
    first: str
    second: str
    rating: float


class RatedRow(NamedTuple):
    row: Row
    texts: list[str]
    ratings: list[float]


def pair_key(first: str, second: str) -> tuple[str, ...]:
    """A key that is the same for a pair in either order, in any letter case and with any spacing."""
    return tuple(sorted(" ".join(normalize("NFKC", text).casefold().split()) for text in (first, second)))


def averaged(ratings: Iterable[Item]) -> list[Item]:
    """Each pair once, as it was first written, with the mean of its ratings."""
    by_pair = defaultdict(list)
    for item in ratings:
        by_pair[item.group, pair_key(item.first, item.second)].append(item)
    return [same[0]._replace(rating=fmean(item.rating for item in same)) for same in by_pair.values()]


def number_or_nan(table: Table, row: Row, index: int) -> float:
    return nan if is_missing(row.cells[index]) else table.number(row, index)


def rated_rows(table: Table, text_columns: Sequence[int], rating_columns: Sequence[int]) -> list[RatedRow]:
    """The rows that have every text and at least one rating. A notice names the others."""
    rated, incomplete = [], []
    for row in table.rows:
        texts = [row.cells[index] for index in text_columns]
        values = () if any(map(is_blank, texts)) else map(partial(number_or_nan, table, row), rating_columns)
        if ratings := [value for value in values if not isnan(value)]:
            rated.append(RatedRow(row, texts, ratings))
        else:
            incomplete.append(row)
    table.name_left_out(incomplete, "lack of a text or a rating")
    if not rated:
        raise InputError(f"{table.name} has no rated pairs.")
    return rated


def user_ratings(table: Table, columns: ColumnNames, rating: ColumnNames) -> tuple[list[Item], str]:
    """The items of a user's table, and a phrase that says which columns they came from."""
    texts, indexes = table.columns_for(TEXTS.at(columns), RATINGS.at(rating))
    rows = _without_codes(table, rated_rows(table, texts, indexes))
    summaries = _summary_rows(rows, indexes[0])
    table.name_left_out([rated.row for rated in summaries], "holding a summary of the other rows")
    rows = [rated for rated in rows if rated not in summaries]
    ratings = [Item("all", first, second, value) for _, (first, second), values in rows for value in values]
    items = averaged(ratings)
    if len(items) < len(ratings):
        notice(f"{table.name}: {len(ratings):,} ratings are averaged into {len(items):,} pairs.")
    first, second, *titles = (table.header[index] for index in texts + indexes)
    values = [item.rating for item in ratings]
    return (
        items,
        f"{first} and {second}, rated from {min(values):g} to {max(values):g} in {', '.join(titles)}",
    )


def _without_codes(table: Table, rows: list[RatedRow]) -> list[RatedRow]:
    """Take out each missing-value code, such as 99 on a scale from 1 to 7, with a notice."""
    for code in sorted(missing_codes(value for rated in rows for value in rated.ratings)):
        coded = [rated.row for rated in rows if code in rated.ratings]
        table.name_left_out(
            coded, f"being far off the scale: the rating {code:g} is read as a missing-value code"
        )
        for rated in rows:
            rated.ratings[:] = [value for value in rated.ratings if value != code]
    return [rated for rated in rows if rated.ratings]


def _summary_rows(rows: Sequence[RatedRow], column: int) -> Sequence[RatedRow]:
    """The block at the foot or the head of a table in which each row is a statistic of all the other rows.

    That holds in any language. One of the block must be a sum or a mean that cannot match by chance.
    """

    def shows(rated: RatedRow, figure: float) -> bool:
        """Whether a row's rating is this figure, to the decimals that it is written with."""
        cell = rated.row.cells[column].strip()
        return is_number(cell) and abs(rated.ratings[0] - figure) < 0.51 * _last_digit(cell)

    def is_sum_or_mean(rated: RatedRow, values: list[float]) -> bool:
        """A sum lies well off the scale. A mean is labelled as one, or has more decimals than chance would match."""
        if rated.ratings[0] > 2 * max(values) > 0:
            return shows(rated, sum(values))
        labelled = MEAN_LABELS.intersection(re.findall(r"\w+", " ".join(rated.texts).lower()))
        exact = 500 * _last_digit(str(rated.ratings[0])) < max(values) - min(values)
        return bool(labelled or exact) and shows(rated, fmean(values))

    for count in range(min(len(SUMMARIES), len(rows) - MIN_COUNTED_ROWS), 0, -1):
        for block, others in ((rows[-count:], rows[:-count]), (rows[:count], rows[count:])):
            values = [rated.ratings[0] for rated in others]
            if any(is_sum_or_mean(rated, values) for rated in block) and all(
                any(shows(rated, summary(values)) for summary in SUMMARIES) for rated in block
            ):
                return block
    return []


def _last_digit(number: str) -> float:
    """The value of one unit in a number's last decimal place: 0.01 for 6.53."""
    exponent = int(Decimal(number.replace(",", ".").lstrip("−")).as_tuple().exponent)
    return 10.0 ** min(0, max(exponent, -9))
