"""What a network keeps of the text itself: example sentences, and the abbreviations that it defines."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from ndsm_loader.corpus.shards import SPACED, STARTS_SENTENCE, Shard, spans
from ndsm_loader.corpus.streams import Stream

EXAMPLES = 2
MAX_LONG_FORM_TOKENS = 12
_ABBREVIATION = r"^\p{L}*\p{Lu}[\p{L}\d-]*\p{Lu}[\p{L}\d]*$"
IDEAL_TOKENS = (8, 30)
UNIDEAL = 1 << 48
"""Added to a sentence's number, so that the least number is the first sentence of a good length."""


def unideal(stream: Stream) -> np.ndarray:
    """Whether each sentence is too short or too long to be a good example."""
    lengths = np.bincount(stream.sentence)
    return (lengths < IDEAL_TOKENS[0]) | (lengths > IDEAL_TOKENS[1])


def first_examples(stream: Stream) -> pl.DataFrame:
    """Each word's first sentences in a shard."""
    words, sentences = stream.where(stream.words >= 0)
    quotes = np.arange(stream.sentences) + UNIDEAL * unideal(stream)
    quotes, tables = quotes[sentences], []
    for _ in range(EXAMPLES):
        first = np.full(words.max(initial=0) + 1, 2 * UNIDEAL)
        np.minimum.at(first, words, quotes)
        tables.append(pl.DataFrame({"word": np.arange(len(first)), "quote": first}))
        quotes[quotes == first[words]] = 2 * UNIDEAL
    return pl.concat(tables).filter(pl.col("quote") < 2 * UNIDEAL)


def best_examples(table: pl.DataFrame) -> pl.DataFrame:
    return table.sort("word", "quote").group_by("word", maintain_order=True).head(EXAMPLES)


def _written(shard: Shard, places: np.ndarray, first: np.ndarray) -> list[str]:
    """Runs of tokens as text. `first` marks where each run starts."""
    if not len(places):
        return []
    forms = shard.forms["form"]
    spellings = pl.concat([forms, " " + forms, "\n" + forms])
    ways = np.where(first, 2, (shard.flags[places] & SPACED) > 0)
    return spellings.gather(shard.tokens[places] + ways * len(forms)).str.join("").item().split("\n")[1:]


def abbreviations(shard: Shard) -> Iterator[tuple[str, str]]:
    """Each "long form (LF)" and "LF (long form)" whose letters fit (Schwartz and Hearst 2003)."""
    forms, tokens = shard.forms["form"], shard.tokens
    short = forms.str.contains(_ABBREVIATION).to_numpy() & (forms.str.len_chars() <= 10).to_numpy()
    marks = np.flatnonzero(forms.is_in(["(", ")"]).to_numpy()[tokens[1:]]) + 1
    opens = (forms == "(").to_numpy()[tokens[marks]]
    paired = np.flatnonzero(
        opens[:-1] & ~opens[1:] & (np.diff(marks) > 1) & (np.diff(marks) <= MAX_LONG_FORM_TOKENS)
    )
    left, right = marks[paired], marks[paired + 1]

    def written(at: np.ndarray, begin: np.ndarray, end: np.ndarray) -> Iterator[tuple[str, str]]:
        kept = short[tokens[at]] & (begin < end)
        texts = _written(shard, *spans(begin[kept], (end - begin)[kept]))
        return zip(forms.gather(tokens[at[kept]]), texts, strict=True)

    for abbreviation, inside in written(left - 1, left + 1, right):
        if long_form(abbreviation, inside) == inside:
            yield abbreviation, inside
    left = left[right == left + 2]
    starts = np.flatnonzero(shard.flags & STARTS_SENTENCE)
    begin = np.maximum(left - MAX_LONG_FORM_TOKENS, starts[np.searchsorted(starts, left, "right") - 1])
    for abbreviation, before in written(left + 1, begin, left):
        if long := long_form(abbreviation, before):
            yield abbreviation, long


def long_form(abbreviation: str, before: str) -> str | None:
    """The shortest end of `before` that has the abbreviation's letters in order, the first starting a word."""
    letters, text, at = [c for c in abbreviation.lower() if c.isalnum()], before.lower(), len(before)
    initials = list(re.finditer(r"\b\w", text))[-len(letters) :]
    exact = [initial[0] for initial in initials] == letters  # Or "DID" would stand for "disorder" alone.
    at = initials[0].start() if exact else at
    for place in reversed(range(0 if exact else len(letters))):
        at = text.rfind(letters[place], 0, at)
        while at > 0 and place == 0 and text[at - 1].isalnum():
            at = text.rfind(letters[place], 0, at)
        if at < 0:
            return None
    long = before[at:].strip("\"'“” ")
    fits = len(long) > len(abbreviation) + 2 and len(long.split()) <= min(len(letters) + 3, 2 * len(letters))
    fits &= " " in long or "-" in long or len(letters) < 3 or len(long) > 11
    return long if fits and not set(long) & set(",;:()") and abbreviation not in long else None
