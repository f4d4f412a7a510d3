"""Spelling correction: the known word that an out-of-vocabulary one was most likely meant to be."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ndsm.core.errors import InputError
from ndsm.core.messages import notice
from ndsm.core.store.senses import Mark
from ndsm.core.text.lexicon import CACHED_FORMS
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.reading.offensive import is_offensive

RARE = 1e-8
"""The frequency of a word that has none, such as one that only WordNet has."""
FIRST_LETTER_WEIGHT, SAME_LETTERS_WEIGHT = 30, 100
"""Typists seldom miss the first letter. They often swap two letters, or double the wrong one."""
CORRECTED_PER_TABLE = 1_000


def edits_allowed(length: int | np.ndarray) -> np.ndarray:
    """How many slips a word of this length may have and still be recognised: one from 3 letters, two from 6."""
    return np.digitize(length, (3, 6))


def _letter_sets(words: list[str]) -> np.ndarray:
    """Each word's letters as the bits of one number. An edit sets one at most, and clears one at most."""
    codes = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = np.cumsum([0, *map(len, words)])[:-1]
    return np.bitwise_or.reduceat(np.uint64(1) << (codes % 64).astype(np.uint64), starts)


class Speller:
    """Finds words by their Damerau-Levenshtein distance, among any that are given with their frequencies.

    >>> speller = Speller({"tiger": 1e-5, "timer": 1e-6, "polar bear": 0})
    >>> speller.near("tiber"), speller.near("polarbear"), speller.near("zebra")
    (('tiger', 'timer'), ('polar bear',), ())
    """

    def __init__(self, frequencies: Mapping[str, float]) -> None:
        self._frequencies = frequencies
        words = sorted(filter(None, frequencies), key=len)
        self._words = np.array(words, object)
        self._lengths = np.fromiter(map(len, words), np.int64, len(words))
        self._letters = _letter_sets(words)
        self.near = lru_cache(CACHED_FORMS)(self._near)

    def _near(self, typed: str) -> tuple[str, ...]:
        """The words within reach: those with the fewest edits first, and then the likeliest."""
        edits = int(edits_allowed(len(typed)))
        if not edits:
            return (typed,) if typed in self._frequencies else ()
        window = slice(*self._lengths.searchsorted([len(typed) - edits, len(typed) + edits + 1]))
        letters, theirs = _letter_sets([typed]), self._letters[window]
        possible = (np.bitwise_count(letters & ~theirs) <= edits) & (
            np.bitwise_count(theirs & ~letters) <= edits
        )
        words = self._words[window][possible].tolist()
        matches = process.extract(typed, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
        ranked = sorted((distance, -self._likelihood(typed, word), word) for word, distance, _ in matches)
        return tuple(word for *_, word in ranked)

    def _likelihood(self, typed: str, word: str) -> float:
        first = FIRST_LETTER_WEIGHT if typed[0] == word[0] else 1
        letters = SAME_LETTERS_WEIGHT if set(typed) == set(word) else 1
        return max(self._frequencies[word], RARE) * first * letters


@per_network
def speller_of(graph: Graph) -> Speller:
    """Over the network's words and their forms and, if it has senses, WordNet's entries. All are in lower case."""
    lexicon = graph.lexicon
    frequencies = dict.fromkeys(inventory_of(graph).index.entries if has_senses(graph) else (), RARE)
    shares = lexicon.frequency.tolist()
    forms = ((form, shares[word] / 2) for form, word in lexicon.forms.items())
    for spelling, frequency in (*forms, *zip(lexicon.spellings, shares, strict=True)):
        word = lexicon.normaliser.fold(spelling)
        frequencies[word] = max(frequency, frequencies.get(word, 0))
    return Speller(frequencies)


def _is_offensive(graph: Graph, word: str) -> bool:
    if is_offensive(graph.lexicon, word) or graph.lexicon.offensive.intersection(
        graph.lexicon.read(word).words
    ):
        return True
    candidates = inventory_of(graph).dictionary.candidates(word) if has_senses(graph) else None
    return candidates is not None and bool(
        inventory_of(graph).marked(candidates.senses, Mark.OFFENSIVE).all()
    )


def correction(graph: Graph, word: str) -> str | None:
    """The likeliest spelling of an unknown word, which is never an offensive one. A number has none.

    >>> correction(net.graph, "Goverment"), correction(net.graph, "qzxqzx")
    ('government', None)
    """
    typed = graph.lexicon.normaliser.fold(word)
    if any(map(str.isdigit, typed)):
        return None
    near = speller_of(graph).near(typed)
    if typed in near:
        return None
    return next((other for other in near if not _is_offensive(graph, other)), None)


def did_you_mean(graph: Graph, unknown: Iterable[str]) -> str:
    """A note that offers a spelling for each unknown word that has one. It is empty if none has.

    >>> did_you_mean(net.graph, ["forein", "qzxqzx", "markte"])
    'did you mean foreign for forein, market for markte?'
    """
    offers = [f"{meant} for {word}" for word in dict.fromkeys(unknown) if (meant := correction(graph, word))]
    return f"did you mean {', '.join(offers)}?" if offers else ""


def suggester(graph: Graph) -> Callable[[Sequence[str]], str]:
    """`did_you_mean` for the rows of one table. It takes a millisecond a word, so it serves only the first ones."""
    seen: set[str] = set()
    notes: dict[tuple[str, ...], str] = {(): ""}

    def suggest(unknown: Sequence[str]) -> str:
        words = tuple(unknown)
        if words not in notes and len(seen) < CORRECTED_PER_TABLE:
            seen.update(words)
            notes[words] = did_you_mean(graph, words)
            if len(seen) >= CORRECTED_PER_TABLE:
                notice(f"Spellings are suggested only for the first {CORRECTED_PER_TABLE:,} unknown words.")
        return notes.get(words, "")

    return suggest


def known_word(graph: Graph, text: str) -> str:
    """The one word or term that a text is. The error for any other text offers a spelling."""
    try:
        return graph.word(text)
    except InputError as error:
        offer = did_you_mean(graph, graph.lexicon.read(text).unknown)
        raise InputError(f"{error} {offer[:1].upper()}{offer[1:]}".strip()) from None
