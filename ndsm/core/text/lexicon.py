"""A network's words, and how a text is read as them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import regex

from ndsm.core.errors import InputError
from ndsm.core.messages import notice
from ndsm.core.text.inflections import list_inflections
from ndsm.core.text.keys import are_tagged, untagged
from ndsm.core.text.languages import Rules
from ndsm.core.text.lookup import MAX_WORD_CHARACTERS, UNKNOWN, Lookup
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.segmentation import LONGEST_WORD, UNSPACED, segmented
from ndsm.core.text.tokens import is_acronym, is_symbol, is_word, parts, respell
from ndsm.core.threads import cached_property

UNKNOWN_STOP = -2
MAX_TEXT_WORDS = 1000
CACHED_FORMS = 50_000
"""The limit of every cache that is keyed by what users type."""
MIN_FREQUENCY = 1e-12
_MAYBE_NONSTANDARD = regex.compile(r"\b(?:\d+(?:,\d+)+|\p{Lu}{2,}|\p{Greek}{2,})\b")
_TREEBANK_CLITIC = regex.compile(r"(?i)(?<=.)(?=n't$|'(?:s|m|d|re|ve|ll)$)")


class Token(NamedTuple):
    """A stretch of a text, and the word that it was read as. An unknown word has no `word`."""

    text: str
    word: str | None
    id: int
    stop: bool

    @property
    def code(self) -> int:
        """Its id, or UNKNOWN, or UNKNOWN_STOP for a stop word that the network lacks."""
        return UNKNOWN_STOP if self.word is None and self.stop else self.id


@dataclass(frozen=True)
class Reading:
    """How a text was read. `content` leaves out the stop words, unless it has nothing else.

    `symbols` are the tokens that are neither words nor punctuation, in order: emoji, and signs such as $ and %.
    """

    text: str
    tokens: tuple[Token, ...]
    content: tuple[Token, ...]
    symbols: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        """The known content words."""
        return tuple(token.word for token in self.content if token.word is not None)

    @property
    def unknown(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.content if token.word is None)


class Lexicon:
    """The words by id, with their frequencies, and all that decides how a text is read as them.

    `forms` are the other spellings that the build met, and `contractions` the tokens that an annotated corpus
    gave as several words. `lemmas` has the lemmas of the other inflections. Without it, as during a build, the
    installed lemmatiser is asked.
    """

    def __init__(
        self,
        normaliser: Normaliser,
        names: Sequence[str],
        frequency: Sequence[float] | np.ndarray,
        forms: dict[str, int] | None = None,
        contractions: Mapping[str, Sequence[str]] | None = None,
        lemmas: Mapping[str, str] | None = None,
    ) -> None:
        self.normaliser = normaliser
        self.names = list(names)
        self.frequency = np.asarray(frequency, np.float64)
        self.forms = forms or {}
        self.contractions = contractions or {}
        self.ids = {name: number for number, name in enumerate(self.names)}
        language, tagged = normaliser.language, are_tagged(self.names)
        self.spellings = [untagged(name, language) for name in self.names] if tagged else self.names
        """Each word as a query writes it: its name, without any tag such as _NOUN."""
        self._lookup = Lookup(normaliser, self.spellings, self.ids, self.forms, lemmas)
        self.lemma = self._lookup.lemma
        self.standard = lru_cache(CACHED_FORMS)(self._lookup.standard)
        self.read_token = lru_cache(CACHED_FORMS)(partial(self.split, guess=True))
        self.plain_word = lru_cache(CACHED_FORMS)(self._plain_word)

    def __len__(self) -> int:
        return len(self.names)

    def inflections(self) -> Mapping[str, str]:
        """The lemma of each form that inflects a word, or a token of a term, and that the build did not meet."""
        if self._lookup.lemmas is not None:
            return self._lookup.lemmas
        words = [*self.spellings, *(key for term in self.terms for key in term)]
        return list_inflections(words, [*self.ids, *self.forms], self.normaliser)

    def with_rules(self, rules: Rules) -> "Lexicon":
        """The same words under these rules, with their inflections listed, as an open network has them."""
        normaliser = replace(self.normaliser, own_rules=rules)
        return Lexicon(
            normaliser, self.names, self.frequency, self.forms, self.contractions, self.inflections()
        )

    def variants(self) -> dict[str, int]:
        """The other spellings that are read as a word: in lower case, without a tag, or as a term's keys."""
        spellings = [*self.spellings, *(self.normaliser.fold(respell(word)) for word in self.spellings)]
        variants = {" ".join(keys): word for keys, word in self.terms.items()}
        variants |= {form: word for form in spellings if (word := self._lookup.word(form)) != UNKNOWN}
        return {
            form: word for form, word in variants.items() if form not in self.ids and form not in self.forms
        }

    @cached_property
    def stop(self) -> np.ndarray:
        """Whether each word is a stop word."""
        return np.array(list(map(self.normaliser.is_stop, self.spellings)), bool)

    @cached_property
    def negation(self) -> np.ndarray:
        """Whether each word is a negation."""
        return np.array(list(map(self._negates, self.spellings)), bool)

    @cached_property
    def alphabetical(self) -> np.ndarray:
        """Each word's rank in code point order, which breaks every tie."""
        return np.argsort(sorted(range(len(self)), key=self.names.__getitem__))

    @cached_property
    def offensive(self) -> frozenset[str]:
        """The words that lists and pictures leave out: those on the list, and their plurals in -s."""
        listed = self.normaliser.rules.offensive
        listed |= {f"{word}s" for word in listed if len(word) > 3}
        written = (self.normaliser.fold(spelling).replace(" ", "_") for spelling in self.spellings)
        return frozenset(name for name, word in zip(self.names, written, strict=True) if word in listed)

    def is_article(self, token: Token) -> bool:
        """Whether a token of a reading is an article, known to the network or not."""
        word = self.spellings[token.id] if token.word else token.text
        return self.normaliser.fold(word) in self.normaliser.rules.articles and not is_acronym(word)

    def is_negation(self, token: Token) -> bool:
        """Whether a token of a reading is a negation, known to the network or not."""
        if token.word:
            return self._negates(self.spellings[token.id])
        lower = self.normaliser.fold(token.text)
        return self._negates(self.normaliser.rules.lemmas.get(lower, lower))

    def _negates(self, word: str) -> bool:
        return self.normaliser.is_negation(word if is_acronym(word) else self.normaliser.fold(word))

    def read(self, text: str) -> Reading:
        """Read a text: the longest known term, then the word as typed, its lemma, its hyphenated parts."""
        if not isinstance(text, str):
            raise InputError(f"A text must be a string, not {text!r}.")
        whole = text.strip() if text.strip() in self.ids else respell(text).strip()
        # Vector files have words that no tokeniser would keep whole.
        typed = [whole] if whole in self.ids else self.tokens(self._without_shouting(whole))
        tokens = tuple(self._read_tokens(typed))
        if len(tokens) > MAX_TEXT_WORDS:
            raise InputError(
                f"A text may have {MAX_TEXT_WORDS:,} words, and {text[:30]!r}... has {len(tokens):,}. Split it."
            )
        content = tuple(token for token in tokens if not token.stop) or tokens
        return Reading(text, tokens, content, self._symbols(typed))

    def in_standard_spelling(self, text: str) -> str:
        """A text for an encoder, to which HUND and Hund, or 1,000 and 1000, would be different words."""
        return _MAYBE_NONSTANDARD.sub(lambda match: self.standard(match[0]), respell(text))

    def tokens(self, text: str) -> list[str]:
        """In a script with no spaces, the words are found by their frequencies in the network."""
        tokens = self.normaliser.tokens(text)
        if text.isascii() or not UNSPACED.search(text):
            return tokens
        if len(text) > MAX_TEXT_WORDS * LONGEST_WORD:
            raise InputError(
                f"A text may have {MAX_TEXT_WORDS:,} words, and {text[:30]!r}... has more. Split it."
            )
        runs = (
            run
            for token in tokens
            for run in ([token] if token in self.ids else self.normaliser.tokenise(token))
        )
        return [word for run in runs for word in segmented(run, self._frequency_of)]

    def _frequency_of(self, form: str) -> float:
        word = self._lookup.word(form)
        return 0 if word == UNKNOWN else max(self.frequency[word], MIN_FREQUENCY)

    def _without_shouting(self, text: str) -> str:
        """In a text all of capitals, IT and WHO are the ordinary words."""
        normaliser = self.normaliser
        if not text.isupper() or " " not in text or normaliser.keep_case:
            return text
        runs = [(run, normaliser.fold(run)) for run in text.split()]
        return " ".join(lower if normaliser.is_stop(lower) else run for run, lower in runs)

    def _read_tokens(self, typed: list[str]) -> Iterator[Token]:
        term_keys = [self.term_key(token) for token in typed] if self.terms else []
        index = 0
        while index < len(typed):
            word, length = self.longest_term(term_keys, index) if term_keys else (UNKNOWN, 0)
            if length:
                yield Token(" ".join(typed[index : index + length]), self.names[word], word, False)
            else:
                yield from self.read_token(typed[index])
            index += length or 1

    def _symbols(self, typed: list[str]) -> tuple[str, ...]:
        if self.normaliser.pretokenised:
            tokenise = self.normaliser.tokenise
            typed = [piece for run in typed for piece in ([run] if run in self.ids else tokenise(run))]
        return tuple(
            token
            for index, token in enumerate(typed)
            if not self.read_token(token) and is_symbol(typed, index)
        )

    def split(self, text: str, guess: bool) -> tuple[Token, ...]:
        """The words that one token stands for: one, or several parts, or none for punctuation.

        Without `guess`, only the forms that the build recorded are tried. `read_token` guesses, and caches.
        """
        word = self._lookup.word(text, guess and is_word(text))
        if word == UNKNOWN and not is_word(text):
            return ()
        if word != UNKNOWN:
            self._name_homographs(text, word)
            return (Token(text, self.names[word], word, self.normaliser.is_stop(self.spellings[word])),)
        pieces = self._pieces(text, guess)
        in_pieces = (
            [token for piece in pieces for token in self.split(piece, guess)] if len(pieces) > 1 else []
        )
        known = any(token.word and (self.normaliser.pretokenised or not token.stop) for token in in_pieces)
        if known or any(map(self.is_negation, in_pieces)):
            return tuple(in_pieces)
        return (Token(text, None, UNKNOWN, self.normaliser.is_stop(text)),)

    def _pieces(self, text: str, guess: bool) -> Sequence[str]:
        """A tokenised corpus's tokens stay whole, but a query on it may have a comma or a clitic attached."""
        if not self.normaliser.pretokenised:
            return parts(text)
        if not guess or self.normaliser.rules.verbatim:
            return []
        given = self.contractions.get(self.normaliser.fold(text), ())
        if given and self.contractions.keys().isdisjoint(map(self.normaliser.fold, given)):
            return given
        tokens = self.normaliser.tokenise(text)
        return tokens if len(tokens) > 1 else _TREEBANK_CLITIC.split(text)

    def _name_homographs(self, text: str, word: int) -> None:
        entries = self._lookup.entries.get(self.spellings[word], ())
        if len(entries) > 1 and text not in self.ids:
            notice(
                f"{text!r} has several entries: {', '.join(self.names[entry] for entry in entries)}. "
                f"It is read as {self.names[word]}. Type an entry in full to choose it."
            )

    def _plain_word(self, run: str) -> int:
        """For any run between spaces: the one known word that it is, whatever stands beside it, or UNKNOWN."""
        if not 0 < len(run) <= MAX_WORD_CHARACTERS or respell(run) in self._first_runs:
            return UNKNOWN
        typed = self.normaliser.tokens(run)
        in_term = bool(self.terms) and any(self.term_key(token) in self.term_lengths for token in typed)
        shouted = run.isupper() and self.normaliser.is_stop(self.normaliser.fold(run))
        tokens = self.read(run).tokens
        plain = len(tokens) == 1 and tokens[0].text in typed and not in_term and not shouted
        return tokens[0].id if plain else UNKNOWN

    @cached_property
    def _first_runs(self) -> set[str]:
        return {name.split()[0] for name in self.names if " " in name}

    def term_key(self, token: str) -> str:
        """What a token must match in a term: "Urinary tract infections" finds "urinary tract infection"."""
        word, fold = self._lookup.word(token), self.normaliser.fold
        if word != UNKNOWN:
            return fold(self.spellings[word])
        return fold(self._lookup.noun(token) or self.lemma(fold(token)))

    def longest_term(self, keys: Sequence[str], start: int) -> tuple[int, int]:
        """The id and the length of the longest term at `start` in a run of term keys, or (UNKNOWN, 0)."""
        for length in self.term_lengths.get(keys[start], ()):
            word = self.terms.get(tuple(keys[start : start + length]))
            if word is not None and start + length <= len(keys):
                return word, length
        return UNKNOWN, 0

    @cached_property
    def terms(self) -> dict[tuple[str, ...], int]:
        """Each word of several tokens, under its tokens' keys. The commoner word keeps a shared key."""
        joined = ((word, name) for word, name in enumerate(self.spellings) if " " in name or "_" in name)
        keyed = [(self.normaliser.tokens(name.replace("_", " ")), word) for word, name in joined]
        return {tuple(map(self.term_key, tokens)): word for tokens, word in keyed[::-1] if len(tokens) > 1}

    @cached_property
    def term_lengths(self) -> dict[str, list[int]]:
        lengths: dict[str, set[int]] = {}
        for key in self.terms:
            lengths.setdefault(key[0], set()).add(len(key))
        return {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
