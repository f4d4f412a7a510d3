"""Joins passages into pieces of text, marked where sentences and documents start, for the tokeniser.

A piece ends where a sentence does, so any grouping of pieces into shards gives the same sentences.
"""

from collections.abc import Iterable, Iterator

from ndsm_loader.documents.passages import BLANK_LINES, JOINED_LINE, Passage, grouped

SENTENCE, DOCUMENT = "\x01", "\x02"
"""Marks, set between spaces, for the start of a sentence and of a document."""
LINE = "\n"
"""Set between spaces where a passage starts and where a line ends. It makes no token."""
PIECE_CHARACTERS = 2**18


def marked_pieces(passages: Iterable[Passage]) -> Iterator[str]:
    return map(" ".join, grouped(map(_marked, passages), PIECE_CHARACTERS))


def _marked(passage: Passage) -> str:
    """Its text with its documents, its lines and perhaps its sentences marked."""
    text = passage.text.replace(SENTENCE, " ").replace(DOCUMENT, " ")
    line_end = f" {LINE} {SENTENCE} " if passage.by_line else f" {LINE} "
    text = (
        BLANK_LINES.sub(lambda blank: f"{blank[0]}{DOCUMENT} ", text)
        .replace("\n", line_end)
        .replace(JOINED_LINE, f" {LINE} ")
    )
    return f"{DOCUMENT if passage.opens else SENTENCE} {LINE} {text}"
