"""What sets two texts apart while their words stay alike. Each penalty has a strength from 0 to 1 for each pair."""

from bisect import bisect, insort
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ndsm.core.messages import first_few
from ndsm.graph.graph import Graph
from ndsm.graph.texts import padded
from ndsm.reading.grammar import grammar_of
from ndsm.reading.inventory import has_senses
from ndsm.reading.wording import Wording
from ndsm.relations.patterns import patterns_of
from ndsm.similarity.fused.features import SENSES, Feature, taxonomy
from ndsm.similarity.fused.pairs import Pairs

FULL_CONTRAST = 50
"""Words that the corpus contrasts this many times count as wholly opposed."""
ONE_KIND = 0.5
"""Two sisters in the taxonomy meet at about this strength."""
PLAIN_ANTONYMY = 0.25
"""Words that are less opposed than this meet an antonym only by a rare sense or a broader one."""
NAMED_WORDS = 5


def _each(pairs: Pairs, strength: Callable[[Wording, Wording], float]) -> np.ndarray:
    return np.array([strength(first, second) for first, second in pairs.wordings], float)


def _one_word(pairs: Pairs) -> np.ndarray:
    """1 / √(the shorter text's content words): a negation turns all of "good", but less of a sentence."""
    return np.maximum(pairs.sides(pairs.readings.affirmed.lengths).min(axis=0), 1.0) ** -0.5


def negation(pairs: Pairs) -> np.ndarray:
    """One text negates a word that the other affirms."""
    return pairs.polarity.negation * _one_word(pairs)


def opposites(pairs: Pairs) -> np.ndarray:
    """A word of one text is an antonym of a word of the other, and no negation undoes it."""
    return pairs.polarity.antonymy * _one_word(pairs)


def numbers(pairs: Pairs) -> np.ndarray:
    """Each text has a number, or a letter such as the B of "hepatitis B", that the other lacks."""
    return _each(pairs, lambda a, b: bool(a.labels - b.labels and b.labels - a.labels)) * _one_word(pairs)


def function_words(pairs: Pairs) -> np.ndarray:
    """The share of the two texts' tokens that are a pronoun, preposition, symbol or the like of just one."""
    return _each(
        pairs, lambda a, b: len(a.function_words ^ b.function_words) / max(len(a.keys) + len(b.keys), 1)
    )


def contrast(pairs: Pairs) -> np.ndarray:
    """The corpus sets a word of one text against a word of the other, as in "either X or Y"."""
    ids = pairs.graph.lexicon.ids
    first, second = (
        padded(
            [ids[word] for word in pair[side].content - pair[1 - side].content if word in ids]
            for pair in pairs.wordings
        )
        for side in (0, 1)
    )
    counts = patterns_of(pairs.graph).most("contrast", first, second)
    return np.minimum(np.log1p(counts) / np.log1p(FULL_CONTRAST), 1)


def unlike_kind(meeting: np.ndarray) -> np.ndarray:
    return np.maximum(1 - meeting / ONE_KIND, 0)


def other_kind(pairs: Pairs) -> np.ndarray:
    """How far the words are from meeting in WordNet's taxonomy, as coffee and cup are."""
    return unlike_kind(np.nan_to_num(Feature(SENSES, taxonomy)(pairs), nan=1))


def _lacks_head(whole: Wording, part: Wording) -> bool:
    modifiers = whole.keys[:-1]
    return (
        bool(part.keys)
        and whole.content.issuperset(modifiers)
        and set(part.keys) <= set(modifiers) - {whole.keys[-1]}
    )


def head(pairs: Pairs) -> np.ndarray:
    """One text is just the other's modifier, as "house" is of "house boat". Only where the head comes last."""
    if not grammar_of(pairs.graph.lexicon.normaliser.language).head_last:
        return np.zeros(len(pairs))
    return _each(
        pairs,
        lambda a, b: (
            len(a.keys) != len(b.keys) and _lacks_head(*((a, b) if len(a.keys) > len(b.keys) else (b, a)))
        ),
    ) * _one_word(pairs)


