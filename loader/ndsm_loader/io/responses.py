"""Reads word association norms: the responses that people gave to each cue, and their strengths."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ndsm_loader.errors import InputError
from ndsm_loader.io.cells import is_missing
from ndsm_loader.io.tables import Table, plain_name, read_table
from ndsm_loader.messages import first_few

CUE_NAMES = ("cue", "cues", "cueword", "stimulus", "prime", "source", "word1", "from")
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


def read_norms(path: Path, encoding: str = "utf-8", fold: Callable[[str], str] = str.lower) -> Norms:
    """Read cue, response and strength; or a row for each trial, with one response or several; or bare pairs.

    Counts and percentages become shares of the cue's total. Numbers that are shares already stay as they are.
    """
    totals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    left_out = []
    with read_table(path, encoding, ("cue", "cueword", "stimulus", "prime"), headerless=True) as table:
        cue_place, response_places, strength_place = _columns(table)
        for row in table.rows:
            cue, *responses = (_word(row.cells[place], fold) for place in (cue_place, *response_places))
            strength = 1.0
            if strength_place is not None:
                strength = 0 if is_missing(row.cells[strength_place]) else table.number(row, strength_place)
            if not 0 <= strength < math.inf:
                raise InputError(f"{table.where(row)}: a strength is 0 or more, and this is {strength:g}.")
            if cue and strength and any(responses):
                for response in filter(None, responses):
                    totals[cue][response] += strength
            else:
                left_out.append(row.line)
    if not totals:
        raise InputError(f"{path} has no cue with a response.")
    counted = strength_place is None or any(max(own.values()) > 1 for own in totals.values())
    for own in totals.values() if counted else ():
        total = sum(own.values())
        own.update({response: strength / total for response, strength in own.items()})
    names = [table.header[place] for place in (cue_place, *response_places)]
    strengths = (
        "each row counts once"
        if strength_place is None
        else f"the strengths in {table.header[strength_place]}"
    )
    notes = [
        f"{path.name}: the cues are in {names[0]}, the responses in {', '.join(names[1:])}, and {strengths}."
    ]
    if left_out:
        lines = first_few(left_out, LISTED_LINES)
        notes.append(f"{path.name}: left out the rows with no cue, response or strength (line {lines}).")
    return Norms({cue: dict(own) for cue, own in totals.items()}, notes)


def _word(cell: str, fold: Callable[[str], str]) -> str:
    word = " ".join(cell.split())
    return "" if word == "NA" or word.lower() in NOT_ANSWERS else fold(word)


def _columns(table: Table) -> tuple[int, list[int], int | None]:
    """The places of the cue, of the responses, and of any strength."""
    texts, numbers = table.filled(numbers=False), table.filled(numbers=True)
    cue, response = table.find(*CUE_NAMES), table.find(*RESPONSE_NAMES)
    trials = [place for place, title in enumerate(table.header) if _TRIAL_COLUMN.fullmatch(plain_name(title))]
    if cue is not None and response is None and trials:
        return cue, trials, None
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
    return cue, [response], strength


def _is_of_trial(table: Table, place: int) -> bool:
    """Whether a column of numbers is one that a table with a row for each trial has, or only numbers the rows."""
    title = plain_name(table.header[place])
    return bool(
        re.fullmatch(
            r"(participant|subject|trial|ppt)\w*|\w*id|age|rt|r?pos(ition)?|education|x|column1", title
        )
    )
