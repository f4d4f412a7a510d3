"""Finds the word that one token is a form of: as written, in another case, or by its lemma."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import regex

from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import is_acronym, respell, unaccented
from ndsm.core.threads import cached_property

UNKNOWN = -1
MAX_WORD_CHARACTERS = 200
_GROUPED_NUMBER = regex.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_GREEK_WORD = regex.compile(r"\p{Greek}{2,}")


@dataclass(frozen=True)
class Lookup:
    """`spellings` are the words by id, without tags. See `Lexicon` for the rest."""

    normaliser: Normaliser
    spellings: Sequence[str]
    ids: Mapping[str, int]
    forms: Mapping[str, int]
    lemmas: Mapping[str, str] | None

    def word(self, token: str, guess: bool = False) -> int:
        """A token's word, or UNKNOWN. Only with `guess` is a form tried that the build did not record."""
        word = self._exact(token)
        if word != UNKNOWN or len(token) > MAX_WORD_CHARACTERS:
            return word
        fold = self.normaliser.fold
        if self.normaliser.rules.verbatim:  # In a transcription, a capital is another sound.
            return UNKNOWN if self._has_capitals else self._exact(fold(token))
        if noun := self.noun(token):  # It may differ in case from a word, but is never a form of a verb.
            tried = (
                self._exact(token.capitalize()),
                self._exact(noun),
                self._named(fold(token)),
                self._named(fold(noun)),
            )
            return next((word for word in tried if word != UNKNOWN), UNKNOWN)
        word = self._in_any_case(token)
        if word != UNKNOWN or not guess:
            return word
        restored = self._restored(token)
        return self._in_any_case(self.lemma(fold(token))) if restored == token else self.word(restored, guess)

    @cached_property
    def _has_capitals(self) -> bool:
        return any(spelling != spelling.lower() for spelling in self.spellings)

    def standard(self, token: str) -> str:
        """A token as running text would have it: with its accents, and not in capitals unless it is an acronym."""
        token = self._restored(token)
        word = self.word(token, guess=True) if is_acronym(token) else UNKNOWN
        if word == UNKNOWN or self.spellings[word].isupper():
            return token
        return token.capitalize() if self.spellings[word][0].isupper() else self.normaliser.fold(token)

    def _restored(self, token: str) -> str:
        """An English number without its commas, or a Greek word with the accent that capitals leave out."""
        if self.normaliser.language == "en" and _GROUPED_NUMBER.fullmatch(token):
            return token.replace(",", "")
        if _GREEK_WORD.fullmatch(token):
            return self._accented.get(self.normaliser.fold(token).replace("ϊ", "ι").replace("ϋ", "υ"), token)
        return token

    @cached_property
    def _accented(self) -> dict[str, str]:
        """Each Greek form by its bare letters. Of several, a stop word or else the commonest is kept."""
        forms = [*sorted(self.normaliser.rules.stop), *self.spellings, *self.forms, *(self.lemmas or ())]
        greek = filter(_GREEK_WORD.fullmatch, reversed(forms))
        return {unaccented(self.normaliser.fold(form)): form for form in greek}

    def noun(self, token: str) -> str | None:
        """The lemma of a token that its capital marks as a noun."""
        if not self.normaliser.rules.noun_capitals or not token[0].isupper():
            return None
        form = token.capitalize() if token.isupper() else token
        lemma = form if self._exact(form) != UNKNOWN else self.lemma(form)
        return lemma if lemma[0].isupper() else None

    def lemma(self, form: str) -> str:
        """A form's lemma, if the network has a use for it. The form is as `Normaliser.lemma` takes it."""
        if self.lemmas is None:
            return self.normaliser.lemma(form)
        form = self.normaliser.without_ending(form)
        lower = self.normaliser.fold(form)
        return next(filter(None, map(self.lemmas.get, (form, lower, lower.capitalize()))), lower)

    @cached_property
    def entries(self) -> dict[str, list[int]]:
        """The words under each spelling that is not itself a name: run has run_VERB and run_NOUN."""
        entries: dict[str, list[int]] = {}
        for word, spelling in enumerate(self.spellings):
            if spelling not in self.ids:
                entries.setdefault(spelling, []).append(word)
        return entries

    def _in_any_case(self, form: str) -> int:
        lower = self.normaliser.fold(form)
        for spelling in (form, lower):
            if (word := self._exact(spelling)) != UNKNOWN:
                return word
        return self._named(lower)

    def _exact(self, form: str) -> int:
        word = self.ids.get(form, self.forms.get(form))
        return self.entries.get(form, [UNKNOWN])[0] if word is None else word

    def _named(self, lower: str) -> int:
        """The commonest word that is spelled so in lower case."""
        return self.ids[lower] if lower in self.ids else self._folded.get(lower, UNKNOWN)

    @cached_property
    def _folded(self) -> dict[str, int]:
        fold, nouns = self.normaliser.fold, self.normaliser.rules.nouns
        folded = [
            (fold(respell(name)), word) for word, name in enumerate(self.spellings) if name not in nouns
        ]
        return {lower: word for lower, word in reversed(folded) if lower not in self.ids}
