"""The words of a glossary and of the texts that are sought in it, and how alike any two of them are."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Prefix
from scipy.sparse import csr_array

from ndsm.graph.graph import Graph
from ndsm.lexical.spelling import RARE, edits_allowed
from ndsm.lists.arrays import BLOCK_PAIRS, counts, each_pair, numbered, row_products
from ndsm.lists.names import NUMERALS
from ndsm.senses.inventory import has_senses, inventory_of
from ndsm_loader.text.lexicon import UNKNOWN
from ndsm_loader.text.tokens import unaccented
from ndsm_loader.threads import cached_property

ORDINARY = 1e-5
"""A word that is this frequent is seldom an abbreviation, if it has a vowel."""
SHORTENED, LEAST_STEM, FUNCTION_WORD = 0.8, 4, 0.1
GRAM = 3


def senses_of(graph: Graph, forms: Sequence[str]) -> csr_array:
    """A row for each form, with the root of each of its senses' odds. A product of two is 1 for exact synonyms."""
    if not has_senses(graph):
        return csr_array((len(forms), 1), dtype=np.float32)
    inventory = inventory_of(graph)
    found = list(map(inventory.dictionary.written, forms))
    senses = np.concatenate([np.zeros(0, np.int32), *(own.senses for own in found if own)])
    odds = np.concatenate([np.zeros(0, np.float32), *(own.priors for own in found if own)])
    starts = np.cumsum([0, *(len(own.senses) if own else 0 for own in found)])
    return csr_array((np.sqrt(odds), senses, starts), (len(forms), len(inventory)))


class Vocabulary:
    """Each array has a place for each word. Words with one of `keys` are forms of one word."""

    def __init__(self, graph: Graph, words: Sequence[str]) -> None:
        lexicon = graph.lexicon
        self.graph, self.words = graph, np.array(words, object)
        self.layer = graph.vector_layer("encoder" if "encoder" in graph.layers else None)
        self.spellings = np.array(list(map(unaccented, words)), object)
        self.lengths = np.fromiter(map(len, self.spellings), np.int32, len(words))
        readings = map(lexicon.read_token, words)
        self.ids = np.array([own[0].id if len(own) == 1 else UNKNOWN for own in readings], np.int32)
        self.senses = senses_of(graph, words)
        self.known = (self.ids >= 0) | (np.diff(self.senses.indptr) > 0)
        lemmas = [
            NUMERALS.get(word.lower())
            or unaccented(lexicon.spellings[own] if own >= 0 else lexicon.lemma(word))
            for word, own in zip(words, self.ids.tolist(), strict=True)
        ]
        self.keys, _ = numbered([lemmas], {})
        self.stop = np.array([lexicon.normaliser.is_stop(word) and word.islower() for word in words], bool)
        marks = [len(lemma) == 1 or lemma[0].isdigit() or lemma[-1].isdigit() for lemma in lemmas]
        self.label = np.array(marks, bool) & ~self.stop
        """Whether a word is a number or a letter, such as the 2 of "type 2". It is like no other."""
        frequency = np.where(self.ids >= 0, lexicon.frequency[self.ids], 0)
        has_vowel = np.array([not word.isascii() or bool(set(word) & set("aeiouy")) for word in words], bool)
        self.ordinary = (frequency > ORDINARY) & has_vowel & (self.lengths > 2)
        self._may_be_short = ~self.stop & ~(self.known & has_vowel)
        self.rarity = np.log(np.clip(frequency, 100 * RARE, 0.01)) / np.log(100 * RARE)
        self.rarity[self.stop] = FUNCTION_WORD

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def grams(self) -> csr_array:
        """A row for each word, with the counts of its character trigrams."""
        spaced = (f" {word} " for word in self.spellings)
        numbers: dict[str, int] = {}
        rows = ([word[at : at + GRAM] for at in range(len(word) - GRAM + 1)] for word in spaced)
        return counts(*numbered(rows, numbers), len(numbers))

    @cached_property
    def vectors(self) -> np.ndarray:
        """Unit vectors, with a zero row for a word that the layer lacks."""
        return self.layer.units(self.ids)

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """From 0 to 1, place by place: the most that spelling, abbreviation, WordNet or the vectors allow."""
        pairs, back = np.unique(first.astype(np.int64) * len(self) + second, return_inverse=True)
        blocks = np.split(pairs, range(BLOCK_PAIRS, len(pairs), BLOCK_PAIRS))
        return np.concatenate([self._similarity(*np.divmod(block, len(self))) for block in blocks])[back]

    def _similarity(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        cosines = np.vecdot(self.vectors[one], self.vectors[other])
        synonymy = np.sqrt(row_products(self.senses[one], self.senses[other]))
        best = np.maximum.reduce([cosines, synonymy, self._by_spelling(one, other)]).clip(0, 1)
        return np.where(self.keys[one] == self.keys[other], 1, best * ~(self.label[one] | self.label[other]))

    def _by_spelling(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Two words that are both known are no slips for each other, as "hypertension" is not "hypotension".

        Only `one`, the text's word, may be short for the other, and only if it is no word or has no vowel.
        """
        least, most = np.sort([self.lengths[one], self.lengths[other]], axis=0)
        edits, stem, shared = (
            each_pair(scorer, self.spellings[one], self.spellings[other])
            for scorer in (OSA.distance, Prefix.similarity, LCSseq.similarity)
        )
        slip = (edits <= edits_allowed(least).clip(max=1)) & ~(self.known[one] & self.known[other])
        slip |= edits == 0
        shortened = (shared == self.lengths[one]) & (stem > 0) & (least > 1) & self._may_be_short[one]
        return np.maximum.reduce(
            [
                slip * (1 - edits / most),
                (stem >= LEAST_STEM) * 2 * stem / (least + most),
                shortened * SHORTENED,
            ]
        )
