"""The parts of speech and the grammatical relations that every tagger's and treebank's labels are read as."""

from collections.abc import Sequence
from enum import IntEnum

UPOS = ("", *"ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())
"""Universal Dependencies' tags, after the one for a word that has none."""


class Relation(IntEnum):
    """What a word is to its head. Those up to OBLIQUE are counted, and their numbers are stored."""

    SUBJECT = 0
    OBJECT = 1
    INDIRECT_OBJECT = 2
    PREDICATE_SUBJECT = 3
    MODIFIER = 4
    NOUN_MODIFIER = 5
    ADVERB = 6
    POSSESSOR = 7
    APPOSITION = 8
    CONJUNCT = 9
    CLAUSE = 10
    OBLIQUE = 11
    CASE = 12
    OTHER = 13
    CHUNK = 14
    """In a noun phrase that was found from tags alone."""
    NONE = 15


COUNTED = Relation.OBLIQUE + 1
_NAMES = {
    Relation.PREDICATE_SUBJECT: ("X is …", "… is X"),
    Relation.MODIFIER: ("modifier", "modifies"),
    Relation.CONJUNCT: ("and/or", "and/or"),
}


def slot_names(prepositions: Sequence[str]) -> list[str]:
    """What a word's grammatical contexts are called: each relation, from its head's side and then from the other.

    A preposition is a relation of its own. The word stands at `…`, and its context at X.

    >>> names = slot_names(["of"])
    >>> names[2:4], names[-2:]
    (['object', 'object of'], ['… of X', 'X of …'])
    """
    plain = {relation: relation.name.lower().replace("_", " ") for relation in list(Relation)[:COUNTED]}
    pairs = [_NAMES.get(relation, (name, f"{name} of")) for relation, name in plain.items()]
    pairs += [(f"… {word} X", f"X {word} …") for word in prepositions]
    return [name for pair in pairs for name in pair]
