"""What is known of a network's words beyond their similarities: frequency, part of speech, form."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np

from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.tokens import fold
from ndsm.core.threads import blocks
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer

BLOCK_WORDS = 250


def zipf(share: float) -> float:
    """log10 of the occurrences in a billion words (van Heuven et al. 2014). NaN for a word never seen."""
    return round(math.log10(share) + 9, 2) if share > 0 else math.nan


def general_zipf(graph: Graph, words: Sequence[str]) -> np.ndarray:
    """Of each form as written, in general language, from wordfreq."""
    normaliser = graph.lexicon.normaliser
    general = general_frequencies(normaliser.language)
    return np.array([zipf(general.get(normaliser.fold(word.strip()), 0)) for word in words])


def general_frequency(graph: Graph) -> np.ndarray:
    """Each word's share of general language, over the forms that the corpus shows of it."""
    lexicon = graph.lexicon
    spellings = defaultdict(set)
    for form, word in (*lexicon.ids.items(), *lexicon.forms.items()):
        spellings[word].add(lexicon.normaliser.fold(form))
    general = general_frequencies(lexicon.normaliser.language)
    return np.array(
        [sum(general.get(form, 0) for form in sorted(spellings[word])) for word in range(len(lexicon))]
    )


def pos_by_forms(word: str) -> str:
    """An English word's likely part of speech, by how common its -s, -ed, -ing, -ly and -ness forms are."""
    general = general_frequencies("en")
    stems = {word, word.removesuffix("e"), word + word[-1], word[:-1] + "i" if word.endswith("y") else word}

    def share(*endings: str) -> float:
        return sum(general.get(stem + ending, 0) for stem in stems for ending in endings) / general.get(
            word, 1
        )

    adjective = word.endswith(("ous", "ful", "ive", "able", "ible", "less", "ic", "ical", "ish", "olar"))
    evidence = {
        "other": word.endswith("ly"),
        "noun": 0.05 + share("s", "es"),
        "verb": share("ed", "ing") / 2,
        "adjective": 0.15 * adjective + 4 * share("ly", "ness", "est"),
    }
    return max(evidence, key=evidence.__getitem__)


def look_alike(first: str, second: str) -> bool:
    """Whether two words share a stem or most of their letters, and so could prime by form alone."""
    first, second = fold(first), fold(second)
    return (
        first[:4] == second[:4]
        or first in second
        or second in first
        or SequenceMatcher(None, first, second).ratio() > 0.65
    )


def rows_against(layer: Layer, words: np.ndarray, others: np.ndarray) -> Iterator[np.ndarray]:
    """Each word's exact S with all of `others`, computed a block of rows at a time."""
    for block in blocks(len(words), BLOCK_WORDS):
        yield from layer.similarity(words[None, block], others[None])[0]


def content_words(graph: Graph) -> np.ndarray:
    return np.flatnonzero(~graph.lexicon.stop)
