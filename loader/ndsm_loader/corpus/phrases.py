"""Counts two-word phrases, and the contexts of the common ones, which trained compositions learn from."""

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.text import lists
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.tokens import is_number
from ndsm_loader.corpus.counting import count_spans, sentence_sets, window_counts
from ndsm_loader.corpus.dependencies import DependencyWindow
from ndsm_loader.corpus.streams import IN_TERM, Stream, coded

MAX_PHRASES, MAX_HEADS = 150_000, 1_500
"""A modifier's phrases are stored in one record, whose size is limited."""
MIN_COUNT, MAX_THRESHOLD, TOKENS_PER_COUNT = 5, 20, 3_500_000
"""The count that a phrase needs grows with the corpus, from 5 to 20."""


def phrase_roles(lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """Which words may be in a phrase, and which may stand inside one, as in "use the knowledge"."""
    names = lexicon.names
    between = np.isin(names, list(lists.english()["determiners"])) & (lexicon.normaliser.language == "en")
    return ~lexicon.stop & np.array([not is_number(name) for name in names]), between


def _occurrences(stream: Stream, member: np.ndarray, between: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The token indexes of each modifier and of its head."""
    positions = np.flatnonzero(~coded(between, named={IN_TERM: True})[stream.words]).astype(np.int32)
    eligible = coded(member)[stream.words[positions]]
    pairs = np.flatnonzero(eligible[:-1] & eligible[1:] & (np.diff(stream.sentence[positions]) == 0))
    return positions[pairs], positions[pairs + 1]


def count_phrases(stream: Stream, member: np.ndarray, between: np.ndarray) -> csr_array:
    modifiers, heads = _occurrences(stream, member, between)
    return count_spans(stream.words[modifiers], heads, heads + 1, stream.words, (len(member), len(member)))


def common_phrases(counts: csr_array, tokens: int) -> tuple[csr_array, int]:
    """The phrases to keep, each numbered from 1 in the order of storage, and the count that they all reach."""
    min_count = min(max(tokens // TOKENS_PER_COUNT, MIN_COUNT), MAX_THRESHOLD)
    if counts.nnz > MAX_PHRASES:
        min_count = max(min_count, int(np.partition(counts.data, -MAX_PHRASES - 1)[-MAX_PHRASES - 1]) + 1)
    counts.data[counts.data < min_count] = 0
    counts.eliminate_zeros()
    for row in np.flatnonzero(np.diff(counts.indptr) > MAX_HEADS):
        row_counts = counts.data[counts.indptr[row] : counts.indptr[row + 1]]
        row_counts[np.argsort(row_counts, kind="stable")[:-MAX_HEADS]] = 0
    counts.eliminate_zeros()
    counts.data[:] = np.arange(1, counts.nnz + 1)
    return counts, min_count


def phrase_contexts(
    stream: Stream,
    kept: csr_array,
    roles: tuple[np.ndarray, np.ndarray],
    stop: np.ndarray,
    window: int | np.ndarray | DependencyWindow,
) -> csr_array:
    """Each kept phrase's contexts: in a window, among the marked words of its sentences, or in the parse."""
    modifiers, heads = _occurrences(stream, *roles)
    numbers = kept[stream.words[modifiers], stream.words[heads]] if len(heads) else np.zeros(0)
    modifiers, heads = modifiers[numbers > 0], heads[numbers > 0]
    rows = numbers[numbers > 0].astype(np.int32) - 1
    if isinstance(window, int):
        return window_counts(stream, stop, window, rows, modifiers, heads, kept.nnz)
    if isinstance(window, DependencyWindow):
        return window.around(stream, rows, modifiers, heads, kept.nnz)
    items, _, offsets = sentence_sets(stream, coded(window)[stream.words])
    sentences = stream.sentence[modifiers]
    return count_spans(rows, offsets[sentences], offsets[sentences + 1], items, (kept.nnz, len(stop)))


def without_own_words(contexts: csr_array, kept: csr_array) -> csr_array:
    """Remove each phrase's two words from its sentence contexts, just as a word is not its own context."""
    sizes = np.diff(contexts.indptr)
    for words in kept.tocoo().coords:
        contexts.data[contexts.indices == np.repeat(words.astype(np.int32), sizes)] = 0
    contexts.eliminate_zeros()
    return contexts
