"""Marks where a passage's documents, sentences and lines start, for the tokeniser.

A passage ends where a sentence does, so any grouping of passages into shards gives the same sentences.
"""

from ndsm_loader.documents.passages import BLANK_LINES, JOINED_LINE, Passage

SENTENCE, DOCUMENT = "\x01", "\x02"
"""Marks, set between spaces, for the start of a sentence and of a document."""
LINE = "\n"
"""Set between spaces where a passage starts and where a line ends. It makes no token."""


def marked(passage: Passage) -> str:
    """A passage's text, with the marks in it."""
    text = passage.text.replace(SENTENCE, " ").replace(DOCUMENT, " ")
    line_end = f" {LINE} {SENTENCE} " if passage.by_line else f" {LINE} "
    text = (
        BLANK_LINES.sub(lambda blank: f"{blank[0]}{DOCUMENT} ", text)
        .replace("\n", line_end)
        .replace(JOINED_LINE, f" {LINE} ")
    )
    return f"{DOCUMENT if passage.opens else SENTENCE} {LINE} {text}"
