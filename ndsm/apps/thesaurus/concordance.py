"""Every use of a word or a phrase in the corpus, in its sentence and with its place."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ndsm.core.errors import InputError, check_range
from ndsm.core.messages import command, option
from ndsm.core.store.schema import Key
from ndsm.core.store.text import STARTS_SENTENCE, TextRow, sentence_bounds
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.segmentation import UNSPACED
from ndsm.core.text.tokens import is_word
from ndsm.graph.graph import Graph
from ndsm.graph.text import StoredText, stored_text
from ndsm.reading.spelling import did_you_mean
from ndsm.results.reading import one_note
from ndsm.results.report import Report

MAX_USES = 1_000_000
"""A result in Python is held in memory. The command prints any number."""
STEM_LETTERS = 3
"""An inflection is looked for only among the forms that share this many first letters with it."""


class Use(NamedTuple):
    """`match` is the term as it is written there, and `left` and `right` are the rest of its sentence."""

    left: str
    match: str
    right: str
    file: str
    page: int | None
    line: int | None


def uses(graph: Graph, term: str, top: int | None = None) -> Iterator[Use]:
    """A term's uses, in the corpus's order. The request is checked at once, and the text is read lazily."""
    _need_text(graph)
    if top is not None:
        check_range(option("top"), top, 1, 10**12)
    if not graph.lexicon.read(term).tokens:
        raise InputError(f"A concordance needs a word or a phrase, and {term!r} has no word.")
    text = stored_text(graph)
    spellings = _Forms(graph.lexicon, text).spellings(term)
    rows = text.rows() if spellings else ()
    return islice((use for row in rows for use in _uses_in(text, row, spellings)), top)


def concordance(graph: Graph, term: str, top: int | None = None) -> Report:
    rows = list(islice(uses(graph, term, top), MAX_USES + 1))
    if len(rows) > MAX_USES:
        raise InputError(
            f"{term!r} has over {MAX_USES:,} uses. Give a smaller {option('top')}, "
            "or use the concordance command, which prints them as they come."
        )
    return Report(Use._fields, rows, {"Uses": summary(graph, term, len(rows), top)})


def summary(graph: Graph, term: str, shown: int, top: int | None) -> str:
    if shown == top:
        return f"the first {shown:,}; leave out {option('top')} for all"
    if shown:
        return f"{shown:,}"
    offer = did_you_mean(graph, graph.lexicon.read(term).unknown)
    return one_note(f"{term!r} is not in the corpus", offer)


def _need_text(graph: Graph) -> None:
    graph.need_corpus("A concordance")
    if graph.records.has(Key.WITHHELD):
        raise InputError(
            "This network was built or exported without its corpus's sentences, which a concordance needs."
        )
    if not len(stored_text(graph).index.words):
        raise InputError(
            "This network holds only a few example sentences. "
            f"Make it again with {command('build')} and {option('replace', True)} to get a concordance."
        )


class _Forms:
    """Finds the corpus's forms of a term's tokens."""

    def __init__(self, lexicon: Lexicon, text: StoredText) -> None:
        self.lexicon, self.forms, self.words = lexicon, text.forms(), text.index.words

    def spellings(self, term: str) -> list[list[np.ndarray]]:
        """The ways to write a term: as typed, as segmented, with spaces for its hyphens, and within a hyphenated form.

        Each way is a list of tables, one for each of its tokens, that say which forms fit there.
        """
        typed = self.lexicon.normaliser.tokens(term)
        pieces = [piece for token in typed for piece in _hyphenated(token)]
        read = [piece for token in self.lexicon.read(term).tokens for piece in token.text.split()]
        splits = {
            tuple(typed),
            tuple(pieces),
            tuple(read if self.lexicon.normaliser.pretokenised or UNSPACED.search(term) else typed),
        }
        ways = [list(map(self._of_token, tokens)) for tokens in splits]
        return [way for way in (*ways, [self._joining(pieces)]) if all(fits.any() for fits in way)]

    def _of_token(self, token: str) -> np.ndarray:
        """The forms of the token's word and, among those out of vocabulary, the ones with its lemma."""
        read = self.lexicon.read_token(token)
        known = len(read) == 1 and read[0].word is not None
        fits = self.words == read[0].id if known else np.zeros(len(self.forms), bool)
        key = self._key(token)
        for number in self._containing(token):
            form = self.forms[number]
            fits[number] |= form == token or (self.words[number] < 0 and self._key(form) == key)
        return fits

    def _joining(self, pieces: Sequence[str]) -> np.ndarray:
        wanted, fits = list(map(self._key, pieces)), np.zeros(len(self.forms), bool)
        for number in self._containing(pieces[0]):
            if "-" in self.forms[number]:
                keys = list(map(self._key, _hyphenated(self.forms[number])))
                fits[number] = any(keys[start : start + len(wanted)] == wanted for start in range(len(keys)))
        return fits

    def _containing(self, token: str) -> list[int]:
        """The forms that may be an inflection of a token, or have one after a hyphen."""
        stem = token[: max(STEM_LETTERS, len(token) - STEM_LETTERS)].lower()
        return [number for number, form in enumerate(self.forms) if stem in form.lower()]

    def _key(self, token: str) -> str:
        normaliser = self.lexicon.normaliser
        read = self.lexicon.read_token(token)
        if len(read) == 1 and read[0].word:
            return read[0].word
        if not is_word(token) or normaliser.keep_case:
            return token
        form = token if normaliser.rules.noun_capitals else normaliser.fold(token)
        return normaliser.fold(normaliser.lemma(form))


def _hyphenated(token: str) -> list[str]:
    pieces = token.split("-")
    return pieces if all(pieces) else [token]


def _uses_in(text: StoredText, row: TextRow, spellings: list[list[np.ndarray]]) -> Iterator[Use]:
    ends: dict[int, int] = {}
    for first, *rest in sorted(spellings, key=len):
        starts = first.take(row.tokens[: max(0, len(row.tokens) - len(rest))]).nonzero()[0]
        for step, fits in enumerate(rest, 1):
            later = starts + step
            starts = starts[fits[row.tokens[later]] & (row.flags[later] & STARTS_SENTENCE == 0)]
        ends |= {start: start + 1 + len(rest) for start in starts.tolist()}
    if not ends:
        return
    bounds = sentence_bounds(row)
    for start, end in sorted(ends.items()):
        opening, closing = bounds[bounds.searchsorted(start, "right") - 1 :][:2]
        match = text.written(row, start, end)
        space = match[: len(match) - len(match.lstrip())]
        left = (text.written(row, opening, start) + space).lstrip()
        yield Use(left, match.lstrip(), text.written(row, end, closing), *text.places(row, [start])[0])
