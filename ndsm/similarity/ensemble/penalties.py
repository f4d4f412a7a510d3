"""What turns a meaning round while the words stay alike. Each gives a strength from 0 to 1 for each pair."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ndsm.graph.texts import Texts
from ndsm.lexical import antonyms as lists
from ndsm.lexical.patterns import patterns_of
from ndsm.similarity.ensemble.pairs import Pairs
from ndsm_loader.text.lexicon import CACHED_TOKENS
from ndsm_loader.text.tokens import fold

FULL_CONTRAST = 50
"""Words that the corpus contrasts this many times count as wholly opposed."""
TURNING_WORDS = ("by", "of", "and", "or")
""""B of A" is "A B", "B is seen by A" is "A sees B", and "A and B" is "B and A"."""


@lru_cache(CACHED_TOKENS)
def _polarity(word: str) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(lists.meanings(word)), frozenset(lists.opposites(word))


def _content(texts: Texts) -> list[set[str]]:
    names = texts.lexicon.names
    known = [
        {names[word] for word in row if word >= 0} for row in np.where(texts.content, texts.ids, -1).tolist()
    ]
    return [
        words.union(map(fold, unknown)) if unknown else words
        for words, unknown in zip(known, texts.unknown(), strict=True)
    ]


def opposed_words(pairs: Pairs) -> list[list[tuple[str, str]]]:
    """For each pair, the opposites among the words that only one text has, known to the network or not."""
    if pairs.graph.lexicon.normaliser.language != "en":
        return [[] for _ in range(len(pairs))]
    found = []
    for first, second in zip(*map(_content, pairs.affirmed), strict=True):
        others = [(word, *_polarity(word)) for word in second - first]
        found.append(
            [
                (word, other)
                for word in first - second
                for means, opposes in [_polarity(word)]
                for other, other_means, other_opposes in others
                if not (opposes.isdisjoint(other_means) and other_opposes.isdisjoint(means))
            ]
        )
    return found


def _reversals(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Whether just one text is negated, and whether the texts hold opposites."""
    if "reversals" not in pairs.memo:
        negated = [texts.negated() for texts in (pairs.first, pairs.second)]
        pairs.memo["reversals"] = negated[0] != negated[1], np.array(list(map(bool, opposed_words(pairs))))
    return pairs.memo["reversals"]


def _one_word(pairs: Pairs) -> np.ndarray:
    """One content word's share of the shorter text: a reversal turns all of "good", but less of a sentence."""
    return 1 / np.maximum(np.minimum(*(texts.lengths for texts in pairs.affirmed)), 1)


def negation(pairs: Pairs) -> np.ndarray:
    """One text is negated and the other is not. An opposite mostly undoes it: "not good" is near "bad"."""
    negated, opposed = _reversals(pairs)
    return negated * np.where(opposed, 0.25, 1) * _one_word(pairs)


def opposites(pairs: Pairs) -> np.ndarray:
    """A word of one text is the opposite of a word of the other, and no negation undoes it."""
    negated, opposed = _reversals(pairs)
    return (opposed & ~negated) * _one_word(pairs)


def contrast(pairs: Pairs) -> np.ndarray:
    """The corpus sets a word of one text against a word of the other, as in "either X or Y"."""
    first, second = pairs.unshared
    counts = (
        patterns_of(pairs.graph).count("contrast", first[:, :, None], second[:, None, :]).max(axis=(1, 2))
    )
    return np.minimum(np.log1p(counts) / np.log1p(FULL_CONTRAST), 1)


def order(pairs: Pairs) -> np.ndarray:
    """The share of the pairs of shared words that the texts put in different orders, where that matters."""
    same, ids = pairs.same, pairs.graph.lexicon.ids
    once = same & (same.sum(axis=1, keepdims=True) == 1) & (same.sum(axis=2, keepdims=True) == 1)
    shared, place = once.any(axis=2), once.argmax(axis=2)
    both = np.triu(shared[:, :, None] & shared[:, None, :], 1)
    turned = (both & (place[:, :, None] > place[:, None, :])).sum(axis=(1, 2)) / np.maximum(
        both.sum(axis=(1, 2)), 1
    )
    by, of, *joining = (
        [(texts.ids == ids.get(word, -2)).any(axis=1) for texts in (pairs.first, pairs.second)]
        for word in TURNING_WORDS
    )
    short = shared.sum(axis=1) == 2
    listed = np.any([first & second for first, second in joining], axis=0)
    return turned * ~((by[0] != by[1]) | (short & ((of[0] != of[1]) | listed)))


PENALTIES: dict[str, Callable[[Pairs], np.ndarray]] = {
    "negation": negation,
    "opposites": opposites,
    "contrast": contrast,
    "order": order,
}


def penalties_of(corpus: bool) -> list[str]:
    return [name for name in PENALTIES if corpus or name != "contrast"]
