"""What the readers of all sets share: finding a set's file, and naming the rows that are left out."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from ndsm.io.extended import refusals
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice
from ndsm_loader.text.lexicon import Lexicon


class Pair(Protocol):
    @property
    def first(self) -> str: ...

    @property
    def second(self) -> str: ...


P = TypeVar("P", bound=Pair)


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


def untagged(word: str) -> str:
    """`sun-n` without its part of speech, and `ice_cream` with a space."""
    return re.sub(r"-[nvja]$", "", word.strip()).replace("_", " ")


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds only a mark that stands for nothing."""
    return not cell.strip().strip("-–—.?/")


def within_limit(lexicon: Lexicon, pairs: Sequence[P]) -> list[P]:
    """The pairs whose texts are short enough to read. A notice names each of the others."""
    refused = refusals(lexicon, (pair.first for pair in pairs)) | refusals(
        lexicon, (pair.second for pair in pairs)
    )
    for place, why in refused.items():
        notice(f"The pair {pairs[place].first[:30]!r}, {pairs[place].second[:30]!r} is left out. {why}")
    return [pair for place, pair in enumerate(pairs) if place not in refused]
