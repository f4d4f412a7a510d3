"""Turns a shard's tokens into the network's word ids, with the same lexicon that reads queries."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl

from ndsm.core.store.text import STARTS_SENTENCE
from ndsm.core.text.lexicon import UNKNOWN, Lexicon
from ndsm.core.text.tokens import fold
from ndsm.core.threads import cached_property
from ndsm_loader.corpus.shards import ANALYSIS, WORD_PATTERN, Shard, ragged, spans
from ndsm_loader.corpus.syntax import Parse

PUNCTUATION, IN_TERM = -3, -4
"""Negative codes that stand in for a word id, after the lexicon's codes for unknown words."""
PREFIX_LETTERS = 4
"""An unknown form is lemmatised only if it shares this many first letters with a glossary's word."""


@dataclass(frozen=True)
class Stream:
    """A shard as word ids. Each token has a word id or a negative code, a row in `Streams.forms`, and flags.

    A term's id is at its first token, and its other tokens have IN_TERM. A form that is read as several words is
    repeated, with no flags. Only a tagged corpus has a `parse`. `first_sentence` is the number, in the whole
    corpus, of the shard's first sentence.
    """

    words: np.ndarray
    forms: np.ndarray
    flags: np.ndarray
    parse: Parse | None
    first_sentence: int

    @cached_property
    def start(self) -> np.ndarray:
        """Each token's index or, inside a term, the index of the term's first token."""
        return np.maximum.accumulate(
            np.where(self.words == IN_TERM, 0, np.arange(len(self.words), dtype=np.int32))
        )

    @cached_property
    def inner(self) -> np.ndarray:
        """Which tokens do not start a sentence."""
        return self.flags & STARTS_SENTENCE == 0

    @cached_property
    def sentence(self) -> np.ndarray:
        """Each token's sentence, from 0."""
        return np.cumsum(~self.inner, dtype=np.int32) - 1

    @property
    def sentences(self) -> int:
        return int(self.sentence[-1]) + 1 if len(self.words) else 0

    def where(self, kept: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The words and the sentences of some of the tokens."""
        positions = np.flatnonzero(kept)
        return self.words.take(positions), self.sentence.take(positions)


def coded(values: np.ndarray, rest: int = 0, named: Mapping[int, int] | None = None) -> np.ndarray:
    """Extend a table by word id so that the negative codes index it too. They get `named` values, or else `rest`."""
    codes = [(named or {}).get(code, rest) for code in range(IN_TERM, 0)]
    return np.append(values, np.array(codes, values.dtype))


class Streams:
    """The shards of a corpus as streams. Each distinct form is looked up in the lexicon only once."""

    def __init__(
        self,
        shards: Sequence[Path],
        forms: pl.Series,
        lexicon: Lexicon,
        rare: Sequence[str] = (),
        analyses: pl.DataFrame | None = None,
    ) -> None:
        """`rare` are words whose forms the tally may not have lemmatised, such as a glossary's.

        An annotated corpus has `analyses`, which give the `word` that stands for each form, lemma and tag.
        `forms` then holds those words too. It is sorted.
        """
        self.shards, self.forms, self.lexicon = shards, forms, lexicon
        self._analyses = analyses
        self.tagged = analyses is not None and bool(analyses["pos"].max())
        lower = forms.str.to_lowercase()
        unknown_keys = [key for term in lexicon.terms for key in term if key not in lexicon.ids]
        prefixes = [fold(word)[:PREFIX_LETTERS] for word in (*rare, *unknown_keys)]
        guessed = lower.str.head(PREFIX_LETTERS).is_in(prefixes).to_numpy()
        known = pl.Series([*lexicon.names, *lexicon.forms], dtype=pl.String).str.to_lowercase()
        needs_lexicon = (
            "[-_'İI]" if lexicon.normaliser.rules.dotless_i else "[-_'İ]"
        )  # Parts, and Turkish capitals.
        may_be_known = (lower.is_in(known.implode()) | forms.str.contains(needs_lexicon)).to_numpy() | guessed
        wordy = forms.str.contains(WORD_PATTERN).to_numpy()
        tried = np.flatnonzero(may_be_known & wordy)
        read = [
            [token.code for token in lexicon.split(form, guess)]
            for form, guess in zip(forms.gather(tried), guessed[tried].tolist(), strict=True)
        ]
        self._lengths = np.ones(len(forms), np.int32)
        self._lengths[tried] = list(map(len, read))
        self._words = np.repeat(np.where(wordy, UNKNOWN, PUNCTUATION).astype(np.int32), self._lengths)
        self._words[ragged(self._lengths, tried)[0]] = list(chain.from_iterable(read))
        term_keys = dict.fromkeys(chain.from_iterable(lexicon.terms))
        self._keys = {key: number for number, key in enumerate(term_keys)}
        self._form_keys = np.full(len(forms), len(self._keys), np.int32)
        if self._keys:
            keyed = np.flatnonzero(
                (self.single_words >= 0) | guessed | lower.is_in(list(self._keys)).to_numpy()
            )
            self._form_keys[keyed] = [
                self._keys.get(lexicon.term_key(form), len(self._keys)) for form in forms.gather(keyed)
            ]

    @property
    def single_words(self) -> np.ndarray:
        """The one word that each form is read as, or a negative code."""
        return np.where(self._lengths == 1, self._words[np.cumsum(self._lengths) - 1], UNKNOWN)

    def words_of(self, table: pl.DataFrame) -> np.ndarray:
        """`single_words` for the rows of a table of forms. An annotated form is read by its lemma."""
        if self._analyses is None:
            return self.single_words[self._rows_of(table["form"])]
        words = table.select(ANALYSIS).join(self._analyses, ANALYSIS, "left", maintain_order="left")["word"]
        return self.single_words[self._rows_of(words)]

    def _rows_of(self, forms: pl.Series) -> np.ndarray:
        return self.forms.search_sorted(forms).to_numpy().astype(np.int32)

    def __len__(self) -> int:
        return len(self.shards)

    def __iter__(self) -> Iterator[Stream]:
        starts, sentences = np.cumsum(self._lengths) - self._lengths, 0
        for path in self.shards:
            shard = Shard.load(path)
            forms = self._rows_of(shard.forms["form"])[shard.tokens]
            if self._analyses is None:
                words, sizes = self._words[starts].take(forms), self._lengths.take(forms)
            else:
                words, sizes = self.words_of(shard.forms)[shard.tokens], np.ones_like(forms)
            if self._keys:
                terms = self._terms(forms, shard.flags)
                words, sizes = np.where(terms == UNKNOWN, words, terms), np.where(terms == UNKNOWN, sizes, 1)
            split = np.flatnonzero(sizes > 1)
            after = np.repeat(split + 1, sizes[split] - 1)
            parts = self._words[spans(starts[forms[split]] + 1, sizes[split] - 1)[0]]
            yield Stream(
                np.insert(words, after, parts),
                np.insert(forms, after, forms[after - 1]),
                np.insert(shard.flags, after, 0),
                Parse(shard.forms["pos"].to_numpy()[shard.tokens], shard.heads, shard.relations)
                if self.tagged
                else None,
                sentences,
            )
            sentences += int(np.count_nonzero(shard.flags & STARTS_SENTENCE))

    def _terms(self, forms: np.ndarray, flags: np.ndarray) -> np.ndarray:
        """For each token: the term that starts there, IN_TERM, or UNKNOWN."""
        spelled, keys = [*self._keys, ""], self._form_keys[forms]
        openings = [self._keys[term[0]] * len(spelled) + self._keys[term[1]] for term in self.lexicon.terms]
        inner = (flags & STARTS_SENTENCE) == 0
        starts = np.flatnonzero(
            np.isin(keys[:-1].astype(np.int64) * len(spelled) + keys[1:], openings) & inner[1:]
        )
        terms, free, reach = np.full(len(forms), UNKNOWN, np.int32), 0, max(map(len, self.lexicon.terms))
        breaks = np.append(np.flatnonzero(~inner), len(forms))
        ends = np.minimum(starts + reach, breaks[np.searchsorted(breaks, starts, "right")])
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            if start >= free:
                word, length = self.lexicon.longest_term(
                    [spelled[key] for key in keys[start:end].tolist()], 0
                )
                if length:
                    free = start + length
                    terms[start], terms[start + 1 : free] = word, IN_TERM
        return terms
