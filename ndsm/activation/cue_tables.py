"""Spreads activation from each row of a table of cues."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from ndsm.activation.spreading import Spreader
from ndsm.core.io.columns import Role
from ndsm.core.io.headers import LIST_NAMES
from ndsm.core.io.inputs import TableLike, open_table
from ndsm.core.io.tables import Table, read_table
from ndsm.core.messages import first_few, notice
from ndsm.io.extended import refusals
from ndsm.io.sheets import added_names
from ndsm.results.hidden import hidden_note
from ndsm.results.reading import one_note

ADDED = ("rank", "answer", "weight", "paths", "unknown", "note")
CUE_NAMES = ("cue", "cues", "cue1", "prime", "primes")
CUES = Role(
    "cues", (r"cues?\d*", r"primes?\d*", r"word\d+", *LIST_NAMES), width=None, option="columns", example="cue"
)


def open_cues(source: TableLike | Table, encoding: str) -> AbstractContextManager[Table]:
    if isinstance(source, str | os.PathLike):
        return read_table(Path(source), encoding, (*CUE_NAMES, *LIST_NAMES), spaced=False)
    return open_table(source, ("cue",))


def spread_rows(
    spreader: Spreader, table: Table, columns: str | Sequence[str] | None, top: int, show_offensive: bool
) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
    """The header, and each row repeated for each of its answers. A row with no answer comes once, with a note."""
    [cue_columns] = table.columns_for(CUES.at(columns), passed_through=True)

    def added(texts: list[str]) -> list[tuple[Any, ...]]:
        if refused := refusals(spreader.graph.lexicon, [" ".join(texts)]):
            return [(None, None, None, "", "", refused[0])]
        result = spreader.answers(texts, top, show_offensive, paths=1)
        hidden = f"hidden: {hidden_note(result.hidden)}" if result.hidden else ""
        caveats = ", ".join(result.unknown), one_note(result.note, hidden)
        answers = [(rank, *answer, *caveats) for rank, answer in enumerate(result.rows(), 1)]
        return answers or [(None, None, None, "", *caveats)]

    def rows() -> Iterator[tuple[Any, ...]]:
        for _, cells in table.rows:
            yield from (
                (*cells, *new)
                for new in added([cells[index] for index in cue_columns if cells[index].strip()])
            )
        if table.empty_lines:
            notice(f"{table.name}: empty rows are left out (line {first_few(table.empty_lines)}).")

    return [*table.header, *added_names(table.header, ADDED)], rows()
