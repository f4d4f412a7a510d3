"""The settings and the rules by which a text becomes tokens, and a form becomes a lemma."""

from collections.abc import Mapping
from dataclasses import dataclass

import regex

from ndsm.core.text.dictionaries import (
    dictionary,
    general_frequencies,
    has_lemmas,
    headwords,
    is_listed,
    lemmatiser,
)
from ndsm.core.text.languages import Rules, rules_of
from ndsm.core.text.tokens import fold, is_acronym, respell, tokenise
from ndsm.core.threads import cached_property

# A lemma must be at least this common, as a share of its form. Plurals often outnumber their singulars.
MIN_SHARE, MIN_PLURAL_SHARE = 1 / 6, 1 / 16
_LETTERS = regex.compile(r"[\p{L}\p{M}\u200c·-]+")


@dataclass(frozen=True)
class Normaliser:
    """A network records these, and reads every query by them."""

    language: str = "en"
    lemmas: bool = True
    keep_case: bool = False
    pretokenised: bool = False
    own_rules: Rules | None = None
    """A network's stored rules, or a user's. Without them, the language's are used."""

    @cached_property
    def rules(self) -> Rules:
        return self.own_rules or rules_of(self.language)

    def tokens(self, text: str) -> list[str]:
        return respell(text).split() if self.pretokenised else self.tokenise(text)

    def tokenise(self, text: str) -> list[str]:
        """Raw text as tokens, with elided words apart from their hosts.

        >>> Normaliser("fr").tokenise("Il n'aime pas l'eau aujourd'hui")
        ['Il', "n'", 'aime', 'pas', "l'", 'eau', "aujourd'hui"]
        """
        if not self.rules.elided:
            return tokenise(text)
        return [piece for token in tokenise(text) for piece in self._without_elision(token)]

    def _without_elision(self, token: str) -> list[str]:
        head, apostrophe, rest = token.partition("'")
        if head and rest and self.fold(head + apostrophe) in self.rules.elided:
            return [head + apostrophe, *self._without_elision(rest)]
        if head and self.fold(apostrophe + rest) in self.rules.elided:
            return [head, apostrophe + rest]
        return [token]

    def with_elisions(self, text: str) -> str:
        """Tokens with spaces between them, as they are written: "chasse d' eau" is "chasse d'eau"."""
        return text.replace("' ", "'") if self.rules.elided else text

    def fold(self, text: str) -> str:
        """Lower case, as the language writes it.

        >>> Normaliser("tr").fold("IŞIK İzmir"), Normaliser("el").fold("ΝΌΜΟΣ")
        ('ışık izmir', 'νόμος')
        """
        return fold(text.replace("I", "ı") if self.rules.dotless_i else text)

    def is_stop(self, word: str) -> bool:
        """Whether a word is on the stop list. An acronym such as IT is not, nor a noun such as German Würde."""
        return self.fold(word) in self.rules.stop and not is_acronym(word) and word not in self.rules.nouns

    def is_negation(self, word: str) -> bool:
        """Whether a word, as the lexicon spells it, is a negation."""
        return ("n't" if word.endswith("n't") else word) in self.rules.negations

    def is_function_word(self, word: str) -> bool:
        return self.is_stop(word) or self.is_negation(self.fold(word))

    def without_ending(self, form: str) -> str:
        """A form without an inflection that follows an apostrophe: dog's, or Turkish İzmir'de."""
        if "'" not in form or not self.rules.ending or self.is_function_word(form):
            return form
        return regex.sub(self.rules.ending, "", form)

    def lemma(self, form: str, counts: Mapping[str, float] | None = None) -> str:
        """A form's lemma by the installed dictionaries, or the form itself where its lemma is in doubt.

        The form is in lower case, unless the language's nouns have capitals. A query asks `Lexicon.lemma`.
        """
        form = self.without_ending(form)
        if not self.lemmas or form in self.rules.unmerged:
            return form
        if form in self.rules.lemmas:
            return self.rules.lemmas[form]
        if self.is_function_word(form):
            return self.fold(form)
        if not _LETTERS.fullmatch(form) or not has_lemmas(self.language):
            return form
        guesses = _english_guesses(form) if self.language == "en" else self._guesses(form)
        if not guesses or self.is_stop(guesses[0]):
            return form
        return next((guess for guess in guesses if self._is_attested(guess, form, counts)), form)

    def _guesses(self, form: str) -> list[str]:
        """A form that is a headword too is its own lemma: Italian porta is not a form of porto."""
        lower = self.fold(form)
        if form == lower and form in headwords(self.language):
            return []
        if self.rules.noun_capitals:
            guesses = _german_guesses(form, self.language)
        else:
            guesses = [self.fold(lemmatiser(self.language)(form))]
        return [lemma for lemma in guesses if self.marks(lower) <= self.marks(self.fold(lemma))]

    def marks(self, word: str) -> set[str]:
        """Which of the patterns that set a form apart from its lemma a word has."""
        return {mark.pattern for mark in self._mark_patterns if mark.search(word)}

    @cached_property
    def _mark_patterns(self) -> list[regex.Pattern]:
        return list(map(regex.compile, self.rules.marks))

    def _is_attested(self, lemma: str, form: str, counts: Mapping[str, float] | None) -> bool:
        """simplemma invents lemmas (playe, measle), so each must be nearly as common as its form in general
        language. Where wordfreq cannot say, it must be in `counts`, the source's own forms, if given."""
        frequency = general_frequencies(self.language)
        if form not in frequency:
            return counts is None or lemma in counts or lemma in frequency
        least = MIN_PLURAL_SHARE if form.endswith("s") else MIN_SHARE
        return frequency.get(lemma, 0) >= least * frequency[form]


