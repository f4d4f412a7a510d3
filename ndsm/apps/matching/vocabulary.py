"""The words of a glossary and of the texts that are sought in it, and how alike any two of them are."""

from collections.abc import Sequence
from itertools import starmap

import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Prefix
from scipy.sparse import csr_array

from ndsm.apps.matching.arrays import BLOCK_PAIRS, each_pair, numbered, row_products
from ndsm.core.text.lexicon import UNKNOWN
from ndsm.core.text.tokens import unaccented
from ndsm.core.threads import blocks, cached_property
from ndsm.graph.graph import Graph
from ndsm.reading.grammar import NUMERALS
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.reading.spelling import RARE, edits_allowed

MIN_ORDINARY_FREQUENCY, MAX_ACRONYM_LETTERS = 1e-5, 4
"""A word with a vowel is seldom an abbreviation if it is more frequent than this, or is known and longer."""
MIN_STEM_LETTERS = 4


def senses_of(graph: Graph, forms: Sequence[str]) -> csr_array:
    """A row for each form, with the square root of each sense's prior. Exact synonyms have a dot product of 1."""
    if not has_senses(graph):
        return csr_array((len(forms), 1), dtype=np.float32)
    inventory = inventory_of(graph)
    written = inventory.dictionary.written
    entries = [written(form) or written(_word_of(graph, form)) for form in forms]
    senses = np.concatenate([np.zeros(0, np.int32), *(entry.senses for entry in entries if entry)])
    priors = np.concatenate([np.zeros(0, np.float32), *(entry.priors for entry in entries if entry)])
    starts = np.cumsum([0, *(len(entry.senses) if entry else 0 for entry in entries)])
    return csr_array((np.sqrt(priors), senses, starts), (len(forms), len(inventory)))


def _word_of(graph: Graph, form: str) -> str:
    """The network's word that a form is read as, or else the form."""
    tokens = graph.lexicon.read_token(form)
    return (len(tokens) == 1 and tokens[0].word) or form


class Vocabulary:
    """Each array has an element for each word. The forms of one word have the same id in `lemmas`."""

    def __init__(self, graph: Graph, words: Sequence[str]) -> None:
        lexicon = graph.lexicon
        self.words = np.array(words, object)
        self.layer = graph.vector_layer("encoder" if "encoder" in graph.layers else None)
        self.spellings = np.array(list(map(unaccented, words)), object)
        self.lengths = np.fromiter(map(len, self.spellings), np.int32, len(words))
        readings = map(lexicon.read_token, words)
        self.ids = np.array([tokens[0].id if len(tokens) == 1 else UNKNOWN for tokens in readings], np.int32)
        self.senses = senses_of(graph, words)
        self.known = (self.ids >= 0) | (np.diff(self.senses.indptr) > 0)
        lemmas = [
            NUMERALS.get(word.lower())
            or unaccented(lexicon.spellings[word_id] if word_id >= 0 else lexicon.lemma(word))
            for word, word_id in zip(words, self.ids.tolist(), strict=True)
        ]
        self.lemmas, _ = numbered([lemmas], {})
        self.stop = np.array([lexicon.normaliser.is_stop(word) and word.islower() for word in words], bool)
        marks = [len(lemma) == 1 or lemma[0].isdigit() or lemma[-1].isdigit() for lemma in lemmas]
        self.label = np.array(marks, bool) & ~self.stop
        """Whether a word is a number or a letter, such as the 2 of "type 2". It is like no other."""
        frequency = np.where(self.ids >= 0, lexicon.frequency[self.ids], 0)
        has_vowel = np.array([not word.isascii() or bool(set(word) & set("aeiouy")) for word in words], bool)
        frequent = (frequency > MIN_ORDINARY_FREQUENCY) & (self.lengths > 2)
        self.ordinary = has_vowel & (frequent | self.known & (self.lengths > MAX_ACRONYM_LETTERS))
        self._may_be_short = ~self.stop & ~(self.known & has_vowel)
        self.rarity = np.log(np.clip(frequency, 100 * RARE, 0.01)) / np.log(100 * RARE) * ~self.stop

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def vectors(self) -> np.ndarray:
        """Unit vectors, with a zero row for a word that the layer lacks."""
        return self.layer.units(self.ids)

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The similarity of each pair of words, from 0 to 1: the highest by spelling, WordNet or vectors."""
        pairs, inverse = np.unique(first.astype(np.int64) * len(self) + second, return_inverse=True)
        batches = (np.divmod(pairs[rows], len(self)) for rows in blocks(len(pairs), BLOCK_PAIRS))
        return np.concatenate([np.zeros(0), *starmap(self._similarity, batches)])[inverse]

    def _similarity(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        cosines = np.vecdot(self.vectors[one], self.vectors[other])
        synonymy = np.sqrt(row_products(self.senses[one], self.senses[other]))
        best = np.maximum.reduce([cosines, synonymy, self._by_spelling(one, other)]).clip(0, 1)
        return np.where(
            self.lemmas[one] == self.lemmas[other], 1, best * ~(self.label[one] | self.label[other])
        )

    def _by_spelling(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Two words that are both known are not typos of each other, as "hypertension" is not "hypotension".

        Only `one`, the text's word, may be short for the other, and only if it is no word or has no vowel.
        """
        shorter, longer = np.sort([self.lengths[one], self.lengths[other]], axis=0)
        edits, stem, shared = (
            each_pair(scorer, self.spellings[one], self.spellings[other])
            for scorer in (OSA.distance, Prefix.similarity, LCSseq.similarity)
        )
        is_typo = (edits <= edits_allowed(shorter).clip(max=1)) & ~(self.known[one] & self.known[other])
        is_typo |= edits == 0
        shortened = (shared == self.lengths[one]) & (stem > 0) & (shorter > 1) & self._may_be_short[one]
        by_stem = (stem >= MIN_STEM_LETTERS) * 2 * stem / (shorter + longer)
        return np.maximum.reduce([is_typo * (1 - edits / longer), by_stem, shortened])
