"""Choosing a network's words from counted forms."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ndsm.core.text import lists
from ndsm.core.text.dictionaries import dictionary
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS, Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import is_acronym

ACRONYM_SHARE = 0.2
"""Capitals are an acronym when at least this share of a spelling's occurrences are written so."""
NOUN_SHARE = 0.2
"""A capital marks a noun when at least this share of its occurrences are away from a sentence's start."""


@dataclass(frozen=True)
class Tally:
    """The word that each form belongs to, and each word's count."""

    normaliser: Normaliser
    words: dict[str, str]
    counts: Counter[str]
    total: float
    contractions: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def commonest(self, limit: int, least: float = 0) -> list[str]:
        ranked = sorted((-count, word) for word, count in self.counts.items() if count >= least)
        return [word for _, word in ranked[:limit]]

    def lexicon(self, names: Iterable[str], counts: Mapping[str, float] | None = None) -> Lexicon:
        """A lexicon of these words, commonest first. `counts` adds words that are not single forms."""
        known = {**self.counts, **(counts or {})}
        ranked = sorted(set(names), key=lambda word: (-known.get(word, 0), word))
        ids = {word: number for number, word in enumerate(ranked)}
        forms = {form: ids[word] for form, word in sorted(self.words.items()) if word in ids and form != word}
        frequency = [known.get(word, 0) / self.total for word in ranked]
        return Lexicon(self.normaliser, ranked, frequency, forms, self.contractions)


def lemmatised(limit: int) -> int:
    """How many of the commonest forms are lemmatised to choose `limit` words."""
    return max(4 * limit, 100_000)


def tally(
    forms: Mapping[str, float],
    normaliser: Normaliser,
    limit: int,
    acronyms: Iterable[str],
    cased: Mapping[str, str] | None = None,
) -> Tally:
    """Group forms, as written, into words. Only forms common enough to matter to `limit` words are tried.

    `cased` gives the spelling of each form whose case matters, and the rest are put in lower case.
    """
    kept = set(acronyms)
    cased = {**(cased or {}), **{acronym: acronym for acronym in kept}}
    spellings: dict[str, float] = {}
    for form, count in forms.items():
        spelling = form if normaliser.keep_case else cased.get(form) or normaliser.fold(form)
        if len(spelling) <= MAX_WORD_CHARACTERS:
            spellings[spelling] = spellings.get(spelling, 0) + count
    ranked = sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling))
    words, counts = {}, Counter[str]()
    for spelling in ranked[: lemmatised(limit)]:
        words[spelling] = word = _word(spelling, spellings, kept, normaliser)
        counts[word] += spellings[spelling]  # type: ignore[assignment]
    words |= {form: words[spelling] for form, spelling in cased.items() if spelling in words}
    return Tally(normaliser, words, counts, sum(forms.values()))


def _word(spelling: str, spellings: Mapping[str, float], acronyms: set[str], normaliser: Normaliser) -> str:
    if spelling in acronyms or normaliser.pretokenised:
        return spelling
    lower = normaliser.fold(spelling)
    lemma = normaliser.lemma(spelling if normaliser.rules.noun_capitals else lower, spellings)
    if normaliser.keep_case:
        same_initial = normaliser.fold(lemma[0]) == lower[0]
        return spelling if lemma == lower else spelling[0] + lemma[1:] if same_initial else lemma
    for stem in (lemma, lower.removesuffix("s")):  # "dna" and "DVDs" belong to their acronyms; "us" does not.
        capitals = stem.upper()
        dominant = capitals in acronyms and spellings.get(capitals, 0) > 4 * spellings.get(stem, 0)
        if dominant and spellings[capitals] > spellings[spelling] and not normaliser.is_stop(lower):
            return capitals
    return lemma


def find_acronyms(
    forms: Mapping[str, float], in_mixed_case: Mapping[str, float], normaliser: Normaliser
) -> set[str]:
    """The forms in capitals that are words of their own. `in_mixed_case` counts them beside ordinary words."""
    capitals = {form for form, count in in_mixed_case.items() if count and is_acronym(form)}
    listed = lists.english()["acronyms"] if normaliser.language == "en" else ()

    def in_any_case(form: str) -> float:
        return sum(forms.get(way, 0) for way in {form, normaliser.fold(form), form.title()})

    return {
        form
        for form in capitals
        if form in listed or in_mixed_case[form] >= ACRONYM_SHARE * in_any_case(form)
    }


def noun_spellings(
    forms: Mapping[str, float], inner: Mapping[str, float], normaliser: Normaliser
) -> dict[str, str]:
    """Each form's spelling, where nouns have capitals. `inner` counts the forms away from a sentence's start.

    A form that the dictionary has in one case takes that, and one that it lacks takes its usual case.
    A form that it has in both, as it has Reise and reise, is a noun if its capital is not due to position.
    """
    listed = dictionary(normaliser.language)
    usual = {normaliser.fold(form): form for form in sorted(forms, key=lambda f: (inner[f], forms[f], f))}

    def spelling(form: str) -> str:
        lower = normaliser.fold(form)
        capital = lower.capitalize()
        if normaliser.is_function_word(capital):
            return lower
        if lower not in listed:
            return capital if capital in listed else lower if is_acronym(usual[lower]) else usual[lower]
        if capital not in listed or form == lower:
            return lower
        count = forms.get(capital, 0)
        noun = count > forms.get(lower, 0) or inner.get(capital, 0) >= max(NOUN_SHARE * count, 1)
        return capital if noun else lower

    return {form: spelling(form) for form in forms}
