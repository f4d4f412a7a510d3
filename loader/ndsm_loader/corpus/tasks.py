"""What a worker makes of one shard in each pass, and how the shards' results add up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm.core.text.lexicon import UNKNOWN_STOP
from ndsm_loader.corpus import patterns, quotes
from ndsm_loader.corpus.counting import shared_sentences, window_counts
from ndsm_loader.corpus.phrases import count_phrases
from ndsm_loader.corpus.pos import count_frames
from ndsm_loader.corpus.streams import Stream

Tables = tuple[np.ndarray, np.ndarray]
"""Two look-up tables: the words' roles in a phrase, or the words' and the forms' tags."""


@dataclass
class Counts:
    """The counts of a shard, or of the whole corpus once its shards are added up."""

    words: np.ndarray
    sentences: int
    shared: csr_array
    window: csr_array
    phrases: csr_array
    frames: np.ndarray

    def add(self, other: "Counts") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


def count_shard(stream: Stream, stop: np.ndarray, window: int, roles: Tables, kinds: np.ndarray) -> Counts:
    positions = np.flatnonzero(stream.words >= 0).astype(np.int32)
    words = stream.words[positions]
    worded = stream.sentence[stream.words >= UNKNOWN_STOP]
    return Counts(
        np.bincount(words, minlength=len(stop)),
        int(np.count_nonzero(np.diff(worded, prepend=-1))),
        shared_sentences(stream, len(stop)),
        window_counts(stream, stop, window, words, positions, positions, len(stop)),
        count_phrases(stream, *roles),
        count_frames(stream, kinds),
    )


@dataclass
class CorpusEvidence:
    """The common phrases' contexts, the patterns, and each word's examples."""

    phrases: csr_array
    min_count: int
    contexts: csr_array
    patterns: pl.DataFrame
    examples: pl.DataFrame

    def add(self, other: "CorpusEvidence") -> None:
        self.contexts = self.contexts + other.contexts
        self.patterns = patterns.merged(self.patterns, other.patterns)
        self.examples = quotes.best_examples(self.examples, other.examples)


def gather_shard(
    stream: Stream,
    phrases: csr_array,
    min_count: int,
    contexts_of: Callable[[Stream], csr_array],
    tags: Tables,
) -> CorpusEvidence:
    matches = patterns.find_patterns(stream, *tags)

    return CorpusEvidence(phrases, min_count, contexts_of(stream), matches, quotes.first_examples(stream))
