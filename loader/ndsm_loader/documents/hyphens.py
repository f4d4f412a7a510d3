"""Mends words that were broken at a line's end, and keeps the hyphens that belong to their words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from ndsm.core.text.dictionaries import general_frequencies, is_listed
from ndsm.core.text.tokens import respell
from ndsm_loader.documents.passages import JOINED_LINE, Passage, grouped

CONTEXT_CHARACTERS = 2**22
"""How much of the corpus around a break is searched for the word's other uses."""
MIN_FREQUENCY = 1e-6
"""A rarer spelling in wordfreq's list may be a typing error, as `wellknown` is."""
COORDINATORS = {
    "en": "and or nor",
    "de": "und oder bzw sowie",
    "nl": "en of",
    "sv": "och eller",
    "da": "og eller",
    "nb": "og eller",
    "fi": "ja tai",
    "hu": "és vagy",
}
"""What follows a suspended hyphen, as in "pre- and post-war"."""
CLOSED_COMPOUNDS = COORDINATORS.keys() - {"en"}
"""Languages that write two nouns as one word."""
_SOFT = "\u00ad"
_BREAK = re.compile(r"\n(?:(?<=\w[-‐\u00ad]\n)|(?<=\w[-‐\u00ad] \n))[ \t]*(?=(\w+(?:-\w+)*))")
_LEFT = re.compile(r"(?<!\w)(\w+(?:-\w+)*)([-‐\u00ad]) ?$")
_SEAM = re.compile("\0\\S*")


class Break(NamedTuple):
    """A word's two halves. Each includes what other hyphens join to it."""

    left: str
    hyphen: str
    right: str

    def spellings(self) -> tuple[str, str]:
        """Closed up, and with its hyphen."""
        return respell(self.left + self.right).lower(), respell(f"{self.left}-{self.right}").lower()


def mended(passages: Iterable[Passage], language: str) -> Iterator[Passage]:
    for group in grouped(passages, CONTEXT_CHARACTERS):
        by_passage = [list(_breaks(passage.text)) if "\n" in passage.text else [] for passage in group]
        breaks = {broken for spans in by_passage for _, _, broken in spans}
        joints = _joints(breaks, _uses(breaks, group), language) if breaks else {}
        for passage, spans in zip(group, by_passage, strict=True):
            yield passage._replace(text=_joined(passage.text, spans, joints)) if spans else passage


def _breaks(text: str) -> Iterator[tuple[int, int, Break]]:
    """Yield each broken word, with the span from its hyphen to the start of its second half."""
    for match in _BREAK.finditer(text):
        if left := _LEFT.search(text, max(0, match.start() - 60), match.start()):
            yield left.start(2), match.end(), Break(left[1], left[2], match[1])


def _joined(text: str, spans: Sequence[tuple[int, int, Break]], joints: dict[Break, str]) -> str:
    """Replace each span with its joint. The line end moves to after the word, so that lines keep their numbers."""
    parts, done = [], 0
    for start, end, broken in spans:
        parts += [text[done:start].replace("\0", " "), joints[broken], "\0"]
        done = end
    seamed = "".join(parts) + text[done:].replace("\0", " ")
    return _SEAM.sub(lambda rest: rest[0].replace("\0", "") + JOINED_LINE * rest[0].count("\0"), seamed)


def _uses(breaks: Iterable[Break], passages: Iterable[Passage]) -> Counter[str]:
    """Count the words that start with each spelling, so that an inflected form is evidence too."""
    spellings = {spelling for broken in breaks for spelling in broken.spellings()}
    spellings |= {spelling.capitalize() for spelling in spellings if not spelling[0].isascii()}
    wanted = [before + spelling for spelling in spellings for before in " \n("]
    texts = pl.Series([f" {passage.text}" for passage in passages])
    matches = texts.str.extract_many(wanted, ascii_case_insensitive=True, overlapping=True)
    return Counter(use[1:].lower() for use in matches.explode().drop_nulls())


def _joints(breaks: set[Break], uses: Counter[str], language: str) -> dict[Break, str]:
    """Choose what joins each word's halves: a hyphen or nothing. An undecided word follows the rest of the text.

    Typeset text breaks words anywhere, whereas text that an editor has wrapped breaks them only at their hyphens.
    """
    decided = {broken: _joint(broken, uses, language) for broken in breaks}
    counts = Counter(decided.values())
    usual = "" if 3 * counts[""] >= counts["-"] else "-"
    return {broken: usual if joint is None else joint for broken, joint in decided.items()}


def _joint(broken: Break, uses: Counter[str], language: str) -> str | None:
    """What joins a word's halves, by the rules in docs/corpora.md, or None if no rule applies."""
    left, right = respell(broken.left).rpartition("-")[2], respell(broken.right).partition("-")[0]
    closed, hyphenated = broken.spellings()
    if broken.hyphen == _SOFT:
        return ""
    if left[-1].isdigit() or right[0].isdigit():
        return "-"
    if uses[closed] != uses[hyphenated]:
        return "" if uses[closed] > uses[hyphenated] else "-"
    if not (left + right).isupper() and (right[0].isupper() or (left.isupper() and len(left) > 1)):
        return "-"  # anti-American, DNA-binding
    if _frequency(closed, language) >= MIN_FREQUENCY:
        return ""
    if is_listed(hyphenated, language):
        return "-"
    if is_listed(closed, language):
        return ""
    if broken.right in COORDINATORS.get(language, "").split():
        return "- "
    if language not in CLOSED_COMPOUNDS and all(_is_word(half, language) for half in (left, right)):
        return "-"
    return "" if _frequency((left + right).lower(), language) else None


def _is_word(half: str, language: str) -> bool:
    """Whether half of a broken word could stand alone. Dictionaries list many a short ending, such as `ed`."""
    return is_listed(half, language) and (
        len(half) > 3 or _frequency(half.lower(), language) > 100 * MIN_FREQUENCY
    )


def _frequency(word: str, language: str) -> float:
    return general_frequencies(language).get(word, 0)
