"""A network's words, and how a text is read as them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ndsm_loader.errors import InputError
from ndsm_loader.text import lists
from ndsm_loader.text.normaliser import Normaliser
from ndsm_loader.text.tokens import fold, is_symbol, is_word, parts, respell, tokenise

UNKNOWN = -1
MAX_WORD_CHARACTERS = 200
MAX_TEXT_WORDS = 1000
CACHED_TOKENS = 500_000


class _Memo(dict):
    """A function's results by their arguments, as quick to read as a dict, and of bounded size."""

    def __init__(self, function: Callable[[str], Any]) -> None:
        self._function = function

    def __missing__(self, key: str) -> Any:
        if len(self) >= CACHED_TOKENS:
            self.clear()
        self[key] = value = self._function(key)
        return value


class Token(NamedTuple):
    """A stretch of a text, and the word that it was read as. An unknown word has no `word`."""

    text: str
    word: str | None
    id: int
    stop: bool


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
    """The words by id, with their frequencies, and the other forms that the build read as each."""

    def __init__(
        self,
        normaliser: Normaliser,
        names: Sequence[str],
        frequency: Sequence[float] | np.ndarray,
        forms: dict[str, int] | None = None,
    ) -> None:
        self.normaliser = normaliser
        self.names = list(names)
        self.frequency = np.asarray(frequency, np.float64)
        self.forms = forms or {}
        self.ids = {name: number for number, name in enumerate(self.names)}
        self._read = _Memo(lambda text: self.split(text, guess=True))

    def __len__(self) -> int:
        return len(self.names)

    def to_bytes(self) -> bytes:
        fields = {"names": self.names, "frequency": self.frequency.tolist(), "forms": self.forms}
        return json.dumps({"normaliser": asdict(self.normaliser), **fields}).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        fields = json.loads(data)
        return cls(Normaliser(**fields.pop("normaliser")), **fields)

    @cached_property
    def stop(self) -> np.ndarray:
        """Whether each word is a stop word."""
        return np.array([self.normaliser.is_stop(name) for name in self.names], bool)

    @cached_property
    def negation(self) -> np.ndarray:
        """Whether each word is a negation."""
        return np.array([lists.is_negation(name, self.normaliser.language) for name in self.names], bool)

    @cached_property
    def alphabetical(self) -> np.ndarray:
        """Each word's place in code point order, which breaks every tie."""
        return np.argsort(sorted(range(len(self)), key=self.names.__getitem__))

    @cached_property
    def offensive(self) -> frozenset[str]:
        """The words that lists and pictures leave out."""
        listed = lists.offensive_words(self.normaliser.language)
        return frozenset(name for name in self.names if name.lower() in listed or _singular(name) in listed)

    def read(self, text: str) -> Reading:
        """Read a text: the longest known term, then the word as typed, its lemma, its hyphenated parts."""
        if not isinstance(text, str):
            raise InputError(f"A text must be a string, not {text!r}.")
        whole = text.strip() if text.strip() in self.ids else respell(text).strip()
        if whole in self.ids:  # Vector files have words that no tokeniser would keep whole.
            typed = [whole]
        else:
            shouted = whole.isupper() and " " in whole and not self.normaliser.keep_case
            typed = self.normaliser.tokens(self._quieten(whole) if shouted else whole)
        tokens = tuple(self._read_tokens(typed))
        if len(tokens) > MAX_TEXT_WORDS:
            raise InputError(
                f"A text may have {MAX_TEXT_WORDS:,} words, and {text[:30]!r}... has {len(tokens):,}. Split it."
            )
        content = tuple(token for token in tokens if not token.stop) or tokens
        return Reading(text, tokens, content, self._symbols(typed))

    def is_article(self, token: Token) -> bool:
        """Whether a token of a reading is an article, known to the network or not."""
        return token.stop and self.normaliser.language == "en" and fold(token.text) in ("a", "an", "the")

    def is_negation(self, token: Token) -> bool:
        """Whether a token of a reading is a negation, known to the network or not."""
        return lists.is_negation(token.word or fold(token.text), self.normaliser.language)

    def _symbols(self, typed: list[str]) -> tuple[str, ...]:
        if self.normaliser.pretokenised:
            typed = [piece for run in typed for piece in ([run] if run in self.ids else tokenise(run))]
        return tuple(
            token
            for index, token in enumerate(typed)
            if not self.read_token(token) and is_symbol(typed, index)
        )

    def read_token(self, text: str) -> tuple[Token, ...]:
        """The words that one token stands for: one, or several parts, or none for punctuation."""
        return self._read[text]

    def split(self, text: str, guess: bool) -> tuple[Token, ...]:
        """`read_token` with no cache. Without `guess`, only the lemmas that the build recorded are tried."""
        word = self._known(text)
        if word == UNKNOWN and not is_word(text):
            return ()
        if word == UNKNOWN and guess and len(text) <= MAX_WORD_CHARACTERS:
            word = self._known(self.normaliser.lemma(fold(text)))
        if word != UNKNOWN:
            return (Token(text, self.names[word], word, self.normaliser.is_stop(self.names[word])),)
        pieces = parts(text)
        if self.normaliser.pretokenised:  # A corpus's tokens stay whole; a query may have a comma attached.
            pieces = tokenise(text) if guess else []
        if len(pieces) == 1 and "'" in text and self.normaliser.language != "en":
            pieces = [piece for piece in text.split("'") if piece]  # l'homme
        found = [token for piece in pieces for token in self.split(piece, guess)] if len(pieces) > 1 else []
        if any(token.word and not token.stop for token in found):
            return tuple(found)
        return (Token(text, None, UNKNOWN, self.normaliser.is_stop(text)),)

    @cached_property
    def plain_words(self) -> dict[str, int]:
        """For any run between spaces: the one known word that it is, whatever stands beside it, or UNKNOWN."""
        openers = {name.split()[0] for name in self.names if " " in name}

        def find(run: str) -> int:
            tokens = self.read(run).tokens if 0 < len(run) <= MAX_WORD_CHARACTERS else ()
            typed = self.normaliser.tokens(run)
            in_term = respell(run) in openers or (
                self.terms and any(self.term_key(t) in self.term_lengths for t in typed)
            )
            plain = len(tokens) == 1 and not in_term and tokens[0].text in typed
            return (
                tokens[0].id
                if plain and not (run.isupper() and self.normaliser.is_stop(fold(run)))
                else UNKNOWN
            )

        return _Memo(find)

    def term_key(self, token: str) -> str:
        """What a token must match in a term: "Urinary tract infections" finds "urinary tract infection"."""
        word = self._known(token)
        return fold(self.names[word]) if word != UNKNOWN else self.normaliser.lemma(fold(token))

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
        spaced = ((word, name) for word, name in enumerate(self.names) if " " in name or "_" in name)
        keyed = [(self.normaliser.tokens(name.replace("_", " ")), word) for word, name in spaced]
        return {tuple(map(self.term_key, tokens)): word for tokens, word in keyed[::-1] if len(tokens) > 1}

    @cached_property
    def term_lengths(self) -> dict[str, list[int]]:
        lengths: dict[str, set[int]] = {}
        for key in self.terms:
            lengths.setdefault(key[0], set()).add(len(key))
        return {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def _read_tokens(self, typed: list[str]) -> Iterator[Token]:
        keys = [self.term_key(token) for token in typed] if self.terms else []
        place = 0
        while place < len(typed):
            word, length = self.longest_term(keys, place) if keys else (UNKNOWN, 0)
            if length:
                yield Token(" ".join(typed[place : place + length]), self.names[word], word, False)
            else:
                yield from self.read_token(typed[place])
            place += length or 1

    def _quieten(self, text: str) -> str:
        """In a text all of capitals, IT and WHO are the ordinary words."""
        return " ".join(
            fold(chunk) if self.normaliser.is_stop(fold(chunk)) else chunk for chunk in text.split()
        )

    def _known(self, text: str) -> int:
        for form in (text, fold(text)):
            word = self.ids.get(form)
            word = self.forms.get(form) if word is None else word
            if word is not None:
                return word
        return self._folded.get(fold(text), UNKNOWN)

    @cached_property
    def _folded(self) -> dict[str, int]:
        cased = [(fold(name), word) for word, name in enumerate(self.names) if not name.islower()]
        return dict(reversed(cased))


def _singular(name: str) -> str:
    return name.lower().removesuffix("s") if len(name) > 4 else ""
