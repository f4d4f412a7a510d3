"""An encoder's tokenizer: the ids that the model is given, and what it makes of each word."""

import json
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import regex

from ndsm.core.encoder.settings import Settings
from ndsm.core.errors import InputError
from ndsm.core.text.tokens import SENSE_SUFFIX, tokenise
from ndsm.core.threads import cached_property

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_INVISIBLE = regex.compile(r"[\p{M}\p{Cf}\p{Cc}]+")
_NON_LATIN_LETTER = regex.compile(r"(?V1)[\p{L}--\p{Latin}--\p{Common}]")
_GREEK_SYMBOL = regex.compile(r"(?<!\p{Greek})\p{Greek}(?!\p{Greek})")
COMMONEST_WORDS, MIN_COVERAGE = 1_000, 0.5
"""An encoder can read a language if its vocabulary has half of the language's 1,000 commonest words."""


def _scripts(word: str) -> set[str]:
    """A word's scripts other than Latin. Japanese has three, which count as one, and the α of TNF-α is a symbol.

    >>> _scripts("собака"), _scripts("食べる"), _scripts("TNF-α")
    ({'CYRILLIC'}, {'CJK'}, set())
    """
    letters = _NON_LATIN_LETTER.findall(_GREEK_SYMBOL.sub("", word))
    names = {unicodedata.name(letter, "?").split()[0] for letter in letters}
    return {"CJK" if name in ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC") else name for name in names}


class Tokenizer:
    """The model reads a text between `opening`, which ends with the prompt, and `closing`."""

    def __init__(self, path: Path, settings: Settings) -> None:
        import tokenizers

        self._path = path
        self._settings = settings
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(path).compile()
        except ValueError as error:
            raise InputError(f"{path} is not a tokenizer: {error}") from error
        (bare,) = self.ids(["a"])
        framed = self._tokenizer.encode("a", padding=None, truncation=None).ids
        start = next(index for index in range(len(framed) + 1) if framed[index : index + len(bare)] == bare)
        (self._prompt,) = self.ids([settings.prompt.rstrip()])
        self.opening = framed[:start] + self._prompt
        self.closing = framed[start + len(bare) :]
        self._window_size = settings.max_tokens - len(self.opening) - len(self.closing)
        if self._window_size < 1:
            raise InputError(
                f"The encoder's maximum length, {settings.max_tokens}, leaves no room for a text."
            )

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's tokens, with no prompt and no special token."""
        texts = [text.lower() for text in texts] if self._settings.lower_case else list(texts)
        encodings = self._tokenizer.encode_batch(
            texts, add_special_tokens=False, padding=None, truncation=None
        )
        return [encoding.ids for encoding in encodings]

    def prompted_ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's tokens, as they are when it follows the prompt."""
        return [
            ids[len(self._prompt) :] for ids in self.ids([self._settings.prompt + text for text in texts])
        ]

    def windows(self, texts: Sequence[str]) -> list[list[list[int]]]:
        """The model's inputs for each text. A long text has several, so that none of it is cut."""
        return [
            [
                self.opening + ids[index : index + self._window_size] + self.closing
                for index in range(0, len(ids) or 1, self._window_size)
            ]
            for ids in self.prompted_ids(texts)
        ]

    def run_means(self, texts: Sequence[str]) -> "csr_array":
        """The matrix that takes the states of all the texts' tokens to those of the runs between their spaces."""
        from scipy.sparse import csr_array  # SciPy loads only now.

        split = [text.split() for text in texts]
        distinct = list({run for runs in split for run in runs})
        sizes = dict(zip(distinct, map(len, self.ids([f" {run}" for run in distinct])), strict=True))
        offsets = [0]
        for runs, ids in zip(split, self.prompted_ids(texts), strict=True):
            # Runs are counted from the end, since a text's first word may be split as it is not after a space.
            start, end = offsets[-1], offsets[-1] + len(ids)
            later = accumulate(map(sizes.__getitem__, runs[:0:-1]), initial=0) if runs else ()
            offsets += [max(end - tokens, start) for tokens in later][::-1]
        counts = np.diff(offsets)
        shares = np.repeat(1 / np.maximum(counts, 1), counts).astype(np.float32)
        return csr_array((shares, np.arange(offsets[-1]), offsets), (len(counts), offsets[-1]))

    def pieces(self, words: Sequence[str]) -> list[list[str]]:
        """How each word is split, without the marks for a word's start or its continuation."""
        return [
            [piece.lstrip("#▁Ġ") for piece in self._tokenizer.decode_tokens(ids)] for ids in self.ids(words)
        ]

    def unreadable(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words and symbols that are dropped, become the unknown token, or are foreign to the model."""
        suspects = {
            text: tokenise(text)
            for text, ids in zip(texts, self.ids(texts), strict=True)
            if not text.isascii() or self._unknown in ids or SENSE_SUFFIX.search(text)
        }
        words = list({word for words in suspects.values() for word in words})
        unread = {
            word
            for word, ids in zip(words, self.ids(words), strict=True)
            if (self._unknown in ids or not ids or self._is_foreign(word)) and not _INVISIBLE.fullmatch(word)
        }
        return [[word for word in suspects.get(text, ()) if word in unread] for text in texts]

    def _is_foreign(self, word: str) -> bool:
        """Whether a word names a sense, or is in a script of which the vocabulary has too few tokens for any language.

        An English encoder can spell out a Russian word, but would compare it with others only by its letters.
        """
        counts = (self._tokens_by_script[script] for script in _scripts(word))
        untrained = self.size >= COMMONEST_WORDS and any(n < MIN_COVERAGE * COMMONEST_WORDS for n in counts)
        return untrained or bool(SENSE_SUFFIX.search(word))

    @cached_property
    def _tokens_by_script(self) -> Counter[str]:
        tokens = (self._tokenizer.decode([number]) for number in range(self.size))
        pieces = {token.lstrip("# ") for token in tokens if not token.isascii()}
        return Counter(script for piece in pieces for script in _scripts(piece))

    @property
    def size(self) -> int:
        return self._tokenizer.get_vocab_size()

    @cached_property
    def _unknown(self) -> int | None:
        """The library gives no Unigram model's unknown token, so its JSON is read."""
        model = json.loads(self._path.read_bytes())["model"]
        return (
            self._tokenizer.token_to_id(model["unk_token"]) if model.get("unk_token") else model.get("unk_id")
        )
