"""Spells a term as a dictionary would: in the singular, with its own capitals, and with its adjectives agreeing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ndsm_loader.corpus import german
from ndsm_loader.corpus.streams import Streams
from ndsm_loader.text.dictionaries import is_listed
from ndsm_loader.text.term_rules import term_rules

OWN_CAPITALS = 0.8
"""Capitals belong to a term that has them this often, away from a sentence's start."""


class Spelling(NamedTuple):
    forms: tuple[str, ...]
    times: int
    inner: int
    """How many of those are away from a sentence's start."""


class Citer:
    def __init__(self, streams: Streams) -> None:
        self.normaliser, self._ids = streams.lexicon.normaliser, streams.lexicon.ids
        self._agreement = german.Agreement(streams) if self.normaliser.language == "de" else None
        names = german.dictionary_lemmas(streams) if self._agreement else streams.lexicon.names
        self.lemmas = list(map(self._singular, names))
        """Each word's citation form. The lemmatiser leaves the plurals of many technical words as they are."""
        first: dict[str, int] = {}
        self.representatives = np.array(
            [first.setdefault(lemma, word) for word, lemma in enumerate(self.lemmas)]
        )
        """For each word, the commonest that has the same citation form."""

    def _singular(self, name: str) -> str:
        if not self.normaliser.lemmas:
            return name
        stem = name.removesuffix("s")
        if self._agreement is None:
            return stem.upper() if len(stem) > 2 and stem != name and self._is_acronym(stem.upper()) else name
        if not name[0].isupper() and "-" not in name:
            return name
        stem = name[:-1] if name.endswith("s") or (name.endswith("en") and not german.is_common(name)) else ""
        return (
            stem
            if stem in self._ids and stem[0].isupper() and len(stem) > 2
            else german.singular(name, self.normaliser)
        )

    def _is_acronym(self, capitals: str) -> bool:
        return capitals in self._ids and not is_listed(f"{capitals.lower()}s", self.normaliser.language)

    def name(self, run: tuple[int, ...], spellings: Sequence[Spelling]) -> str | None:
        """None for a proper name, such as Boston or New York, and for what only looks like a noun phrase."""
        lemmas, fold = [self.lemmas[word] for word in run], self.normaliser.fold
        spellings = sorted(spellings, key=lambda own: (-own.times, own.forms))
        if self._agreement and len(run) > 1:
            return self._agreement.phrase([own.forms for own in spellings], lemmas[-1])
        if self._agreement:
            return lemmas[0]
        head = 0 if term_rules(self.normaliser.language).head == "first" else -1
        singulars = (own.forms for own in spellings if fold(own.forms[head]) == fold(lemmas[head]))
        singular = next(singulars, None)
        attested = len(run) == 1 and (singular or is_listed(lemmas[0], self.normaliser.language))
        usual = lemmas if attested else map(fold, singular or spellings[0].forms)
        words = [
            self._cased(word, [(own.forms[at], own.inner) for own in spellings])
            for at, word in enumerate(usual)
        ]
        if all(word.istitle() and word.isalpha() for word in words if not self.normaliser.is_stop(word)):
            return None
        name = " ".join(words)
        return name.replace("' ", "'") if self.normaliser.rules.elided else name

    def _cased(self, word: str, seen: Sequence[tuple[str, int]]) -> str:
        fold = self.normaliser.fold
        ways = Counter[str]()
        for form, times in seen:
            if form != fold(form) and fold(form[: len(word)]) == fold(word):
                ways[form[: len(word)]] += times
        if ways.total() <= OWN_CAPITALS * sum(times for _, times in seen):
            return word
        return min(ways, key=lambda way: (-ways[way], way))
