"""Finds the pairs of words that make a compound or a set phrase, as "cheese" and "cake" do."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm.core.measures.availability import RARE, as_shares, familiarity
from ndsm.core.store.senses import SENSE_POS
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.lexicon import UNKNOWN
from ndsm.core.text.tokens import parts
from ndsm.core.wordnet.database import WordNet
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.core.wordnet.own_entries import OwnEntries

LISTED, NAME, UNLISTED = 1.0, 0.5, 0.3
"""The evidence of an entry in WordNet, of one that is a name, and of a closed compound that only wordfreq has."""
MIN_COUNT, SURE_COUNT = 2, 30
"""A phrase of a text is evidence in proportion to its count, and as good as an entry at SURE_COUNT."""
MIN_LIFT = 8
"""A phrase must occur this many times as often as its words would meet by chance."""
MAX_PHRASES = 100_000
MIN_HALF_LETTERS = 3
"""Each half of a closed compound has at least this many letters."""
MIN_FREQUENCY = 2e-8
"""A word of general English counts as attested if it is more frequent than this."""


class Compound(NamedTuple):
    """Two words, by their ids, and how they are written together."""

    first: int
    second: int
    evidence: float
    phrase: str


def collocations(counts: csr_array) -> csr_array:
    """The evidence for each set phrase, given how often each word stands just before each other."""
    cells = counts.tocoo()
    common = np.flatnonzero((cells.data >= MIN_COUNT) & (cells.row != cells.col))
    first, second, times = cells.row[common], cells.col[common], cells.data[common].astype(np.float64)
    lift = times * counts.sum() / counts.sum(axis=1)[first] / counts.sum(axis=0)[second]
    kept = np.flatnonzero(lift >= MIN_LIFT)
    kept = kept[np.argsort(-times[kept] * np.log(lift[kept]), kind="stable")[:MAX_PHRASES]]
    return csr_array(
        (np.minimum(times[kept] / SURE_COUNT, LISTED), (first[kept], second[kept])), counts.shape
    )


def written_apart(phrases: csr_array, names: list[str]) -> Iterator[Compound]:
    """The pairs in a matrix of `collocations`."""
    for (first, second), evidence in phrases.todok().items():
        yield Compound(int(first), int(second), evidence, f"{names[first]} {names[second]}")


def listed_compounds(
    wordnet: WordNet, dictionary: Dictionary, word_of: Callable[[str], int]
) -> Iterator[Compound]:
    """WordNet's entries of two words, and the words of WordNet and wordfreq that are two words closed up.

    Each half of a closed compound is a common word that also stands in an open one. A name such as Dayton is not
    made of its parts, and nor is an inflection such as "finding", unless its second half has the inflection.
    """

    def inflected(form: str) -> bool:
        return any(dictionary.base_forms(form, pos) for pos in range(len(SENSE_POS)))

    frequencies = general_frequencies("en")
    written = {word for synset in wordnet.synsets for word in synset.words}
    entries = {word.lower(): NAME for word in written} | {word: LISTED for word in written if word.islower()}
    free: set[str] = set()
    splits = []
    for entry, evidence in entries.items():
        if len(halves := re.split("[ -]", entry)) == 2:
            free.update(half for half in halves if evidence == LISTED and frequencies.get(half, 0) > RARE)
            splits.append((halves, evidence, entry))
    unlisted = {word: UNLISTED for word, frequency in frequencies.items() if frequency > MIN_FREQUENCY}
    for word, evidence in (unlisted | entries).items():
        for cut in range(MIN_HALF_LETTERS, len(word) - MIN_HALF_LETTERS + 1) if evidence != NAME else ():
            if word[:cut] in free and word[cut:] in free and inflected(word) <= inflected(word[cut:]):
                splits.append(([word[:cut], word[cut:]], evidence, word))
    for halves, evidence, phrase in splits:
        first, second = map(word_of, halves)
        if first != second and UNKNOWN not in (first, second):
            yield Compound(first, second, evidence, phrase)


def own_compounds(wordnet: WordNet, entries: OwnEntries, word_of: Callable[[str], int]) -> Iterator[Compound]:
    """Of another language: its wordnet's phrases of two content words, and its closed compounds."""
    lexicon, normaliser = entries.lexicon, entries.lexicon.normaliser
    listed = {word: LISTED for synset in wordnet.synsets for word in synset.words}
    for phrase, evidence in (dict.fromkeys(lexicon.names, UNLISTED) | listed).items():
        tokens = [part for token in normaliser.tokens(phrase) for part in parts(token)]
        halves = [part.word for part in entries.parts(phrase)] if len(tokens) == 1 else tokens
        words = {word_of(half): None for half in halves if not normaliser.is_function_word(half)}
        if len(words) == 2 and UNKNOWN not in words:
            first, second = words
            yield Compound(first, second, evidence, phrase)


def compound_edges(compounds: list[Compound], frequency: np.ndarray) -> tuple[csr_array, pl.Series]:
    """The shares of an edge in each direction for each pair, and each edge's best attested phrase.

    A share favours a frequent word, and one with few compounds: "cheese" says more of "cottage" than "house" does.
    """
    schema = {"first": pl.Int32, "second": pl.Int32, "evidence": pl.Float64, "phrase": pl.String}
    pairs = pl.DataFrame(compounds, schema, orient="row")
    both = pl.concat(
        [pairs, pairs.select(first="second", second="first", evidence="evidence", phrase="phrase")]
    )
    edges = both.sort("first", "second", -pl.col("evidence"), "phrase").unique(
        ["first", "second"], keep="first", maintain_order=True
    )
    sources, targets, evidence = (edges[name].to_numpy() for name in ("first", "second", "evidence"))
    weights = evidence * np.sqrt(familiarity(frequency)[targets] / np.bincount(targets, evidence)[targets])
    return as_shares(csr_array((weights, (sources, targets)), (len(frequency),) * 2)), edges["phrase"]
