"""Tells a table's header from a title above it and from its data."""

from ndsm_loader.io.cells import Row, mostly_numbers

TITLE_ROWS = 20
STEMS = ("word", "term", "text", "phrase", "sentence", "sent", "concept", "item", "stimulus", "w", "s")
FAMILIAR_PAIRS = (
    *((stem + first, stem + second) for stem in STEMS for first, second in ("12", "ab")),
    *(("prime", "target"), ("cue", "target"), ("cue", "response"), ("hyponym", "hypernym")),
)
LIST_NAMES = ("target", "word", "term", "phrase", "text", "targets", "words", "terms", "phrases", "label")


def plain_name(title: str) -> str:
    """`Word 1`, `word_1` and `WORD1` are one name."""
    return "".join(filter(str.isalnum, title.lower()))


def familiar_pairs(cells: list[str]) -> list[tuple[str, str]]:
    titles = set(map(plain_name, cells))
    return [pair for pair in FAMILIAR_PAIRS if titles.issuperset(pair)]


def header_place(sample: list[Row], names: set[str]) -> int | None:
    """The header holds familiar names, or text above a column of numbers. Only a title may precede it."""
    filled = [sum(map(bool, map(str.strip, row.cells))) for row in sample]
    for at, row in enumerate(sample[:TITLE_ROWS]):
        spaced = at == 0 or row.line > sample[at - 1].line + 1
        below_title = spaced or all(count < filled[at] for count in filled[:at])
        numbered = any(pair[0][-1] == "1" for pair in familiar_pairs(row.cells))
        if numbered or (
            below_title and (familiar_pairs(row.cells) or names & set(map(plain_name, row.cells)))
        ):
            return at
    at = next((at for at, count in enumerate(filled[:TITLE_ROWS]) if count > 1), 0)
    for place, title in enumerate(sample[at].cells):
        below = [row.cells[place] for row in sample[at + 1 :] if place < len(row.cells)]
        if (
            (title.strip() or place == 0)
            and not mostly_numbers([title])
            and title.strip() != "NA"
            and mostly_numbers(below)
        ):
            return at
    return None
