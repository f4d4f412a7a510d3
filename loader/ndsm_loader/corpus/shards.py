"""A shard of the corpus as numbered tokens, split into sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ndsm.core.store.text import STARTS_SENTENCE
from ndsm.core.text import lists
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.documents.passages import BLANK_LINES, JOINED_LINE, TERMINATORS, Passage

SENTENCE, DOCUMENT = "\x01", "\x02"
"""Marks, set between spaces, for the start of a sentence and of a document."""
LINE = "\n"
"""Set between spaces where a passage starts and where a line ends. It makes no token."""
STARTS_DOCUMENT = 4
"""A bit of a token's flags, beside the two that are stored with the text."""
ANALYSIS = ("form", "lemma", "pos", "written")
"""The columns that tell the rows of an annotated shard's `forms` apart."""
MAX_SENTENCE_TOKENS = 400
WORD_PATTERN = r"[\p{L}\p{N}]"
_ARRAYS = ("tokens", "flags", "lines", "heads", "relations")


@dataclass(frozen=True)
class Shard:
    """A part of the corpus. `tokens` are row numbers in `forms`, a table of the distinct forms and their counts.

    In an annotated shard, the table has a row for each form, lemma and tag, and `heads` and `relations` hold the
    trees.
    """

    forms: pl.DataFrame
    tokens: np.ndarray
    flags: np.ndarray
    lines: np.ndarray
    """For each line, as `Places` counts them, how many of the tokens come before it."""
    cut_sentences: int = 0
    heads: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    relations: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))

    def save(self, path: Path) -> None:
        np.savez(path.with_suffix(".npz"), allow_pickle=False, **self.to_arrays())

    @classmethod
    def load(cls, path: Path) -> "Shard":
        with np.load(path.with_suffix(".npz")) as arrays:
            return cls.from_arrays(arrays)

    def to_arrays(self) -> dict[str, np.ndarray]:
        forms = np.frombuffer(self.forms.write_ipc(None).getvalue(), np.uint8)
        return {"forms": forms} | {name: getattr(self, name) for name in _ARRAYS}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Shard":
        return cls(pl.read_ipc(arrays["forms"].tobytes()), **{name: arrays[name] for name in _ARRAYS})


