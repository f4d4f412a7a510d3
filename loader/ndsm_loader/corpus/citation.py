"""Chooses a term's spelling among those that the text has: the singular, with its usual capitals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ndsm.core.text.dictionaries import dictionary, is_listed
from ndsm.core.text.term_rules import term_rules
from ndsm.core.text.tokens import is_acronym
from ndsm_loader.corpus import german
from ndsm_loader.corpus.streams import Streams


class Spelling(NamedTuple):
    forms: tuple[str, ...]
    uses: int
    inner: int
    """How many of those are away from a sentence's start."""


class Citer:
    def __init__(self, streams: Streams) -> None:
        lexicon, forms = streams.lexicon, streams.forms.to_list()
        self.normaliser, self._ids = lexicon.normaliser, lexicon.ids
        self._agreement = german.Agreement(streams) if self.normaliser.language == "de" else None
        if term_rules(self.normaliser.language).plurals:
            attested = set(map(self._folded, forms))
            cited = [self._singular(form, attested) for form in forms]
        else:
            lemmas = german.singulars(streams) if self._agreement else lexicon.names
            words = streams.single_words.tolist()
            cited = [lemmas[word] if word >= 0 else form for form, word in zip(forms, words, strict=True)]
        self._cited = dict(zip(forms, cited, strict=True))
        numbers: dict[str, int] = {}
        self.keys = np.array([numbers.setdefault(name, len(numbers)) for name in cited], np.int32)
        """For each form, a number that it shares with its other inflections and letter cases."""

    def _folded(self, form: str) -> str:
        """A word of the network keeps its capitals, so AIDS is not aids."""
        return form if form in self._ids else self.normaliser.fold(form)

    def _singular(self, form: str, attested: set[str]) -> str:
        """A form's singular, if the text has it.

        The lemma would not do, since it may be a verb or another spelling, as `followup` is for `follow-up`.
        """
        if form.endswith("s") and is_acronym(form[:-1]):
            return self._folded(form[:-1])
        form, lemmas = self._folded(form), dictionary(self.normaliser.language)
        if not (
            self.normaliser.lemmas and form.endswith(tuple(term_rules(self.normaliser.language).plurals))
        ):
            return form
        stem, lemma = form[:-1], self.normaliser.lemma(form)
        if form not in lemmas:
            options = [stem, lemma]
        else:
            options = [] if lemma == form else [stem, lemma] if lemmas.get(stem) == lemma else [lemma]
        return next((option for option in options if option in attested and len(option) > 1), form)

    def name(self, spellings: Sequence[Spelling]) -> str | None:
        """A term's citation form. It is None for a proper name, and for what only looks like a noun phrase."""
        fold, language = self.normaliser.fold, self.normaliser.language
        spellings = sorted(spellings, key=lambda spelling: (-spelling.inner, -spelling.uses, spelling.forms))
        if self._agreement:
            noun = self._cited[spellings[0].forms[-1]]
            return (
                self._agreement.phrase([spelling.forms for spelling in spellings], noun)
                if spellings[0].forms[1:]
                else noun
            )
        head = 0 if term_rules(language).head == "first" else -1

        options = [spelling if spelling.inner else self._uncapitalised(spelling) for spelling in spellings]
        if self._is_name(options[0]):
            return None
        singulars = (
            spelling
            for spelling in options
            if fold(spelling.forms[head]) == fold(self._cited.get(spelling.forms[head], spelling.forms[head]))
            and not self._is_name(spelling)
        )
        name = " ".join(next(singulars, options[0]).forms)
        return name.replace("' ", "'") if self.normaliser.rules.elided else name

    def _is_name(self, spelling: Spelling) -> bool:
        words = [
            form
            for form in spelling.forms
            if form[1:] and not (form.isdigit() or self.normaliser.is_stop(form))
        ]
        return all(word.istitle() and word.isalpha() for word in words)

    def _uncapitalised(self, spelling: Spelling) -> Spelling:
        """A spelling without the capital that it owes to the start of a sentence."""
        first, *rest = spelling.forms
        lower = self.normaliser.fold(first)
        is_common = first[1:].islower() and (
            lower in self._cited or is_listed(lower, self.normaliser.language)
        )
        return spelling._replace(forms=(lower, *rest)) if is_common else spelling
