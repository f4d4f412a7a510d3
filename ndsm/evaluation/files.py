"""What the readers of all sets share: finding a set's file, and naming the rows that are left out."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ndsm.core.errors import InputError
from ndsm.core.io.columns import Role
from ndsm.core.io.tables import read_table
from ndsm.core.messages import notice, option
from ndsm.core.text.lexicon import Lexicon
from ndsm.io.extended import refusals

if TYPE_CHECKING:
    from ndsm.evaluation.labelled import Labelled
    from ndsm.evaluation.ratings import Item


Pair = TypeVar("Pair", "Item", "Labelled")
SPLITS = ("*test*", "*dev*", "*.csv", "*.tsv")
"""The patterns for a set whose files are named after their splits."""


def find_file(path: Path, patterns: Sequence[str]) -> Path:
    """A file as given or, in a folder, the first that a pattern matches. A set lists its test split first."""
    if not path.is_dir():
        return path
    for pattern in patterns:
        for file in sorted(path.rglob(pattern)):
            if file.is_file() and not file.name.startswith("."):
                return file
    wanted = f" with no file named {' or '.join(patterns)}" if patterns else ""
    raise InputError(f"{path} is a folder{wanted}. Give the set's file.")


def named_cells(path: Path, encoding: str, *names: str) -> list[list[str]]:
    """Each row's cells under these headings. A notice names the rows that lack one."""
    with read_table(path, encoding, names) as table:
        (columns,) = table.columns_for(Role("columns", width=None, given=names))
        rows = [(row, [row.cells[column].strip() for column in columns]) for row in table.rows]
        table.name_left_out([row for row, cells in rows if not all(cells)], "an empty cell")
    if not (complete := [cells for _, cells in rows if all(cells)]):
        raise InputError(f"{path} has no row with all of {', '.join(names)}.")
    return complete


def refuse_options(name: str, **given: object) -> None:
    """Refuse any of these options that is set, since it would have no effect on the set."""
    if unused := [option(key) for key, value in given.items() if value is not None]:
        raise InputError(f"{', '.join(unused)} cannot be used with the set {name}.")


def untagged(word: str) -> str:
    """`sun-n` without its part of speech, and `ice_cream` with a space."""
    return re.sub(r"-[nvja]$", "", word.strip()).replace("_", " ")


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds only a mark that stands for nothing."""
    return not cell.strip().strip("-–—.?/")


def within_limit(lexicon: Lexicon, pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs whose texts are short enough to read. A notice names each of the others."""
    refused = refusals(lexicon, (pair.first for pair in pairs)) | refusals(
        lexicon, (pair.second for pair in pairs)
    )
    for index, why in refused.items():
        notice(f"The pair {pairs[index].first[:30]!r}, {pairs[index].second[:30]!r} is left out. {why}")
    return [pair for index, pair in enumerate(pairs) if index not in refused]
