"""Reads word association norms: the responses that people gave to each cue, and their strengths."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import is_missing
from ndsm_loader.io.tables import Row, Table, plain_name, read_table
from ndsm_loader.messages import first_few

HEADER_NAMES = ("cue", "cueword", "stimulus", "prime")
CUE_NAMES = (*HEADER_NAMES, "cues", "source", "word1", "from")
RESPONSE_NAMES = ("response", "responses", "associate", "association", "target", "targetword", "word2", "to")
STRENGTH_NAMES = (
    *("strength", "r123strength", "r1strength", "fsg", "fas", "forwardstrength", "weight", "proportion"),
    *("probability", "count", "r123", "r1", "frequency", "freq", "n"),
)
_TRIAL_COLUMN = re.compile(r"(r|resp|response|asso|associate|association)[1-9]")
NOT_ANSWERS = ("no more responses", "unknown word", "#missing", "#unknown", "n/a", "#n/a")
"""What the Small World of Words and spreadsheets write in place of a response. So is NA, in capitals only."""
LISTED_LINES = 10


@dataclass(frozen=True)
class Norms:
    """For each cue, each response's forward strength: the share of the cue's responses that it makes up."""

    strengths: dict[str, dict[str, float]]
    notes: list[str]


class _Columns(NamedTuple):
    cue: int
    responses: list[int]
    strength: int | None = None
    both_ways: bool = False

    def described(self, header: list[str]) -> str:
        if self.both_ways:
            return "each pair counts once in each direction. For one direction, head the columns `cue` and `response`"
        responses = ", ".join(header[place] for place in self.responses)
        strengths = (
            "each counts once" if self.strength is None else f"the strengths in {header[self.strength]}"
        )
        return f"the cues are in {header[self.cue]}, the responses in {responses}, and {strengths}"


def read_norms(path: Path, encoding: str = "utf-8", fold: Callable[[str], str] = str.lower) -> Norms:
    """Read cue, response and strength; or a row for each trial, with one response or several; or bare pairs.

    Counts and percentages become shares of the cue's total. Numbers that are shares already stay as they are.
    Nothing tells which of a bare pair is the cue, and SNAFU's files have it second, so a pair counts both ways.
    """
    totals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    left_out = []
    with read_table(path, encoding, HEADER_NAMES, headerless=True) as table:
        columns = _columns(table)
        for row in table.rows:
            cue, *responses = (_word(row.cells[place], fold) for place in (columns.cue, *columns.responses))
            strength = 1 if columns.strength is None else _strength(table, row, columns.strength)
            if not (cue and strength and any(responses)):
                left_out.append(row.line)
                continue
            for response in filter(None, responses):
                totals[cue][response] += strength
                if columns.both_ways:
                    totals[response][cue] += strength
    if not totals:
        raise InputError(f"{path} has no cue with a response.")
    if columns.strength is None or any(max(own.values()) > 1 for own in totals.values()):
        for own in totals.values():
            total = sum(own.values())
            own.update({response: strength / total for response, strength in own.items()})
    notes = [f"{path.name}: {columns.described(table.header)}."]
    if left_out:
        lines = first_few(left_out, LISTED_LINES)
        notes.append(f"{path.name}: left out the rows with no cue, response or strength (line {lines}).")
    return Norms({cue: dict(own) for cue, own in totals.items()}, notes)


def _strength(table: Table, row: Row, place: int) -> float:
    strength = 0 if is_missing(row.cells[place]) else table.amount(row, place)
    if strength < 0:
        raise InputError(f"{table.where(row)}: a strength is 0 or more, and this is {strength:g}.")
    return strength


def _word(cell: str, fold: Callable[[str], str]) -> str:
    word = " ".join(cell.split())
    return "" if word == "NA" or word.lower() in NOT_ANSWERS else fold(word)


def _columns(table: Table) -> _Columns:
    texts, numbers = table.filled(numbers=False), table.filled(numbers=True)
    cue, response = table.find(*CUE_NAMES), table.find(*RESPONSE_NAMES)
    trials = [place for place, title in enumerate(table.header) if _TRIAL_COLUMN.fullmatch(plain_name(title))]
    if cue is not None and response is None and trials:
        return _Columns(cue, trials)
    if cue is None or response is None:
        if len(texts) != 2 or len(numbers) > 1:
            raise InputError(
                f"It is not plain which columns of {table.name} hold the norms. Head them `cue`, `response` and, if "
                "there is one, `strength`; or, with a row for each trial, `cue`, `R1`, `R2` and `R3`. "
                f"Its columns are: {first_few(table.header, 40)}."
            )
        cue, response = texts[::-1] if cue == texts[1] or response == texts[0] else texts
    strength = table.find(*STRENGTH_NAMES)
    others = [place for place in numbers if place not in (cue, response)]
    if strength is None and others and not table.has_header:
        strength = others[0]
    elif strength is None and (unknown := [table.header[at] for at in others if not _is_of_trial(table, at)]):
        raise InputError(
            f"It is not plain whether {first_few(unknown, 5)} in {table.name} is a strength. Head the column of "
            "strengths or counts `strength`. If each row is one person's response, head that column `R1`."
        )
    return _Columns(cue, [response], strength, both_ways=strength is None and not table.has_header)


def _is_of_trial(table: Table, place: int) -> bool:
    """Whether a column of numbers is one that a table with a row for each trial has, or only numbers the rows."""
    title = plain_name(table.header[place])
    return bool(
        re.fullmatch(
            r"(participant|subject|trial|ppt)\w*|\w*id|age|rt|r?pos(ition)?|education|x|column1", title
        )
    )
