"""What simplemma and wordfreq know of a language."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from ndsm.core.text.languages import code_in


@cache
def has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code_in("simplemma", language) in SUPPORTED_LANGUAGES


@cache
def dictionary(language: str) -> Mapping[str, str]:
    """simplemma's lemma for each form, in its own case. Empty for a language that it lacks."""
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    code = code_in("simplemma", language)
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(code) if has_lemmas(language) else {}


@cache
def headwords(language: str) -> frozenset[str]:
    return frozenset(dictionary(language).values())


def is_listed(form: str, language: str) -> bool:
    """Whether simplemma's dictionary has a form, in either case."""
    from simplemma import is_known

    return has_lemmas(language) and is_known(form, code_in("simplemma", language))


@cache
def lemmatiser(language: str) -> Callable[[str], str]:
    """simplemma's lemma for a form: from its dictionary, or else by its rules."""
    from simplemma import Lemmatizer

    return partial(Lemmatizer(cache_max_size=0).lemmatize, lang=code_in("simplemma", language))


def has_frequencies(language: str) -> bool:
    import wordfreq

    return code_in("wordfreq", language) in wordfreq.available_languages()


@cache
def general_frequencies(language: str) -> Mapping[str, float]:
    """Each lower-case form's share of general language, from wordfreq. Empty for a language that it lacks."""
    import wordfreq

    if not has_frequencies(language):
        return {}
    code = code_in("wordfreq", language)
    shares = wordfreq.get_frequency_dict(code)
    return shares if language == "en" else _Frequencies(shares, code)


class _Frequencies(Mapping[str, float]):
    """Looks a form up as wordfreq spells it, which is with ss for ß, σ for ς, and no vowel points."""

    def __init__(self, shares: Mapping[str, float], code: str) -> None:
        from langcodes import Language
        from wordfreq.preprocess import preprocess_text

        self._shares = shares
        self._key = partial(preprocess_text, language=Language.get(code))

    def __getitem__(self, form: str) -> float:
        return self._shares[form if form in self._shares else self._key(form)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)