def _only_moved(first: Wording, second: Wording) -> bool:
    """Whether words change places but take their case marks along, as a fronted object does in German."""
    marks = [[case[1:] for case in wording.cases] for wording in (first, second)]
    return sorted(first.cases) == sorted(second.cases) and marks[0] != marks[1]


def _places(first: Wording, second: Wording) -> list[int]:
    """For the words that each text has once, in the first's order: their positions in the second."""
    if len(set(first.roles).intersection(second.roles)) < 2 or _only_moved(first, second):
        return []
    counts = Counter(first.roles + second.roles)
    indices = {word: index for index, word in enumerate(second.roles)}
    return [indices[word] for word in first.roles if word in indices and counts[word] == 2]


def _inverted(first: Wording, second: Wording) -> float:
    indices, seen, inversions = _places(first, second), list[int](), 0
    for index in indices:
        inversions += len(seen) - bisect(seen, index)
        insort(seen, index)
    return 2 * inversions / (len(indices) * (len(indices) - 1)) if inversions else 0


def order(pairs: Pairs) -> np.ndarray:
    """The share of the pairs of shared words that the texts put in different orders, once a passive is made active."""
    return _each(pairs, _inverted)


def _swapped(first: Wording, second: Wording) -> float:
    shared = first.content & second.content
    if (first.objects - second.objects) & shared and (second.objects - first.objects) & shared:
        return min(
            3 / len(shared), 1
        )  # The articles have changed the roles, in whatever order the words stand.
    indices = _places(first, second)
    later = list(accumulate(reversed(indices), min))[::-1]
    pivots = (
        high > index > low for high, index, low in zip(accumulate(indices, max), indices, later, strict=True)
    )
    return 3 / len(indices) if len(indices) > 2 and any(pivots) else 0


def roles(pairs: Pairs) -> np.ndarray:
    """Two words change sides round a third, as an agent and a patient do round their verb: 3 / the shared words."""
    return _each(pairs, _swapped)


def _quoted(words: Iterable[str]) -> str:
    return first_few([f'"{word}"' for word in sorted(words)], NAMED_WORDS)


def only_in(first: Collection[str], second: Collection[str]) -> str:
    """In words, what only one of two texts has."""
    sides = (("first", set(first).difference(second)), ("second", set(second).difference(first)))
    return "; ".join(f"only the {side} has {_quoted(words)}" for side, words in sides if words)


def _negation_reason(pairs: Pairs) -> str:
    return f'only the {"first" if pairs.wordings[0][0].negated else "second"} negates "{pairs.polarity.negated[0]}"'


def _opposites_reason(pairs: Pairs) -> str:
    first, second = pairs.polarity.antonyms[0]
    plain = pairs.polarity.antonymy[0] >= PLAIN_ANTONYMY
    return f'"{first}" and "{second}" ' + ("are opposed" if plain else "contrast slightly")


@dataclass(frozen=True)
class Penalty:
    """`reason` says, of a batch of one pair, what the penalty found."""

    strength: Callable[[Pairs], np.ndarray]
    reason: Callable[[Pairs], str]


PENALTIES = {
    "negation": Penalty(negation, _negation_reason),
    "opposites": Penalty(opposites, _opposites_reason),
    "numbers": Penalty(numbers, lambda pairs: only_in(*(text.labels for text in pairs.wordings[0]))),
    "function-words": Penalty(
        function_words, lambda pairs: only_in(*(text.function_words for text in pairs.wordings[0]))
    ),
    "contrast": Penalty(contrast, lambda _: "the corpus contrasts a word of one with a word of the other"),
    "other-kind": Penalty(other_kind, lambda _: "they are not the same kind of thing"),
    "head": Penalty(head, lambda _: "one text is only a modifier in the other"),
    "order": Penalty(order, lambda _: "shared words come in another order"),
    "roles": Penalty(roles, lambda _: "two words change roles"),
}


def penalties_of(graph: Graph) -> list[str]:
    served = {"contrast": bool(graph.manifest["corpus"]), "other-kind": has_senses(graph)}
    return [name for name in PENALTIES if served.get(name, True)]
