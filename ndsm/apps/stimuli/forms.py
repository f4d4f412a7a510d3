"""Whether two words could prime each other by their spelling or their sound alone."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from ndsm.core.io.plain_text import filled_lines
from ndsm.core.text.tokens import unaccented
from ndsm.reading.properties import look_alike

RHYMES = Path(__file__).with_name("rhymes.txt")


def word_lines(path: Path) -> list[list[str]]:
    """The words on each line of a shipped list."""
    return [line.split() for _, line in filled_lines(path) if not line.startswith("#")]


@cache
def _rhyme_sets() -> dict[str, set[int]]:
    sets = defaultdict(set)
    for number, words in enumerate(word_lines(RHYMES)):
        for word in words:
            sets[word].add(number)
    return dict(sets)


def alike_in_form(first: str, second: str, language: str) -> bool:
    """Whether two words look alike, start alike or, in English, rhyme. Such a word is not a prime.

    >>> alike_in_form("blue", "shoe", "en"), alike_in_form("winter", "summer", "en")
    (True, False)
    """
    sets = _rhyme_sets() if language == "en" else {}
    rhyming = not sets.get(first.lower(), set()).isdisjoint(sets.get(second.lower(), ()))
    return rhyming or unaccented(first)[:2] == unaccented(second)[:2] or look_alike(first, second)


def overlap_in_form(first: str, second: str, language: str) -> bool:
    """Whether two words are alike in form, or share their first letter or last two. Such a word is not a control.

    >>> overlap_in_form("Haus", "Kürbis", "de"), overlap_in_form("Kuh", "Schuh", "de")
    (False, True)
    """
    one, other = unaccented(first), unaccented(second)
    return one[:1] == other[:1] or one[-2:] == other[-2:] or alike_in_form(first, second, language)
