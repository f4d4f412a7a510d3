"""Chooses example sentences, and finds the abbreviations that a text defines."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from ndsm.core.store.text import SPACED, STARTS_SENTENCE
from ndsm_loader.corpus.shards import Shard
from ndsm_loader.corpus.streams import Stream

EXAMPLES = 2
_ABBREVIATION = r"^\p{L}*\p{Lu}[\p{L}\d-]*\p{Lu}[\p{L}\d]*$"
MIN_EXAMPLE_TOKENS, MAX_EXAMPLE_TOKENS = 8, 30
UNIDEAL = 1 << 48
"""Added to the number of a sentence that is too short or too long, so that the minimum is a good example."""


def quote_numbers(stream: Stream, sign: int = 1) -> np.ndarray:
    """Each sentence's number in the corpus, plus `sign` × UNIDEAL if its length makes it a poor example."""
    lengths = np.bincount(stream.sentence)
    is_unideal = (lengths < MIN_EXAMPLE_TOKENS) | (lengths > MAX_EXAMPLE_TOKENS)
    return stream.first_sentence + np.arange(len(lengths)) + sign * UNIDEAL * is_unideal


def first_examples(stream: Stream) -> pl.DataFrame:
    """Each word's first sentences in a shard."""
    words, sentences = stream.where(stream.words >= 0)
    quotes, tables = quote_numbers(stream)[sentences], []
    for _ in range(EXAMPLES):
        first = np.full(words.max(initial=0) + 1, 2 * UNIDEAL)
        np.minimum.at(first, words, quotes)
        tables.append(pl.DataFrame({"word": np.arange(len(first)), "quote": first}))
        quotes[quotes == first[words]] = 2 * UNIDEAL
    return best_examples(*tables).filter(pl.col("quote") < 2 * UNIDEAL)


def best_examples(*tables: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(tables).sort("word", "quote").group_by("word", maintain_order=True).head(EXAMPLES)


def abbreviations(shard: Shard) -> Iterator[tuple[str, str]]:
    """Yield each abbreviation and its long form, from "long form (LF)" and "LF (long form)".

    As in Schwartz and Hearst (2003), a long form has at most twice as many tokens as its abbreviation has characters.
    """
    column, tokens, flags = shard.forms["form"], shard.tokens, shard.flags
    forms = column.to_list()
    is_short = (column.str.contains(_ABBREVIATION) & (column.str.len_chars() <= 10)).to_numpy()[tokens]
    brackets = np.flatnonzero((column == "(").to_numpy()[tokens[1:-1]]) + 1

    def text(start: int, end: int) -> str:
        pairs = zip(tokens[start:end].tolist(), flags[start:end].tolist(), strict=True)
        return "".join(" " * (flag & SPACED) + forms[token] for token, flag in pairs).strip()

    for bracket in brackets[is_short[brackets - 1]]:
        short = forms[tokens[bracket - 1]]
        inside, closed, _ = text(bracket + 1, bracket + 2 + 2 * len(short)).partition(")")
        if closed and long_form(short, inside) == inside:
            yield short, inside
    starts = np.flatnonzero(flags & STARTS_SENTENCE)
    for bracket in brackets[is_short[brackets + 1]]:
        short, start = forms[tokens[bracket + 1]], starts[starts.searchsorted(bracket, "right") - 1]
        before = text(max(start, bracket - 2 * len(short)), bracket)
        if text(bracket + 2, bracket + 3) == ")" and (long := long_form(short, before)):
            yield short, long


def long_form(abbreviation: str, before: str) -> str | None:
    """The shortest end of `before` that has the abbreviation's letters in order (Schwartz and Hearst 2003).

    The first letter must start a word.
    """
    letters, text, start = [c for c in abbreviation.lower() if c.isalnum()], before.lower(), len(before)
    initials = list(re.finditer(r"\b\w", text))[-len(letters) :]
    exact = [initial[0] for initial in initials] == letters  # Or "DID" would stand for "disorder" alone.
    start = initials[0].start() if exact else start
    for index in reversed(range(0 if exact else len(letters))):
        start = text.rfind(letters[index], 0, start)
        while start > 0 and index == 0 and text[start - 1].isalnum():
            start = text.rfind(letters[index], 0, start)
        if start < 0:
            return None
    long = before[start:].strip("\"'“” ")
    fits = len(long) > len(abbreviation) + 2 and len(long.split()) <= min(len(letters) + 3, 2 * len(letters))
    fits &= " " in long or "-" in long or len(letters) < 3 or len(long) > 11
    return long if fits and not set(long) & set(",;:()") and abbreviation not in long else None
