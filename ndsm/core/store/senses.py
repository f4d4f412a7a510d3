"""How a network's senses are stored, besides their :Sense nodes: a dictionary, and a profile for each sense."""

from dataclasses import dataclass, fields
from enum import IntFlag

import numpy as np

from ndsm.core.store.text import pack_json, unpack_json

SENSE_POS = ("noun", "verb", "adjective", "adverb")
CATEGORIES = """adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object
noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state
noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition verb.consumption
verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
verb.weather adj.ppl""".split()
"""WordNet's lexicographer files, by their numbers."""
PROFILES_PER_RECORD = 16
REACHED, OPPOSED = 12, 4


class Mark(IntFlag):
    """What is known of a sense."""

    NAME = 1  # An instance, or a sense that is always written with a capital.
    OFFENSIVE = 2  # WordNet calls it a slur, an obscenity or a disparagement.
    NEGATIVE = 4  # It is defined by what it is not, as "bald" is by "lacking hair".
    NO_VECTOR = 8  # The network has too few of the words that define it.


def profile_type(dimensions: int) -> np.dtype:
    """A sense's direction; the senses that a short walk up the taxonomy reaches; and the antonyms of those.

    A weight is in 255ths, and 0 pads a list. After the senses' profiles comes one for each of the network's words,
    whose direction is that of the senses whose glosses mention it.
    """
    return np.dtype(
        [
            ("vector", "i1", (dimensions,)),
            ("reached", "<i4", (REACHED,)),
            ("reached_weight", "u1", (REACHED,)),
            ("opposed", "<i4", (OPPOSED,)),
            ("opposed_weight", "u1", (OPPOSED,)),
        ]
    )


@dataclass(frozen=True)
class SenseIndex:
    """Entry n has the rows from offsets[n] to offsets[n + 1] of `senses`, `priors` and `capitalised`.

    `pos`, `categories` and `marks` are by sense. Past WordNet's synsets comes one sense for each
    of the network's words that WordNet lacks.
    """

    entries: list[str]
    offsets: np.ndarray
    senses: np.ndarray
    priors: np.ndarray
    capitalised: np.ndarray
    pos: np.ndarray
    categories: np.ndarray
    marks: np.ndarray
    irregular: list[dict[str, list[str]]]
    """For each part of speech, the base forms of each irregular form."""
    longest: dict[str, int]
    """For each word that starts an entry of several words, the length of the longest."""
    cues: list[dict[str, list[float]]]
    """For the token before a word and the token after it, by their class: the weight of each part of speech."""

    def pack(self) -> dict[str, np.ndarray]:
        """The fields as arrays. A field that is not an array is stored as JSON."""
        return {
            name: value if isinstance(value, np.ndarray) else pack_json(value)
            for name, value in vars(self).items()
        }

    @classmethod
    def unpack(cls, arrays: dict[str, np.ndarray]) -> "SenseIndex":
        return cls(
            *(
                arrays[item.name] if item.type is np.ndarray else unpack_json(arrays[item.name])  # type: ignore[arg-type]
                for item in fields(cls)
            )
        )
