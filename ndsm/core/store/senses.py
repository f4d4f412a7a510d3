"""A network's senses as a dictionary. A build writes it into the graph, and an open network reads it back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntFlag
from typing import Any, NamedTuple

import numpy as np

SENSE_POS = ("noun", "verb", "adjective", "adverb")
CATEGORIES = """adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object
noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state
noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition verb.consumption
verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
verb.weather adj.ppl""".split()
"""WordNet's lexicographer files, by their numbers."""


class Mark(IntFlag):
    """What is known of a sense. Each mark but NO_VECTOR is a property of its node, in lower case."""

    PROPER = 1  # An instance, or a sense that is always written with a capital.
    OFFENSIVE = 2  # WordNet calls it a slur, an obscenity or a disparagement.
    NEGATIVE = 4  # It is defined by what it is not, as "bald" is by "lacking hair".
    NO_VECTOR = 8  # The network has too few of the words that define it.
    ENGLISH = 16  # In a network of another language, it has only its English words.


MARK_PROPERTIES = {str(mark.name).lower(): mark for mark in Mark if mark is not Mark.NO_VECTOR}
SIDES = ("before", "after")


class Use(NamedTuple):
    """An entry in one of its senses. `rank` is the sense's among the entry's senses of that part of speech.

    It is `english` if the network's own language is another.
    """

    entry: str
    rank: int
    sense: int
    prior: float
    capitalised: bool
    english: bool = False


def entry_of(name: str) -> str:
    """A word as the dictionary spells it."""
    return name.lower().replace("_", " ")


@dataclass(frozen=True)
class SenseIndex:
    """Entry n has the rows from offsets[n] to offsets[n + 1] of `senses`, `priors`, `capitalised` and `english`.

    `pos`, `categories` and `marks` are by sense. Past WordNet's synsets comes one sense for each
    of the network's words that WordNet lacks.
    """

    entries: list[str]
    offsets: np.ndarray
    senses: np.ndarray
    priors: np.ndarray
    capitalised: np.ndarray
    english: np.ndarray
    longest: dict[str, int]
    """For each word that starts an entry of several words, the length of the longest."""
    pos: np.ndarray
    categories: np.ndarray
    marks: np.ndarray
    irregular: list[dict[str, list[str]]]
    """For each part of speech, the base forms of each form that the regular endings get wrong."""
    cues: list[dict[str, list[float]]]
    """For the token before a word and the token after it, by their class: the weight of each part of speech."""

    @classmethod
    def of(cls, uses: Iterable[Use], **others: Any) -> "SenseIndex":
        """`others` are the fields from `pos` on. Of two uses of one entry in one sense, the later is kept."""
        rows = sorted({(use.entry, use.sense): use for use in uses}.values())
        sizes = Counter(use.entry for use in rows)
        longest: dict[str, int] = {}
        for first, *rest in (re.split("[ -]", entry) for entry in sizes if not entry.isalpha()):
            longest[first] = max(longest.get(first, 0), 1 + len(rest))
        return cls(
            list(sizes),
            np.cumsum([0, *sizes.values()], dtype=np.int32),
            np.array([use.sense for use in rows], np.int32),
            np.array([use.prior for use in rows]).round(12),
            np.array([use.capitalised for use in rows], bool),
            np.array([use.english for use in rows], bool),
            longest,
            **others,
        )
