"""A word's senses, the one that a text gives it, and the links between senses."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

SURE = 0.5
"""Below this probability a sense is more likely wrong than right, so it is in doubt."""
TextRelation = Literal["equivalent", "narrower", "broader", "conflicting", "other"]
"""What the second text is to the first, as in SKOS: "an animal" is `broader` than "a dog"."""


class Difference(StrEnum):
    """How a term of the second text stands to its counterpart in the first, from the gravest difference down."""

    NEGATED = "negated"
    OPPOSITE = "opposite"
    NUMBER = "number or name"
    ROLE = "role"
    SAME_KIND = "same kind"
    HEAD = "head"
    REPLACED = "replaced"
    BROADER = "broader"
    NARROWER = "narrower"
    ORDER = "order"
    ADDED = "added"
    CONVERSE = "converse"
    SYNONYM = "synonym"
    SAME = "same"


@dataclass(frozen=True)
class Sense:
    """A meaning, as its :Sense node has it. A word that WordNet lacks has one sense, with only its `words`.

    Attributes
    ----------
    id, name
        The node's number, and WordNet's name for it, such as `bank.n.01`.
    words : tuple of str
        The words and phrases that can have the sense.
    pos, category, definition : str
        Its part of speech, its lexicographer file, such as `noun.animal`, and its definition.
    keys : tuple of str
        WordNet's key for each of its words, such as `bank%1:17:01::`. Unlike a name, a key holds across versions.

    Examples
    --------
    >>> net.compare("river bank", "lake shore").senses[0].sense.name
    'riverbank.n.01'
    """

    id: int
    name: str
    words: tuple[str, ...]
    pos: str = ""
    category: str = ""
    definition: str = ""
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChosenSense:
    """The sense taken for a word or phrase of the `first` or `second` text, and its probability there.

    Examples
    --------
    >>> [(chosen.side, chosen.text, chosen.sense.pos) for chosen in net.compare("book/v", "reserve").senses]
    [('first', 'book', 'verb'), ('second', 'reserve', 'verb')]
    """

    side: str
    text: str
    sense: Sense
    probability: float

    @property
    def label(self) -> str:
        """The part of speech, and whether the sense is in doubt."""
        return self.sense.pos + ", in doubt" * (self.probability < SURE)

    def __str__(self) -> str:
        return f"{self.text} ({self.label}): {self.sense.definition.partition(';')[0]}"


@dataclass(frozen=True)
class Link:
    """What joins a word of the first text to one of the second, or sets the two apart.

    Attributes
    ----------
    first, second : str
        The two words. One is empty for a word that only the other text has.
    reason : str
        The link in plain words.
    path : tuple
        The senses along it, and between each two the relationship's type, with < or > for its direction. Empty if
        only their vectors join the words.
    senses : tuple of int
        The ids of the senses along it.
    kind : str
        In a comparison, the difference between the two, such as `synonym`, `opposite` or `added`.

    Examples
    --------
    >>> net.compare("coffee", "tea").links[0].reason
    'coffee and tea are both kinds of beverage'
    """

    first: str
    second: str
    reason: str
    path: tuple[str, ...] = ()
    senses: tuple[int, ...] = ()
    kind: Difference = Difference.REPLACED
