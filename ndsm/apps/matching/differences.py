"""Why an entry that scores well may still not be the text's concept. Vectors put opposites as near as synonyms."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ndsm.apps.matching.names import NUMERALS
from ndsm.core.messages import first_few
from ndsm.core.text.tokens import respell, without_thousands_commas
from ndsm.graph.graph import Graph
from ndsm.io.extended import like_sized
from ndsm.reading.grammar import grammar_of
from ndsm.reading.inventory import has_senses, inventory_of, is_from_wordnet
from ndsm.reading.mentions import TAGS
from ndsm.reading.usual_senses import sole_mention
from ndsm.reading.wording import Wording
from ndsm.similarity.fused.pairs import Pairs
from ndsm.similarity.fused.penalties import NAMED_WORDS, PLAIN_ANTONYMY

CHARACTERS_PER_BATCH = 2**18
_SIGN = re.compile(r"[<>≤≥±+%$€£]|(?<![\w)])-(?=\w)|(?<=\w)-(?![\w-])")
"""A sign that tells terms apart. A dash is one only at a word's edge, as in -5 and HIV-."""


class Severity(IntEnum):
    NONE = 0
    DOUBT = 1
    """The entry may be right, but it is no sure match."""
    CONFLICT = 2
    """The entry is never a match."""


class Difference(NamedTuple):
    severity: Severity = Severity.NONE
    note: str = ""


def differences(graph: Graph, texts: Sequence[str], names: Sequence[str]) -> list[Difference]:
    """For each text and the name beside it: the opposites that `compare` finds, or the words that one adds."""
    by_row: dict[int, Difference] = {}
    sizes = enumerate(map(max, map(len, texts), map(len, names)))
    for rows in like_sized(sizes, CHARACTERS_PER_BATCH):
        pairs = Pairs.of(graph, *(graph.read([side[row] for row in rows]) for side in (texts, names)))
        evidence = zip(pairs.wordings, pairs.polarity.antonymy, pairs.polarity.antonyms, strict=True)
        by_row |= {row: _difference(graph, *pair) for row, pair in zip(rows, evidence, strict=True)}
    return [by_row[row] for row in range(len(texts))]


def _are_other_concepts(graph: Graph, terms: Sequence[str]) -> bool:
    """Whether WordNet has both of two terms, and neither gives them one sense nor calls them similar adjectives."""
    inventory, mentions = inventory_of(graph), filter(None, (sole_mention(graph, term) for term in terms))
    listed = [
        senses for mention in mentions if is_from_wordnet(graph, min(senses := mention.candidates.senses))
    ]
    if len(listed) < 2:
        return False
    similar = [
        {
            *senses,
            *inventory.walks(senses[inventory.index.pos[senses] == TAGS["adjective"]], "reached").indices,
        }
        for senses in listed
    ]
    return similar[0].isdisjoint(listed[1]) and similar[1].isdisjoint(listed[0])


def _difference(
    graph: Graph, wordings: tuple[Wording, Wording], antonymy: float, antonyms: tuple[str, str]
) -> Difference:
    grammar = grammar_of(graph.lexicon.normaliser.language)
    numerals = [{NUMERALS.get(key, key) for key in wording.keys} for wording in wordings]
    # The I of "type I" is the 1 of "type 1", though it is spelt as a pronoun.
    shared = numerals[0] & numerals[1]
    text, name = ({NUMERALS.get(key, key) for key in wording.content} | shared for wording in wordings)
    prefixed = [
        (word, other) for word in text - name for other in grammar.reprefixed(word) if other in name - text
    ]
    if prefixed or antonymy >= PLAIN_ANTONYMY:
        return Difference(
            Severity.CONFLICT, '"{}" and "{}" are opposed'.format(*min(prefixed, default=antonyms))
        )
    if antonymy > 0:
        return Difference(Severity.DOUBT, '"{}" and "{}" may be opposed'.format(*antonyms))
    if "x" in wordings[0].labels ^ wordings[1].labels:
        return Difference(Severity.DOUBT, "X may be a letter or a number")
    if text and name and (text < name or name < text):
        added = first_few([f'"{word}"' for word in sorted(text ^ name)], NAMED_WORDS)
        return Difference(Severity.DOUBT, f"only the {'entry' if text < name else 'text'} has {added}")
    unshared = [" ".join(key for key in wording.keys if key in text ^ name) for wording in wordings]
    if has_senses(graph) and _are_other_concepts(graph, unshared):
        return Difference(Severity.DOUBT, '"{}" and "{}" are not synonyms in WordNet'.format(*unshared))
    return Difference()


def difference_as_written(text: str, name: str) -> Difference:
    """What the matcher's bags of words and letters cannot see: signs, where numbers end, and word order.

    >>> difference_as_written("age > 65", "age < 65").note, difference_as_written("2-4 weeks", "24 weeks").note
    ('a sign differs', 'a number differs')
    """
    terms = [respell(term).casefold() for term in (text, name)]
    signs, other_signs = (set(_SIGN.findall(term)) for term in terms)
    numbers, other_numbers = (re.findall(r"\d+", without_thousands_commas(term)) for term in terms)
    words, other_words = (re.findall(r"\w+", term) for term in terms)
    if numbers != other_numbers and "".join(numbers) == "".join(other_numbers):
        return Difference(Severity.CONFLICT, "a number differs")
    if signs != other_signs:
        opposed = signs - other_signs and other_signs - signs
        return Difference(Severity.CONFLICT if opposed else Severity.DOUBT, "a sign differs")
    # An index may invert a term, as in "diabetes, gestational" and "diabetes type 2".
    is_inverted = "," in text + name or len(numbers) == 1
    if words != other_words and sorted(words) == sorted(other_words) and not is_inverted:
        return Difference(Severity.DOUBT, "the same words come in another order")
    return Difference()