def _german_guesses(form: str, language: str) -> list[str]:
    """simplemma's guess, with its capital. Failing that, the lemma of Straße for the Swiss Strasse."""
    listed, lower = dictionary(language), form.lower()
    guess = lemmatiser(language)(form)
    if form != lower and not is_listed(form, language):
        guess = form[0] + guess[1:]
    declined = guess.lower() == f"{listed.get(lower)}er" or listed.get(f"{guess}m") == guess
    if (
        guess[0].isupper() and lower in listed and declined
    ):  # Adjectives are listed as nouns too: Gute, Guter.
        guess = listed[lower]
    swiss = listed.get(form.replace("ss", "ß")) if "ss" in form and form not in headwords(language) else None
    guesses = [_reformed(lemma, listed) for lemma in (guess, swiss) if lemma]
    return [] if guesses[0] == form and form in listed else [lemma for lemma in guesses if lemma != form]


def _reformed(headword: str, listed: Mapping[str, str]) -> str:
    """Some headwords have the ß of before 1996, though their forms have ss: Prozeß, Prozesses."""
    stem = headword.removesuffix("ß")
    return f"{stem}ss" if stem != headword and listed.get(f"{stem}sses") == headword else headword


def _english_guesses(form: str) -> list[str]:
    """simplemma's guess and, as its faults are mostly a wrong last letter, the repairs of that."""
    if len(form) < 3:
        return []
    guess = fold(lemmatiser("en")(form))
    if guess == form and _is_unlisted_plural(form):
        guess = form[:-1]
    if guess == form:
        return []
    if form not in general_frequencies("en"):
        return [guess]
    if form.endswith("ies"):
        return [guess, form[:-3] + "y"]
    if not form.endswith(("ing", "ed", "sses", "xes")):
        return [guess] if form.endswith("s") or len(guess) <= len(form) + 1 else []  # Not km to kilometer.
    if regex.search(r"ee$|[aeiou][^wxyp]e$|^[^wxyp]e$", guess):  # "stare" is not "star".
        return [guess]
    return [guess, guess[:-1] if guess.endswith(("e", "ll", "rr")) else guess + "e"]


def _is_unlisted_plural(form: str) -> bool:
    """Technical words (cytokines) are not in the dictionary, and it has peoples (Italians) as headwords."""
    if len(form) < 5 or not form.endswith("s") or form.endswith(("ss", "us", "is")):
        return False
    return form.endswith(("ians", "mans", "cans")) or not is_listed(form, "en")
