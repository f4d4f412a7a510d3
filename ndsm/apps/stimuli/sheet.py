"""A sheet of targets, new or from an earlier run, and what in it is the user's to keep."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ndsm.core.errors import InputError, check_range
from ndsm.core.io.columns import WORDS
from ndsm.core.io.tables import Table, is_number
from ndsm.core.messages import notice
from ndsm.results.reading import one_note

MAX_TARGETS = 2_000
WRITTEN = tuple(
    "prime control locked prime_score control_score mediator other_primes other_controls note target_sense".split()
)
YES, NO = "x yes y 1 true locked".split(), ("", "no", "n", "0", "false")
NOTE_STARTS = (
    "not one word that",
    "it repeats an earlier",
    "check the prime's sense:",
    "check the prime:",
    "check the control:",
    "no prime:",
    "no control:",
)
"""These openings tell the notes of an earlier run from the user's remarks."""
SCORE_TOLERANCE = 1e-4
Scorer = Callable[[list[tuple[str, str]]], list[float]]


@dataclass
class Target:
    """A row of the sheet. `user_cells` are in the user's own columns, and `remark` is the user's part of the note."""

    user_cells: list[str]
    target: str
    prime: str = ""
    control: str = ""
    locked: str = ""
    prime_score: float = np.nan
    control_score: float = np.nan
    mediator: str = ""
    other_primes: str = ""
    other_controls: str = ""
    note: str = ""
    target_sense: str = ""
    remark: str = ""

    def cells(self) -> tuple[str | float, ...]:
        written = vars(self) | {"note": one_note(self.remark, self.note)}
        return (*self.user_cells, *(written[name] for name in WRITTEN))


def read_targets(table: Table, score: Scorer) -> tuple[list[str], list[Target]]:
    """The user's own columns, and the rows. A row keeps its prime and control if it is locked or was edited."""
    [[target_column]], written = table.columns_for(WORDS, passed_through=True), _written_columns(table)
    user_columns = [index for index in range(len(table.header)) if index not in written.values()]
    rows = []
    for row in table.rows:
        cells: dict = {name: row.cells[index].strip() for name, index in written.items()}
        if cells.get("locked", "").lower() not in (*YES, *NO):
            raise InputError(
                f"{table.where(row)}: `locked` is {cells['locked']!r}. Write x, or leave it empty."
            )
        for name in cells.keys() & {"prime_score", "control_score"}:
            cells[name] = table.number(row, written[name]) if is_number(cells[name]) else np.nan
        remark = "; ".join(
            part for part in cells.pop("note", "").split("; ") if not part.startswith(NOTE_STARTS)
        )
        user_cells = [row.cells[index] for index in user_columns]
        rows.append(Target(user_cells, row.cells[target_column].strip(), remark=remark, **cells))
    check_range("The number of targets", len(rows), 1, MAX_TARGETS)
    if {"prime_score", "control_score"} <= written.keys():
        _lock_edited(rows, score)
    return [table.header[index] for index in user_columns], [
        row
        if row.locked.lower() in YES
        else Target(row.user_cells, row.target, locked=row.locked, remark=row.remark)
        for row in rows
    ]


def _written_columns(table: Table) -> dict[str, int]:
    """Where an earlier run's columns are. Beside a user's column of the same name, they start with `ndsm_`."""
    if table.find("locked") is not None:
        indexes = {
            name: table.find(f"ndsm{name}".replace("_", ""), name.replace("_", "")) for name in WRITTEN
        }
        return {name: index for name, index in indexes.items() if index is not None}
    if table.find("prime", "control") is not None:
        raise InputError(
            f"{table.name} has primes or controls, but no `locked` column. Add one, with x in each row to keep."
        )
    return {}


def word_pairs(rows: Sequence[Target]) -> list[tuple[str, str]]:
    """Each target with its prime, and then with its control."""
    return [(row.target, word) for row in rows for word in (row.prime, row.control)]


def _lock_edited(rows: Sequence[Target], score: Scorer) -> None:
    """Lock each row where the user typed a word, which shows in that the score beside it is not the word's.

    If most scores are off, they are another model's, and only a word with no score is known to be typed.
    """
    stored = np.array([(row.prime_score, row.control_score) for row in rows])
    filled = np.array([(row.prime, row.control) for row in rows]) != ""
    edited = filled & ~(abs(stored - np.reshape(score(word_pairs(rows)), (-1, 2))) < SCORE_TOLERANCE)
    if 2 * edited.sum() > filled.sum():
        edited = filled & np.isnan(stored)
    typed = [row for row in compress(rows, edited.any(axis=1)) if row.locked.lower() not in YES]
    for row in typed:
        row.locked = "x"
    if typed:
        notice(
            f"These rows were edited, so they are kept and locked: {', '.join(row.target for row in typed)}. "
            "To draw one again, empty its prime and control."
        )
