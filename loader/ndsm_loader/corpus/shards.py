"""A shard of the corpus as numbered tokens, split into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl

from ndsm_loader.corpus.marking import DOCUMENT, LINE, SENTENCE
from ndsm_loader.documents.passages import TERMINATORS
from ndsm_loader.text import lists
from ndsm_loader.text.normaliser import Normaliser

SPACED, STARTS_SENTENCE, STARTS_DOCUMENT = 1, 2, 4
"""The bits of a token's flags."""
ANALYSIS = ("form", "lemma", "pos", "written")
"""The columns that tell the rows of an annotated shard's `forms` apart."""
MAX_SENTENCE_TOKENS = 400
WORD_PATTERN = r"[\p{L}\p{N}]"
_ARRAYS = ("tokens", "flags", "lines", "heads", "relations")


@dataclass(frozen=True)
class Shard:
    """`tokens` are places in `forms`, whose table also counts each form in three ways.

    In an annotated shard the table has a row for each form, lemma and tag, and the tokens have `Parse`'s arrays.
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
        self.forms.write_ipc(path.with_suffix(".arrow"))
        np.savez(path.with_suffix(".npz"), **{name: getattr(self, name) for name in _ARRAYS})

    @classmethod
    def load(cls, path: Path) -> "Shard":
        with np.load(path.with_suffix(".npz")) as arrays, path.with_suffix(".arrow").open("rb") as forms:
            return cls(pl.read_ipc(forms), **arrays)


def spans(starts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places in these spans, one span after another, and which of them begin a span."""
    ends = np.cumsum(sizes, dtype=np.int32)
    places = np.repeat((starts + sizes - ends).astype(np.int32, copy=False), sizes)
    places += np.arange(len(places), dtype=np.int32)
    first = np.zeros(len(places) + 1, bool)
    first[ends - sizes] = True
    return places, first[:-1]


def ragged(lengths: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`spans` for some of many lists that lie end to end."""
    return spans((np.cumsum(lengths, dtype=np.int32) - lengths)[chosen], lengths[chosen])


def tokenise_shard(pieces: Sequence[str], normaliser: Normaliser) -> Shard:
    """Each distinct run between spaces is tokenised once, by the tokeniser that queries use."""
    runs = pl.Series(pieces).str.split(" ").explode().cast(pl.Categorical(pl.Categories.random()))
    codes = runs.to_physical().to_numpy()
    first = np.zeros(int(codes.max()) + 1, np.int32)
    first[codes] = np.arange(len(codes), dtype=np.int32)
    distinct = runs.gather(first).cast(pl.String)
    del runs
    plain_run, plain_token = _plain_patterns(normaliser)
    straight = distinct.str.replace_all("’", "'", literal=True)
    plain = straight.str.contains(plain_run).to_numpy()
    split = straight.filter(plain).str.extract_all(plain_token)
    others = list(map(normaliser.tokens, distinct.filter(~plain)))
    spelled = pl.concat(
        [split.explode().drop_nulls(), pl.Series(list(chain.from_iterable(others)), dtype=pl.String)]
    )
    forms = spelled.unique(maintain_order=True)
    lengths = np.concatenate(
        [split.list.len().to_numpy(), list(map(len, others))], dtype=np.int32, casting="unsafe"
    )
    order = np.argsort(np.argsort(~plain, kind="stable")).astype(np.int32)[codes]
    places, spaced = ragged(lengths, order)
    lines = np.cumsum(lengths[order], dtype=np.int32)[(distinct == LINE).to_numpy()[codes]]
    tokens = spelled.cast(pl.Enum(forms)).to_physical().to_numpy().astype(np.int32)[places]
    return _into_sentences(forms, tokens, spaced, lines, normaliser)


def _plain_patterns(normaliser: Normaliser) -> tuple[str, str]:
    """The runs so simple that polars can split them as the tokeniser would, and far faster; and their tokens."""
    letters, joints = "[A-Za-z0-9À-ÖØ-öø-ÿ]+", "[-_]" if normaliser.rules.elided else "[-_']"
    word = f"(?:[0-9]+(?:[.,][0-9]+)+|{letters}(?:{joints}{letters})*)"
    if normaliser.pretokenised:
        return f"^{word}$", ".+"
    enclosed = rf'[("“„«\[$]*{word}[.,;:?!%)"“”»\]]*'
    return f"^{enclosed}(?:[—/]{enclosed})*$", f"{word}|."


def _into_sentences(
    forms: pl.Series, tokens: np.ndarray, spaced: np.ndarray, lines: np.ndarray, normaliser: Normaliser
) -> Shard:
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
    """With its overlong sentences cut, and its forms counted."""
    starts = np.flatnonzero(flags & STARTS_SENTENCE)
    lengths = np.diff(starts, append=len(tokens))
    long = lengths > MAX_SENTENCE_TOKENS
    for start, length in zip(starts[long], lengths[long], strict=True):
        flags[start : start + length : MAX_SENTENCE_TOKENS] |= STARTS_SENTENCE
    return Shard(forms.hstack(_counted(forms, tokens, flags)), tokens, flags, lines, int(long.sum()), **tree)


def _sentence_starts(
    forms: pl.Series, tokens: np.ndarray, spaced: np.ndarray, stop: frozenset[str]
) -> np.ndarray:
    """A sentence starts after a terminator. After "Dr." or "U.S.", only a word such as "The" starts one."""
    lower = forms.str.to_lowercase()
    dotted = forms.str.contains(r"^(\p{L}\.){2,}$").to_numpy()
    short = (lower.is_in(list(lists.english()["abbreviations"])) | forms.str.contains(r"^\p{Lu}$")).to_numpy()
    opener = (lower.is_in(list(stop)) & forms.str.contains(r"^\p{Lu}\p{Ll}")).to_numpy()
    small = forms.str.contains(r"^\p{Ll}").to_numpy()
    closer = forms.str.contains(rf"^[\"'”»)\]{TERMINATORS}]$").to_numpy()
    ends = np.flatnonzero((forms.is_in(list(TERMINATORS)).to_numpy() | dotted)[tokens[:-1]])
    before, at, after = tokens[ends - 1], tokens[ends], tokens[ends + 1]
    doubtful = dotted[at] | (short[before] & (forms == ".").to_numpy()[at] & ~spaced[ends])
    inside = small[after] & ~spaced[ends + 1]  # example.org
    starts = ends[np.where(doubtful, opener[after], ~inside)] + 1
    for _ in range(3):  # A closing quotation mark stays with its sentence.
        starts += closer[tokens[starts]] & ~spaced[starts] & (starts + 1 < len(tokens))
    return starts


def _counted(table: pl.DataFrame, tokens: np.ndarray, flags: np.ndarray) -> pl.DataFrame:
    """Each form's count in all, away from a sentence's start, and beside a word that is not in capitals."""
    forms = table["form"]
    inner = (flags & STARTS_SENTENCE) == 0
    uncapitalised = r"[\p{Ll}\p{Lo}]" if "lemma" in table else r"\p{Ll}"  # A tagger reads Chinese too.
    quiet = forms.str.contains(uncapitalised).to_numpy()[tokens]
    beside = np.zeros(len(tokens), bool)
    beside[1:] |= quiet[:-1] & inner[1:]
    beside[:-1] |= quiet[1:] & inner[1:]
    total, initial, in_mixed_case = (
        np.bincount(part, minlength=len(forms)) for part in (tokens, tokens[~inner], tokens[beside & ~quiet])
    )
    return pl.DataFrame({"count": total, "inner": total - initial, "in_mixed_case": in_mixed_case})
