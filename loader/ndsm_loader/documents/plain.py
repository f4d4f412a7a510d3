"""Reads plain text in long passages, each of which ends where a sentence does."""

import re
from collections.abc import Iterator
from itertools import chain

from ndsm.core.io.files import open_text
from ndsm_loader.documents.passages import BLANK_LINES, SAMPLE_CHARACTERS, STOP, TERMINATORS, Passage, Source

BLOCK_CHARACTERS = 2**20
MAX_WORDS_PER_STOP = 80
"""A text with fewer full stops than this is read as one sentence per line."""
_STOPS = re.compile(rf"{STOP}(?:\s|$)")
_LINE_BREAKS = (BLANK_LINES, re.compile(r"\n"), re.compile(r"\s"))
_PROSE_BREAKS = (
    BLANK_LINES,
    re.compile(r"[a-z]{5}[.!?](?=\s+[A-Z][a-z])"),
    re.compile(rf"[{TERMINATORS}](?=\s)|[。！？]"),
    *_LINE_BREAKS[1:],
)


def read_text(source: Source) -> Iterator[Passage]:
    with open_text(source.path, source.encoding) as file:
        blocks = iter(lambda: file.read(BLOCK_CHARACTERS), "")
        rest = next(blocks, "")
        by_line = source.tokenised or lacks_stops(rest)
        if by_line and not source.tokenised and rest.strip().count("\n") > 1:
            source.notes.append(
                f"{source.name} has few full stops, so each of its lines is read as a sentence."
            )
        line, opens = 1, True
        for block in chain(blocks, [""]):
            end, blank = last_break(rest, by_line) if block else (len(rest), False)
            yield Passage(rest[:end], source.name, line, opens=opens, by_line=by_line)
            line += rest.count("\n", 0, end)
            opens = blank
            rest = rest[end:] + block


def lacks_stops(text: str) -> bool:
    """Whether a text has too few full stops for them to mark its sentences."""
    sample = text[:SAMPLE_CHARACTERS]

    return MAX_WORDS_PER_STOP * len(_STOPS.findall(sample)) < len(sample.split())


def last_break(text: str, by_line: bool) -> tuple[int, bool]:
    """The surest end of a sentence near the end of a block, and whether it is a blank line."""
    for pattern in _LINE_BREAKS if by_line else _PROSE_BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, max(0, len(text) - 2**15))]:
            return ends[-1], pattern is BLANK_LINES
    return len(text), False
