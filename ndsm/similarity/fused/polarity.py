"""Whether one text of a pair denies what the other says, by a negation or by an antonym."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ndsm.core.text.lexicon import CACHED_FORMS, UNKNOWN, Lexicon
from ndsm.core.text.tokens import parts
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.grammar import Grammar, grammar_of
from ndsm.reading.in_senses import InSenses
from ndsm.reading.inventory import has_senses
from ndsm.reading.wording import Wording

FULL_ANTONYMY = 0.4
"""Antonyms of this strength undo a negation as far as any can."""
UNDONE = 0.85
"""An antonym does not wholly undo a negation, as "not good" is not quite "bad"."""
UNRELATED, SYNONYMOUS = 0.2, 0.6
"""From the first S to the second, a word goes from saying nothing of a negated word to affirming it."""
MAYBE_ANTONYM = 0.4
"""With no senses to tell, a word that is near the negated one may be its antonym, so it affirms only this much."""


@dataclass(frozen=True)
class Polarity:
    """For each pair: the strength of a negation, and the word that it applies to; the same of two antonyms."""

    negation: np.ndarray
    negated: list[str]
    antonymy: np.ndarray
    antonyms: list[tuple[str, str]]


def polarity(graph: Graph, pairs: Sequence[tuple[Wording, Wording]], senses: InSenses | None) -> Polarity:
    """A negation counts as far as the other text affirms the negated word. An antonym there undoes it."""
    grammar = grammar_of(graph.lexicon.normaliser.language)
    opposites = grammatical_opposites(graph)
    antonyms = [_by_grammar(opposites, *pair) for pair in pairs]
    antonymy = np.array([float(any(words)) for words in antonyms])
    if senses:
        strengths, one, other = senses.antonymy
        for row in np.flatnonzero(strengths > antonymy).tolist():
            words = senses.texts.words[one[row]], senses.texts.words[other[row]]
            both_negate = set(pairs[row][0].negated).intersection(pairs[row][1].negated)
            # "fat-free" does not oppose "no fat".
            if not (both_negate and any(both_negate.intersection(parts(word.lemma)) for word in words)):
                antonyms[row], antonymy[row] = (words[0].text, words[1].text), strengths[row]
    negation, negated = np.zeros(len(pairs)), [""] * len(pairs)
    rows = [row for row, (first, second) in enumerate(pairs) if bool(first.negated) != bool(second.negated)]
    negative = [senses.negative(side) for side in (0, 1)] if senses and rows else None
    for row in rows:
        side = int(bool(pairs[row][0].negated))
        denying, affirming = pairs[row][1 - side], pairs[row][side]
        if not (negative and negative[side][row]) and not _implies_negation(
            graph.lexicon, grammar, denying, affirming
        ):
            negation[row], negated[row] = max(
                (_affirmed(graph, word, denying, affirming), word) for word in denying.negated
            )
    negation *= 1 - UNDONE * np.minimum(antonymy / FULL_ANTONYMY, 1)
    antonymy[rows] = 0
    return Polarity(negation, negated, antonymy, antonyms)


def _stems(lexicon: Lexicon, grammar: Grammar, word: str, prefixes: tuple[str, ...]) -> set[str]:
    """The words that a word negates, if its affix is a negative one."""
    stems = grammar.stems(word.lower(), prefixes, grammar.negative_suffixes)
    return {
        token.word or token.text for stem in stems for token in lexicon.read_token(stem) if not token.stop
    }


@per_network
def grammatical_opposites(graph: Graph) -> Callable[[str], set[str]]:
    """Gives a word's closed-class opposites, and the words that it negates, as "fearless" does "fear"."""
    lexicon, grammar = graph.lexicon, grammar_of(graph.lexicon.normaliser.language)

    @lru_cache(CACHED_FORMS)
    def opposites(word: str) -> set[str]:
        opposed = grammar.opposites.get(word, set())
        if word.startswith(grammar.negative_prefixes) or word.endswith(grammar.negative_suffixes):
            return opposed | _stems(lexicon, grammar, word, grammar.negative_prefixes)
        return opposed

    return opposites


def _by_grammar(opposites: Callable[[str], set[str]], first: Wording, second: Wording) -> tuple[str, str]:
    """Two unshared words, of which one is among the other's `grammatical_opposites`."""
    if not any(map(opposites, first.keys + second.keys)):
        return "", ""
    one, other = set(first.keys).difference(second.keys), set(second.keys).difference(first.keys)
    opposed = []
    for words, others, order in ((one, other, 1), (other, one, -1)):
        for word in words if others else ():
            opposed += [(word, antonym)[::order] for antonym in opposites(word) & others]
    return min(opposed, default=("", ""))  # type: ignore[return-value]


def _implies_negation(lexicon: Lexicon, grammar: Grammar, denying: Wording, other: Wording) -> bool:
    """Whether a text with no negation has a word that does a negation's work: "lacks", "childless", "impossible"."""
    for word in other.content - denying.content:
        doubtful = _stems(lexicon, grammar, word, grammar.doubtful_prefixes + grammar.negative_prefixes)
        suffixed = _stems(lexicon, grammar, word, ())
        if word in grammar.negative_words or doubtful & denying.content or suffixed & lexicon.ids.keys():
            return True
    return False


def _affirmed(graph: Graph, word: str, denying: Wording, other: Wording) -> float:
    """How far a text affirms a word: 1 if it has the word, and less if it has only one like it."""
    if word in other.keys:
        return 1
    ids = graph.lexicon.ids
    others = [ids.get(key, UNKNOWN) for key in other.content - denying.content] or [UNKNOWN]
    similarity = graph.layer().similarity(np.array([[ids.get(word, UNKNOWN)]]), np.array([others])).max()
    return float(
        np.interp(similarity, (UNRELATED, SYNONYMOUS), (0, 1 if has_senses(graph) else MAYBE_ANTONYM))
    )
