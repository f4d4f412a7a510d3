"""Reads word association norms: the responses that people gave to each cue, and their strengths."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ndsm.core.errors import InputError
from ndsm.core.io.cells import MISSING, is_missing
from ndsm.core.io.columns import Role
from ndsm.core.io.headers import numbered_name
from ndsm.core.io.tables import Row, Table, read_table
from ndsm.core.messages import first_few

HEADER_NAMES = ("cue", "cueword", "stimulus", "prime")
CUES = Role("cues", (*HEADER_NAMES, "cues", "source", "word1"))
RESPONSES = Role(
    "responses",
    (
        *("response", "responses", "associate", "association", "target", "targetword", "word2"),
        "(r|resp|response|asso|associate|association)[1-9]",
    ),
    width=None,
)
EDGES = Role("cues and responses", ["from to"], width=2, example="cue response")
"""The ends of an undirected edge, as igraph heads them."""
STRENGTHS = Role(
    "strengths",
    (
        *("strength", "r123strength", "r1strength", "fsg", "fas", "forwardstrength", "weight", "proportion"),
        *("probability", "count", "r123", "r1", "frequency", "freq", "n"),
    ),
    numeric=True,
    required=False,
)
TRIAL_DETAILS = Role(
    "details of a trial",
    [r"(participant|subject|trial|ppt)\w*|\w*id|age|rt|r?pos(ition)?|education|x|column1"],
    width=None,
)
NO_RESPONSES = ("no more responses", "unknown word")
"""The Small World of Words records these buttons as it does a response."""


@dataclass(frozen=True)
class Norms:
    """For each cue, each response's forward strength: the share of the cue's responses that it makes up."""

    strengths: dict[str, dict[str, float]]
    notes: list[str]


@dataclass(frozen=True)
class _Layout:
    """The indexes of a file's columns. Where nothing tells which word is the cue, a pair counts `both_ways`."""

    cue: int
    responses: list[int]
    strength: int | None
    both_ways: bool

    def described(self, header: list[str]) -> str:
        if self.both_ways:
            return (
                "each pair counts once in each direction, however often it is listed. "
                "For one direction, or for a row for each trial, head the columns `cue` and `response`"
            )
        responses = ", ".join(header[index] for index in self.responses)
        strengths = (
            "each counts once" if self.strength is None else f"the strengths in {header[self.strength]}"
        )
        return f"the cues are in {header[self.cue]}, the responses in {responses}, and {strengths}"


def read_norms(
    paths: Path | Sequence[Path], encoding: str = "utf-8", fold: Callable[[str], str] = str.lower
) -> Norms:
    """Read cue, response and strength; or a row for each trial, with one response or several; or bare pairs.

    Several files are read as one. Counts and percentages become shares of the cue's total, and numbers that are
    shares already stay as they are. A bare pair counts both ways, since SNAFU has the cue second, and so does an edge.
    """
    totals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    notes: list[str] = []
    units: dict[str, Path] = {}
    for path in [paths] if isinstance(paths, Path) else paths:
        with read_table(path, encoding, HEADER_NAMES, headerless=True) as table:
            layout, greatest = _layout(table), 0.0
            notes.append(f"{path.name}: {layout.described(table.header)}.")
            for cue, response, strength in _pairs(table, layout, fold, notes):
                greatest = max(greatest, strength)
                if not layout.both_ways:
                    totals[cue][response] += strength
                elif totals[cue].get(response, strength) == strength:
                    totals[cue][response] = totals[response][cue] = strength
                else:
                    raise InputError(
                        f"{path} gives two weights to the edge between {cue} and {response}. "
                        "If its edges have a direction, head the columns `cue` and `response`."
                    )
        if not greatest:
            raise InputError(f"{path} has no cue with a response.")
        counted = layout.strength is None or greatest > 1
        units["undirected pairs" if layout.both_ways else "counts" if counted else "shares"] = path
    if len(units) > 1:
        kinds = " and ".join(f"{path} has {unit}" for unit, path in units.items())
        raise InputError(f"{kinds}, which cannot be added up. Give files of one kind.")
    if "shares" not in units or any(max(strengths.values()) > 1 for strengths in totals.values()):
        for strengths in totals.values():
            total = sum(strengths.values())
            strengths.update({response: strength / total for response, strength in strengths.items()})
    return Norms({cue: dict(strengths) for cue, strengths in totals.items()}, notes)


def _pairs(
    table: Table, layout: _Layout, fold: Callable[[str], str], notes: list[str]
) -> Iterator[tuple[str, str, float]]:
    """Each cue, response and strength. A note on the rows that have none is added to `notes`."""
    left_out = []
    for row in table.rows:
        cue, *responses = (_word(row.cells[index], fold) for index in (layout.cue, *layout.responses))
        strength = 1 if layout.strength is None else _strength(table, row, layout.strength)
        if cue and strength and any(responses):
            yield from ((cue, response, strength) for response in responses if response)
        else:
            left_out.append(row.line)
    if left_out:
        lines = first_few(left_out)
        notes.append(
            f"{Path(table.name).name}: left out the rows with no cue, response or strength (line {lines})."
        )


def _strength(table: Table, row: Row, index: int) -> float:
    strength = 0 if is_missing(row.cells[index]) else table.amount(row, index)
    if strength < 0:
        raise InputError(f"{table.where(row)}: a strength is 0 or more, and this is {strength:g}.")
    return strength


def _word(cell: str, fold: Callable[[str], str]) -> str:
    word = " ".join(cell.split())
    return "" if word in MISSING or word.lower() in NO_RESPONSES else fold(word)


def _layout(table: Table) -> _Layout:
    numbers, named = table.filled(numbers=True), table.headed(RESPONSES)
    by_trial = bool(named) and numbered_name(table.header[named[0]])[1] == 1
    strength_role = STRENGTHS._replace(required=bool(numbers) and not table.has_header)
    if by_trial:
        [cue], responses = table.columns_for(CUES, RESPONSES)
        return _Layout(cue, responses, None, both_ways=False)
    edges = table.headed(EDGES)
    if directed := not edges and bool(named or table.headed(CUES)):
        [cue], responses, strengths = table.columns_for(CUES, RESPONSES, strength_role)
    else:
        (cue, *responses), strengths = table.columns_for(EDGES, strength_role)
    if not (directed or edges) and {cue, *responses} & set(numbers):
        raise InputError(f"{table.name} lacks a second column of words. Head the two `cue` and `response`.")
    unknown = sorted(set(numbers) - {cue, *responses, *table.headed(TRIAL_DETAILS)})
    if unknown and not strengths:
        titles = first_few([table.header[index] for index in unknown])
        raise InputError(
            f"Cannot tell whether {titles} in {table.name} is a strength. "
            "Head the column of strengths or counts `strength`. If each row is one person's response, head that `R1`."
        )
    both_ways = bool(edges) or not (directed or strengths)
    return _Layout(cue, responses, strengths[0] if strengths else None, both_ways)
