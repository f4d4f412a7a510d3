"""Reads a scheme of subcategories and a table of spellings, both laid out as SNAFU's files are."""

import os
from collections import defaultdict
from pathlib import Path

from ndsm.apps.fluency.lists import RESPONSE_NAMES, squeezed
from ndsm.core.errors import InputError
from ndsm.core.io.columns import Role
from ndsm.core.io.inputs import TableLike, open_table
from ndsm.core.io.tables import read_table
from ndsm.core.messages import notice

SUBCATEGORIES = Role("subcategories", ("subcategory", "category", "cluster")), Role("items", RESPONSE_NAMES)
SPELLINGS = (
    Role("correct spellings", ["correct"]),
    Role("misspellings", ("incorrect", "misspelling", "typed")),
)
Scheme = dict[str, set[str]]
"""Each item, squeezed, with its subcategories."""


def read_subcategories(source: TableLike, encoding: str = "utf-8") -> Scheme:
    """Read rows of a subcategory and an item."""
    scheme = defaultdict(set)
    for subcategory, item in _pairs(source, SUBCATEGORIES, encoding):
        scheme[squeezed(item)].add(squeezed(subcategory))
    return dict(scheme)


def read_spellings(source: TableLike, encoding: str = "utf-8") -> dict[str, str]:
    """Read rows of a correct spelling and a misspelling. Returns each misspelling, squeezed, with its correction."""
    pairs = _pairs(source, SPELLINGS, encoding)
    spellings = {squeezed(typed): correct for correct, typed in pairs}
    if overruled := [
        f"{typed} → {correct}" for correct, typed in pairs if spellings[squeezed(typed)] != correct
    ]:
        notice(
            f"These spellings are not used, as a later row corrects the same word: {', '.join(overruled)}."
        )
    return spellings


def _pairs(source: TableLike, roles: tuple[Role, Role], encoding: str) -> list[tuple[str, str]]:
    """Each row's cells in two roles, which stand in this order unless a header says otherwise."""
    names = [role.headings[0] for role in roles]
    opened = (
        read_table(Path(source), encoding, names, spaced=False, headerless=True, ragged=True)
        if isinstance(source, str | os.PathLike)
        else open_table(source, names)
    )
    with opened as table:
        rows = list(table.rows)
    table.name_left_out([row for row in rows if row.cells[0].startswith("#")], "being a comment")
    table.sample = rows = [row for row in rows if not row.cells[0].startswith("#")]
    if not rows or len(table.header) < 2:
        raise InputError(f"{table.name} must have two columns: {roles[0].noun}, and then {roles[1].noun}.")
    if not any(map(table.headed, roles)):
        roles = roles[0].at(table.header[0]), roles[1].at(table.header[1])
    [first], [second] = table.columns_for(*roles)
    for row in rows:
        if not (squeezed(row.cells[first]) and squeezed(row.cells[second])):
            raise InputError(f"{table.where(row)}: the {names[0]} or the {names[1]} cell is empty.")
    return [(row.cells[first].strip(), row.cells[second].strip()) for row in rows]
