"""Counts what occurs with what, in one shard. Every count is a sum over spans, made by one kernel."""

from functools import partial

import numba
import numpy as np
from scipy.sparse import csr_array

from ndsm.core.text.lexicon import UNKNOWN
from ndsm_loader.corpus.streams import Stream, coded

_BIT_INDEX = np.zeros(67, np.int64)
"""Maps 2**n % 67 to n, which finds the position of a single set bit. The 64 remainders all differ."""
_BIT_INDEX[[2**bit % 67 for bit in range(64)]] = range(64)


def count_spans(
    rows: np.ndarray, starts: np.ndarray, ends: np.ndarray, items: np.ndarray, shape: tuple[int, int]
) -> csr_array:
    """For each occurrence n, add 1 at (rows[n], item) for each item in items[starts[n]:ends[n]].

    A negative item counts for nothing.
    """
    int32 = partial(np.ascontiguousarray, dtype=np.int32)
    counts, columns, offsets = _count_spans(int32(rows), int32(starts), int32(ends), int32(items), *shape)
    matrix = csr_array((counts, columns, offsets.astype(np.int32) if len(counts) < 2**31 else offsets), shape)
    matrix.has_canonical_format = True
    return matrix


@numba.njit(nogil=True, cache=True)
def _count_spans(
    rows: np.ndarray, starts: np.ndarray, ends: np.ndarray, items: np.ndarray, height: int, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The kernel of `count_spans`, which returns the arrays of a CSR matrix.

    It sorts the occurrences by row, so that one row's counts stay in the processor's cache. A bit set of the columns
    that a row has touched then gives them in order.
    """
    first, reach = np.zeros(height + 2, np.int64), np.zeros(height, np.int64)
    for n in range(len(rows)):
        first[rows[n] + 2] += 1
        reach[rows[n]] += ends[n] - starts[n]
    first = np.cumsum(first)
    spans = np.empty((len(rows), 2), np.int32)
    for n in range(len(rows)):
        slot = first[rows[n] + 1]
        spans[slot, 0], spans[slot, 1] = starts[n], ends[n]
        first[rows[n] + 1] += 1
    room = np.minimum(reach, width).sum()
    counts, columns = np.empty(room, np.uint32), np.empty(room, np.int32)
    offsets = np.zeros(height + 1, np.int64)
    totals, seen, size = np.zeros(width, np.uint32), np.zeros(width // 64 + 1, np.uint64), 0
    for row in range(height):
        for slot in range(first[row], first[row + 1]):
            for position in range(spans[slot, 0], spans[slot, 1]):
                item = items[position]
                if item >= 0:
                    totals[item] += 1
                    seen[item >> 6] |= np.uint64(1) << np.uint64(item & 63)
        for block in range(len(seen) if reach[row] else 0):
            bits, seen[block] = seen[block], 0
            while bits:
                lowest = bits & ~(bits - np.uint64(1))
                column = 64 * block + _BIT_INDEX[lowest % np.uint64(67)]
                columns[size], counts[size], totals[column] = column, totals[column], 0
                size += 1
                bits ^= lowest
        offsets[row + 1] = size
    return counts[:size], columns[:size], offsets


def sentence_sets(stream: Stream, kept: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each sentence's distinct kept words in rising order, their sentences, and where each sentence starts."""
    words, sentences = stream.where(kept)
    keys = (sentences.astype(np.int64) << 32) | words
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]
    sentences = (keys >> 32).astype(np.int32)
    return keys.astype(np.int32), sentences, _offsets(sentences, stream)


def _offsets(sentences: np.ndarray, stream: Stream) -> np.ndarray:
    return np.append(0, np.cumsum(np.bincount(sentences, minlength=stream.sentences))).astype(np.int32)


def shared_sentences(stream: Stream, words: int) -> csr_array:
    """Count the sentences that have both words, in the lower triangle. The diagonal counts those with each word."""
    items, sentences, offsets = sentence_sets(stream, stream.words >= 0)
    return count_spans(items, offsets[sentences], np.arange(1, len(items) + 1), items, (words, words))


def window_counts(
    stream: Stream,
    stop: np.ndarray,
    window: int,
    rows: np.ndarray,
    firsts: np.ndarray,
    lasts: np.ndarray,
    height: int,
) -> csr_array:
    """Counts the `window` content words on each side of the tokens firsts[n] to lasts[n], under rows[n].

    An unknown word takes up a position in a window. No window leaves its sentence.
    """
    content = coded(~stop, named={UNKNOWN: True})[stream.words]
    items, sentences = stream.where(content)
    offsets, sentence = _offsets(sentences, stream), stream.sentence[firsts]
    passed = np.cumsum(content, dtype=np.int32)
    left, right = passed[firsts] - content[firsts], passed[lasts]
    starts = np.concatenate([np.maximum(left - window, offsets[sentence]), right])
    ends = np.concatenate([left, np.minimum(right + window, offsets[sentence + 1])])
    return count_spans(np.tile(rows, 2), starts, ends, items, (height, len(stop)))
