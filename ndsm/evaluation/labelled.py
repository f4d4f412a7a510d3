"""Reads sets of word pairs that people have labelled with their relation."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ndsm.evaluation.rated import untagged
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_text

SPELLINGS = {
    "hypernym": "hyper isa",
    "co-hyponym": "coord cohyponym",
    "meronym": "mero partof",
    "unrelated": "random random-n",
}
RELATIONS = {spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings.split()}
FILES = {
    "bless": ("BLESS.txt",),
    "evalution": ("EVALution.test", "RELATIONS.txt"),
    "lenci_benotto": ("LenciBenotto.test",),
    "weeds": ("Weeds.test",),
    "root9": ("Dataset_9600_HyperCoordRandom",),
}
"""The file that is meant when a set's folder is given."""


class Labelled(NamedTuple):
    """In a hypernym pair the second word is the broader."""

    first: str
    second: str
    relation: str


def _layout(cells: Sequence[str]) -> Callable[[Sequence[str]], tuple[str, str, str]] | None:
    if len(cells) == 4 and cells[2].lower() in ("true", "false"):  # Shwartz, Santus and Schlechtweg's splits.
        return lambda row: (
            row[0],
            row[1],
            "hyper" if row[2].lower() == "true" else row[3].replace("hyper", "other"),
        )
    if len(cells) == 4:  # BLESS: concept, class, relation, relatum.
        return lambda row: (row[0], row[3], row[2])
    return (lambda row: (row[0], row[2], row[1])) if len(cells) == 3 or len(cells) > 10 else None


def read_labelled(path: Path, encoding: str = "utf-8") -> list[Labelled]:
    """A set in any of the layouts that these are distributed in, told apart by their columns."""
    with open_text(path, encoding) as file:
        rows = [
            (number, [cell.strip(' "') for cell in line.strip().split("\t" if "\t" in line else None)])
            for number, line in enumerate(file, 1)
            if line.strip()
        ]
    layout = _layout(rows[0][1]) if rows else None
    strange = InputError(
        f"{path} is not laid out as BLESS, EVALution, Lenci/Benotto, Weeds or ROOT9 is: "
        "tabs part the columns, in their order, with no header."
    )
    if layout is None:
        raise strange
    pairs = []
    for number, cells in rows:
        if len(cells) != len(rows[0][1]) and min(len(cells), len(rows[0][1])) <= 10:
            raise InputError(
                f"{path}, line {number}: it has {len(cells)} fields, and the first has {len(rows[0][1])}."
            )
        first, second, relation = layout(cells)
        pairs.append(
            Labelled(untagged(first), untagged(second), RELATIONS.get(relation.lower(), relation.lower()))
        )
    if {*SPELLINGS, "synonym", "antonym"}.isdisjoint(pair.relation for pair in pairs):
        raise strange
    return pairs
