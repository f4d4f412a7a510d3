"""Chooses an encoder for a language, and refuses one that cannot read it."""

import os
from collections.abc import Sequence

import regex

from ndsm.core.encoder.files import MULTILINGUAL
from ndsm.core.encoder.model import DEFAULT_MODEL, Encoder
from ndsm.core.encoder.tokenizer import COMMONEST_WORDS, MIN_COVERAGE, Tokenizer
from ndsm.core.errors import InputError
from ndsm.core.messages import option

_HAN = regex.compile(r"\p{Han}")


def default_model(language: str) -> str:
    return DEFAULT_MODEL if language == "en" else MULTILINGUAL


def encoder_for(language: str, model: str | os.PathLike | None = None) -> Encoder:
    """The given model, or the default one for a language. It is tried on the language's commonest words."""
    encoder = Encoder(model or default_model(language))
    if sample := general_sample(encoder, language):
        check_coverage(encoder, sample, language)
    return encoder


def general_sample(encoder: Encoder, language: str) -> list[str]:
    """A language's commonest words. The list is empty if wordfreq lacks them, or the vocabulary is too small."""
    import wordfreq

    if language not in wordfreq.available_languages() or encoder.tokenizer.size < COMMONEST_WORDS:
        return []
    return wordfreq.top_n_list(language, COMMONEST_WORDS, "small")


def coverage(tokenizer: Tokenizer, words: Sequence[str]) -> float:
    """The share of the words that are one known token. Han script may take one token per character."""
    words = [word for word in words if word.isalpha() or not word.isascii()] or words
    split = tokenizer.pieces([f" {word}" for word in words])
    whole = [
        not lost and len(list(filter(None, pieces))) <= (len(word) if _HAN.search(word) else 1)
        for word, pieces, lost in zip(words, split, tokenizer.unreadable(words), strict=True)
    ]
    return sum(whole) / len(whole)


def check_coverage(encoder: Encoder, words: Sequence[str], language: str) -> None:
    """Refuse an encoder whose vocabulary lacks most of these words, since it was not trained on their language."""
    share = coverage(encoder.tokenizer, words)
    if share < MIN_COVERAGE:
        default = default_model(language)
        remedy = "" if encoder.name == default else f", such as {default}"
        raise InputError(
            f"The encoder {encoder.name} cannot read the language {language!r}: its vocabulary has {share:.0%} of "
            f"the {len(words):,} commonest words, and {MIN_COVERAGE:.0%} are needed. It would compare words by "
            f"their spelling. Give {option('encoder_model')} a model of that language{remedy}."
        )
