"""Marks where sentences and documents start, for the tokeniser."""

import re

from ndsm_loader.documents.passages import TERMINATORS

SENTENCE, DOCUMENT = "\x01", "\x02"
"""Marks, set between spaces, for the start of a sentence and of a document."""
BREAKS = (r"\n[^\S\n]*\n", r"[a-z]{5}[.!?](?=\s+[A-Z][a-z])", rf"[{TERMINATORS}](?=\s)", r"\n", r"\s")


def marked(text: str, by_line: bool) -> str:
    """Text with its documents, and perhaps its lines, marked, and with no line end left in it."""
    text = text.replace(SENTENCE, " ").replace(DOCUMENT, " ")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\n(?:[^\S\n]*\n)+", f" {DOCUMENT} ", text)
    if by_line:
        return text.replace("\n", f" {SENTENCE} ")
    return re.sub(r"-\n(?<=\w-\n)(?=\w)", "-", text).replace("\n", " ")  # A line may wrap at a hyphen.


def last_break(text: str, by_line: bool) -> int:
    """The surest end of a sentence near the end of a block."""
    for pattern in (BREAKS[0], *BREAKS[3:]) if by_line else BREAKS:
        ends = [match.end() for match in re.compile(pattern).finditer(text, max(0, len(text) - 2**15))]
        if ends:
            return ends[-1]
    return len(text)