def spans(starts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indexes in these spans, one span after another, and a mask of those that start a span."""
    ends = np.cumsum(sizes, dtype=np.int32)
    positions = np.repeat((starts + sizes - ends).astype(np.int32, copy=False), sizes)
    positions += np.arange(len(positions), dtype=np.int32)
    first = np.zeros(len(positions) + 1, bool)
    first[ends - sizes] = True
    return positions, first[:-1]


def ragged(lengths: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`spans` for the `chosen` ones among lists of these `lengths`, which are stored end to end."""
    return spans((np.cumsum(lengths, dtype=np.int32) - lengths)[chosen], lengths[chosen])


def _marked(passage: Passage) -> str:
    """A passage's text, with marks where its documents, sentences and lines start."""
    text = passage.text.replace(SENTENCE, " ").replace(DOCUMENT, " ")
    line_end = f" {LINE} {SENTENCE} " if passage.by_line else f" {LINE} "
    text = (
        BLANK_LINES.sub(lambda blank: f"{blank[0]}{DOCUMENT} ", text)
        .replace("\n", line_end)
        .replace(JOINED_LINE, f" {LINE} ")
    )
    return f"{DOCUMENT if passage.opens else SENTENCE} {LINE} {text}"


def tokenise_shard(passages: Sequence[Passage], normaliser: Normaliser) -> Shard:
    """Split passages into tokens and sentences. Each distinct run between spaces is tokenised only once.

    A passage ends where a sentence does, so any grouping of passages into shards gives the same sentences.
    """
    runs, run_ids = _factorise(pl.Series(list(map(_marked, passages))).str.split(" ").explode())
    tokenised = list(map(normaliser.tokens, runs))
    forms, form_ids = _factorise(pl.Series(list(chain.from_iterable(tokenised)), dtype=pl.String))
    lengths = np.array(list(map(len, tokenised)), np.int32)
    positions, spaced = ragged(lengths, run_ids)
    lines = np.cumsum(lengths[run_ids], dtype=np.int32)[(runs == LINE).to_numpy()[run_ids]]
    return _into_sentences(forms, form_ids[positions], spaced, lines, normaliser)


def _factorise(strings: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """The distinct strings, and the index of each string among them."""
    ids = strings.cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy().astype(np.int32)
    examples = np.zeros(ids.max() + 1, np.int32)
    examples[ids] = np.arange(len(ids), dtype=np.int32)
    return strings.gather(examples), ids


def _into_sentences(
    forms: pl.Series, tokens: np.ndarray, spaced: np.ndarray, lines: np.ndarray, normaliser: Normaliser
) -> Shard:
    """Turn the tokens that mark sentences and documents into flags on the tokens that follow them."""
    marks = forms.replace_strict(
        {SENTENCE: STARTS_SENTENCE, DOCUMENT: STARTS_SENTENCE | STARTS_DOCUMENT},
        default=0,
        return_dtype=pl.UInt8,
    ).to_numpy()[tokens]
    if not normaliser.pretokenised:
        marks[_sentence_starts(forms, tokens, spaced, normaliser.rules.stop)] |= STARTS_SENTENCE
    kept = ~forms.is_in([SENTENCE, DOCUMENT]).to_numpy()[tokens]
    marked = np.flatnonzero(marks)
    dropped = np.flatnonzero(~kept)
    following = marked - np.searchsorted(dropped, marked)  # The next real token takes a mark.
    lines = lines - np.searchsorted(dropped, lines)
    tokens, flags = tokens[kept], np.append(spaced[kept].view(np.uint8), np.uint8(0))
    np.bitwise_or.at(flags, following, marks[marked])
    return finished_shard(pl.DataFrame({"form": forms}), tokens, flags[:-1], lines)


def finished_shard(
    forms: pl.DataFrame, tokens: np.ndarray, flags: np.ndarray, lines: np.ndarray, **tree: np.ndarray
) -> Shard:
    """Make a shard: split its overlong sentences, and count its forms."""
    starts = np.flatnonzero(flags & STARTS_SENTENCE)
    lengths = np.diff(starts, append=len(tokens))
    long = lengths > MAX_SENTENCE_TOKENS
    for start, length in zip(starts[long], lengths[long], strict=True):
        flags[start : start + length : MAX_SENTENCE_TOKENS] |= STARTS_SENTENCE
    return Shard(
        forms.hstack(_form_counts(forms, tokens, flags)), tokens, flags, lines, int(long.sum()), **tree
    )


def _sentence_starts(
    forms: pl.Series, tokens: np.ndarray, spaced: np.ndarray, stop: frozenset[str]
) -> np.ndarray:
    """A sentence starts after a terminator. After "Dr." or "U.S.", only a word such as "The" starts one."""
    lower = forms.str.to_lowercase()
    dotted = forms.str.contains(r"^(\p{L}\.){2,}$").to_numpy()
    short = (lower.is_in(list(lists.english()["abbreviations"])) | forms.str.contains(r"^\p{Lu}$")).to_numpy()
    opener = (lower.is_in(list(stop)) & forms.str.contains(r"^\p{Lu}\p{Ll}")).to_numpy()
    is_lower_case = forms.str.contains(r"^\p{Ll}").to_numpy()
    closer = forms.str.contains(rf"^[\"'”»)\]{TERMINATORS}]$").to_numpy()
    ends = np.flatnonzero((forms.is_in(list(TERMINATORS)).to_numpy() | dotted)[tokens[:-1]])
    before, mark, after = tokens[ends - 1], tokens[ends], tokens[ends + 1]
    may_be_abbreviation = dotted[mark] | (short[before] & (forms == ".").to_numpy()[mark] & ~spaced[ends])
    inside = is_lower_case[after] & ~spaced[ends + 1]  # example.org
    starts = ends[np.where(may_be_abbreviation, opener[after], ~inside)] + 1
    for _ in range(3):  # A closing quotation mark stays with its sentence.
        starts += closer[tokens[starts]] & ~spaced[starts] & (starts + 1 < len(tokens))
    return starts


def _form_counts(table: pl.DataFrame, tokens: np.ndarray, flags: np.ndarray) -> pl.DataFrame:
    """Each form's count in all, away from a sentence's start, and beside a word that is not in capitals."""
    forms = table["form"]
    inner = (flags & STARTS_SENTENCE) == 0
    uncapitalised = r"[\p{Ll}\p{Lo}]" if "lemma" in table else r"\p{Ll}"  # A tagger reads Chinese too.
    has_lower_case = forms.str.contains(uncapitalised).to_numpy()[tokens]
    beside = np.zeros(len(tokens), bool)
    beside[1:] |= has_lower_case[:-1] & inner[1:]
    beside[:-1] |= has_lower_case[1:] & inner[1:]
    total, initial, in_mixed_case = (
        np.bincount(part, minlength=len(forms))
        for part in (tokens, tokens[~inner], tokens[beside & ~has_lower_case])
    )
    return pl.DataFrame({"count": total, "inner": total - initial, "in_mixed_case": in_mixed_case})
