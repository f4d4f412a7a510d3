"""The settings by which a form becomes a word, and the lemmas that they allow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from ndsm_loader.errors import InputError
from ndsm_loader.text import lists
from ndsm_loader.text.tokens import fold, respell, tokenise

# A lemma must be at least this common, as a share of its form. Plurals often outnumber their singulars.
LEAST_SHARE, LEAST_PLURAL_SHARE = 1 / 6, 1 / 16


@dataclass(frozen=True)
class Normaliser:
    """A network records these, and reads every query by them."""

    language: str = "en"
    lemmas: bool = True
    keep_case: bool = False
    pretokenised: bool = False

    def __post_init__(self) -> None:
        if not (self.language.isalpha() and self.language.islower() and len(self.language) in (2, 3)):
            raise InputError(f"The language must be an ISO 639 code such as en or de, not {self.language!r}.")

    def tokens(self, text: str) -> list[str]:
        return respell(text).split() if self.pretokenised else tokenise(text)

    def is_stop(self, word: str) -> bool:
        """Whether a word is on the stop list. An acronym such as IT is not."""
        acronym = word.isupper() and len(word) > 1
        return not acronym and fold(word) in lists.stop_words(self.language)

    def lemma(self, form: str, counts: Mapping[str, float] | None = None) -> str:
        """The lemma of a lower-case form, or the form itself where its lemma is in doubt.

        simplemma invents lemmas (playe, measle), so each must be nearly as common as its form in general
        language. Where wordfreq cannot say, it must be in `counts`, the source's own forms, if given.
        """
        english = self.language == "en"
        if self.is_stop(form) or lists.is_negation(form, self.language):
            return form
        if english and form.endswith("'s"):
            return self.lemma(form[:-2], counts) if len(form) > 2 else form
        if not self.lemmas or not form.replace("-", "").isalpha() or not has_lemmas(self.language):
            return form
        if english and (form in lists.english()["unmerged"] or len(form) < 3):
            return form
        if english and form in lists.english()["lemmas"]:
            return lists.english()["lemmas"][form]
        guess = fold(_lemmatiser(self.language)(form))
        if (
            guess == form
            and english
            and form.endswith("s")
            and (form.endswith(("ians", "mans", "cans")) or not is_listed(form, "en"))
        ):
            guess = form if form.endswith(("ss", "us", "is")) or len(form) < 5 else form[:-1]  # cytokines
        if guess == form or self.is_stop(guess):
            return form
        frequency = general_frequencies(self.language)
        if form not in frequency:
            return guess if counts is None or guess in counts or guess in frequency else form
        least = frequency[form] * (LEAST_PLURAL_SHARE if form.endswith("s") else LEAST_SHARE)
        guesses = _english_guesses(form, guess) if english else [guess]
        return next((lemma for lemma in guesses if frequency.get(lemma, 0) >= least), form)


def _english_guesses(form: str, guess: str) -> list[str]:
    """simplemma's guess and, as its faults are mostly a wrong last letter, the repairs of that."""
    if form.endswith("ies"):
        return [guess, form[:-3] + "y"]
    if not form.endswith(("ing", "ed", "sses", "xes")):
        return [guess] if form.endswith("s") or len(guess) <= len(form) + 1 else []  # Not km to kilometer.
    if guess.endswith("ee") or (guess.endswith("e") and guess[-3:-2] in "aeiou" and guess[-2] not in "wxyp"):
        return [guess]  # "stare" is not "star".
    return [guess, guess[:-1] if guess.endswith(("e", "ll", "rr")) else guess + "e"]


@cache
def has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def is_listed(form: str, language: str) -> bool:
    """Whether simplemma's dictionary has a form, in either case."""
    from simplemma import is_known

    return has_lemmas(language) and is_known(form, language)


def dictionary_form(form: str, language: str) -> str | None:
    """The headword that simplemma's dictionary gives a form, with a capital if it is a name."""
    return _lemmatiser(language)(form) if is_listed(form, language) else None


@cache
def _lemmatiser(language: str) -> Callable[[str], str]:
    from simplemma import Lemmatizer

    lemmatizer = Lemmatizer(cache_max_size=0)
    return lambda form: lemmatizer.lemmatize(form, language)


@cache
def general_frequencies(language: str) -> Mapping[str, float]:
    """Each form's share of general language, from wordfreq. Empty for a language that it lacks."""
    import wordfreq

    return wordfreq.get_frequency_dict(language) if language in wordfreq.available_languages() else {}
