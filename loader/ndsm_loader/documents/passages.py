"""The input of every reader, a `Source`, and its output: passages of running text, each with its location."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ndsm.core.errors import InputError

T = TypeVar("T")
TERMINATORS = ".!?…。！？։؟۔।॥።"
STOP = rf"[{TERMINATORS}][\"'”“’»«)\]]*"
"""The end of a sentence, with any closing quotation marks."""
BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n)+")
GAP = "⋯"
"""Stands where something was left out of a sentence, so that the words on either side do not meet."""
JOINED_LINE = "\v"
"""Stands for a line end that was taken out of a word. It counts as a line, and reads as a space."""
SAMPLE_CHARACTERS = 100_000
"""How much of a text's start is searched for full stops, spaces between its words, and Project Gutenberg's header."""
_FINAL_STOP = re.compile(rf"{STOP}\s*$")


class UnreadableError(InputError):
    """One file cannot be read, for the reason given. The rest of the corpus still can."""


class Word(NamedTuple):
    """A token as a treebank or a tagger gives it. What was not given is empty."""

    form: str
    lemma: str
    pos: str = ""
    head: int = -1
    """The index of its head in the sentence. A root has -1, or its own index."""
    label: str = ""
    spaced: bool = True
    """Whether a space comes before it."""
    written: str | None = None
    """What the text has in place of the form: `zum` for its first word, `zu`, and nothing for `dem`."""

    @property
    def as_written(self) -> str:
        return self.form if self.written is None else self.written


class Passage(NamedTuple):
    """Whole sentences from one location in a source.

    A document gives a passage for each paragraph, heading, list item or cell. Plain text gives long passages, for
    speed. Those keep their line ends, and `paragraphs` splits them.
    """

    text: str
    source: str
    """The file's name from the corpus's folder down, never an absolute path."""
    line: int | None = None
    """Where the text starts, from 1: a line of a file, a row of a table, or a paragraph of a .docx."""
    page: int | None = None
    """The page of a PDF on which the text starts, from 1."""
    opens: bool = False
    """Whether it starts a document. So does a blank line within the text."""
    by_line: bool = False
    """Whether each of its lines is a sentence."""
    row: bool = False
    """Whether it is a table's cell or a Python string. All its lines then have the one number, `line`."""
    heading: bool = False
    words: tuple[Word, ...] = ()
    """The annotated words, if the passage is a treebank's sentence."""

    def paragraphs(self) -> Iterator["Passage"]:
        """Its parts between blank lines, each with its own line."""
        line, opens = self.line, self.opens
        blanks = [*BLANK_LINES.findall(self.text), ""]
        for text, blank in zip(BLANK_LINES.split(self.text), blanks, strict=True):
            if text.strip():
                yield self._replace(text=text, line=line, opens=opens)
            line = line and line + (text + blank).count("\n") + text.count(JOINED_LINE)
            opens = True


@dataclass
class Source:
    """A file, or what Python gives in place of one, and how to read it. A reader adds to `notes`."""

    path: Path
    name: str
    format: str
    encoding: str = "utf-8"
    column: str | None = None
    tokenised: bool = False
    notes: list[str] = field(default_factory=list)


def ends_sentence(text: str) -> bool:
    return bool(_FINAL_STOP.search(text[-20:]))


def unnumbered(heading: str) -> str:
    """A heading without its section number.

    >>> unnumbered("11.8. Partial Indexes"), unnumbered("A.1 Errors"), unnumbered("1984 elections")
    ('Partial Indexes', 'Errors', '1984 elections')
    """
    return re.sub(r"^(?:(?:\d+|[A-Z])(?:\.\d+)+\.?|\d+\.)\s+", "", heading)


def without_blanks(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Drop the passages that a filter has emptied. If one opened a document, the next one does instead."""
    opens = False
    for passage in passages:
        opens |= passage.opens
        if passage.text.strip():
            yield passage._replace(opens=opens)
            opens = False


def grouped(
    items: Iterable[T], limit: float, size: Callable[[Any], int] = lambda passage: len(passage.text)
) -> Iterator[list[T]]:
    """Yield the items in groups whose sizes add up to about a limit. A passage's size is its characters."""
    group: list[T] = []
    total = 0
    for item in items:
        group.append(item)
        total += size(item)
        if total >= limit:
            yield group
            group, total = [], 0
    if group:
        yield group


def sampled(passages: Iterable[Passage]) -> tuple[str, Iterator[Passage]]:
    """The start of the passages' text, and all the passages."""
    rest = iter(passages)
    opening = next(grouped(rest, SAMPLE_CHARACTERS), [])
    return " ".join(passage.text for passage in opening)[:SAMPLE_CHARACTERS], chain(opening, rest)
