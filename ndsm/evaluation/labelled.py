"""Reads sets of word pairs that people have labelled with their relation."""

from pathlib import Path
from typing import NamedTuple

from ndsm.core.errors import InputError
from ndsm.core.io.tables import Row, Table, plain_name, read_table
from ndsm.evaluation.files import is_blank, untagged

SPELLINGS = {
    "hypernym": "hyper isa hyp",
    "co-hyponym": "coord cohyponym",
    "meronym": "mero hasa",
    "holonym": "partof",
    "synonym": "syn",
    "antonym": "ant",
    "unrelated": "random randomn",
}
RELATIONS = {
    spelling: name for name, spellings in SPELLINGS.items() for spelling in (name, *spellings.split())
}


class Labelled(NamedTuple):
    """In a hypernym pair the second word is the broader, and in a meronym pair it is the part."""

    first: str
    second: str
    relation: str


class Layout(NamedTuple):
    """The indexes of a file's columns. `is_hypernym` is that of a column of True and False."""

    first: int
    second: int
    relation: int
    is_hypernym: int | None = None


COGALEX = Layout(0, 1, relation=2)
LAYOUTS = {
    3: (Layout(0, 2, relation=1), COGALEX),  # The first is ROOT9's.
    4: (Layout(0, 3, relation=2), Layout(0, 1, 3, is_hypernym=2)),  # BLESS; Shwartz et al.'s splits.
    17: (Layout(0, 2, relation=1),),  # EVALution.
}
"""The layouts that a file may have, by its number of columns."""


def _layout(table: Table) -> Layout:
    """The layout whose column of relations holds the most that are known."""

    def known(layout: Layout) -> int:
        return sum(plain_name(row.cells[layout.relation]) in RELATIONS for row in table.sample)

    labels = {plain_name(cell) for row in table.sample for cell in row.cells[2:3]}
    if labels <= {"syn", "ant", "hyp", "random", ""} and labels - {"random", ""}:
        return COGALEX  # With a column of remarks, it would pass for BLESS.
    layouts = [layout for layout in LAYOUTS.get(len(table.header), ()) if known(layout)]
    if not layouts:
        raise InputError(
            f"{table.name} is not laid out as BLESS, EVALution, Lenci/Benotto, Weeds, ROOT9 or CogALex is, "
            "with their columns in their order."
        )
    return max(layouts, key=known)


def _relation(table: Table, row: Row, layout: Layout) -> str:
    label = row.cells[layout.relation].strip().lower()
    relation = RELATIONS.get(plain_name(label), label)
    if layout.is_hypernym is None:
        return relation
    flag = row.cells[layout.is_hypernym].strip()
    if flag.lower() not in ("true", "false"):
        raise InputError(f"{table.where(row)}: expected True or False, and found {flag!r}.")
    return "hypernym" if flag.lower() == "true" else relation.replace("hypernym", "other")


def read_labelled(path: Path, encoding: str = "utf-8") -> list[Labelled]:
    """A set in any of the layouts that these are distributed in, told apart by their columns."""
    pairs, incomplete = [], []
    with read_table(path, encoding, headerless=True) as table:
        layout = _layout(table)
        table.name_unused(index for index in range(len(table.header)) if index not in layout)
        header = [Row(1, table.header)] if plain_name(table.header[layout.relation]) in RELATIONS else []
        for row in (*header, *table.rows):  # A first pair such as "cue" and "target" looks like a header.
            first, second, label = (row.cells[index] for index in layout[:3])
            if any(map(is_blank, (first, second, label))):
                incomplete.append(row)
            elif plain_name(label) not in ("relation", "label", "type"):
                pairs.append(Labelled(untagged(first), untagged(second), _relation(table, row, layout)))
        table.name_left_out(incomplete, "lack of a word or a relation")
    return pairs
