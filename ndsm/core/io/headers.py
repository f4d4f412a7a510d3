"""Tells a table's header from a title above it and from its data."""

import re
from collections.abc import Collection

from ndsm.core.io.cells import Row, is_missing, is_missing_code, is_number, mostly_numbers

TITLE_ROWS = 20
STEMS = ("word", "term", "text", "phrase", "sentence", "sent", "concept", "item", "stimulus", "w", "s")
FAMILIAR_PAIRS = (
    *((stem + first, stem + second) for stem in STEMS for first, second in ("12", "ab")),
    *(("prime", "target"), ("cue", "target"), ("cue", "response"), ("hyponym", "hypernym")),
    *(("from", "to"), ("source", "target")),
)
LIST_NAMES = ("target", "word", "term", "phrase", "text", "targets", "words", "terms", "phrases", "label")


def plain_name(title: str) -> str:
    """`Word 1`, `word_1` and `WORD1` are one name."""
    return "".join(filter(str.isalnum, title.lower()))


def numbered_name(title: str) -> tuple[str, int]:
    """A name's stem and the number that ends it, which is -1 if there is none.

    >>> numbered_name("vf_an_01"), numbered_name("id")
    (('vfan', 1), ('id', -1))
    """
    match = re.fullmatch(r"(.*?)(\d{1,9})", name := plain_name(title)[:100])
    return (match[1], int(match[2])) if match else (name, -1)


def familiar_pairs(cells: list[str]) -> list[tuple[str, str]]:
    titles = set(map(plain_name, cells))
    return [pair for pair in FAMILIAR_PAIRS if titles.issuperset(pair)]


def is_familiar(cells: list[str], names: Collection[str]) -> bool:
    """Whether a row has the usual names of a pair's columns, or one of `names`."""
    return bool(familiar_pairs(cells)) or any(plain_name(cell) in names for cell in cells)


def named_header(sample: list[Row], names: Collection[str]) -> int | None:
    """The index of the first row that has familiar column names, with nothing but a title above it."""
    filled = [sum(map(bool, map(str.strip, row.cells))) for row in sample[:TITLE_ROWS]]
    for position, row in enumerate(sample[:TITLE_ROWS]):
        spaced = position == 0 or row.line > sample[position - 1].line + 1
        commented = all(above.cells[0].startswith("#") for above in sample[:position])
        below_title = spaced or commented or all(count < filled[position] for count in filled[:position])
        numbered = any(first.endswith("1") for first, _ in familiar_pairs(row.cells))
        if numbered or (below_title and is_familiar(row.cells, names)):
            return position
    return None


def guessed_header(sample: list[Row]) -> int | None:
    """The index of the first row of several cells, if it looks like a header.

    It does if it has a name above a column of numbers, or names such as `V1` and `V2` above words. A missing-value
    mark is not a name, and nor is a value that recurs lower in its column.
    """
    several = (
        position
        for position, row in enumerate(sample[:TITLE_ROWS])
        if sum(map(bool, map(str.strip, row.cells))) > 1
    )
    position = next(several, 0)
    titles = sample[position].cells
    numbered = set(map(numbered_name, titles))
    for index, title in enumerate(titles):
        below = [
            row.cells[index]
            for row in sample[position + 1 :]
            if index < len(row.cells) and row.cells != titles
        ]
        below = [cell for cell in below if not is_missing_code(cell)]
        row_names = index == 0 and not title.strip()  # As pandas and R write them.
        named = title.strip() in ("#", "%") or not (is_missing(title) or is_number(title))
        if (row_names or named) and title not in below and mostly_numbers(below):
            return position
        stem, number = numbered_name(title)
        if number == 1 and (stem, 2) in numbered and below and not any(map(str.isdigit, "".join(below))):
            return position
    return None
