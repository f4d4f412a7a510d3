"""Choosing a network's words from counted forms."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ndsm_loader.text import lists
from ndsm_loader.text.lexicon import MAX_WORD_CHARACTERS, Lexicon
from ndsm_loader.text.normaliser import Normaliser
from ndsm_loader.text.tokens import fold

ACRONYM_SHARE = 0.2
"""Capitals are an acronym when at least this share of a spelling's occurrences are written so."""


@dataclass(frozen=True)
class Tally:
    """The word that each form belongs to, and each word's count."""

    normaliser: Normaliser
    words: dict[str, str]
    counts: Counter[str]
    total: float

    def commonest(self, limit: int, least: float = 0) -> list[str]:
        ranked = sorted((-count, word) for word, count in self.counts.items() if count >= least)
        return [word for _, word in ranked[:limit]]

    def lexicon(self, names: Iterable[str], counts: Mapping[str, float] | None = None) -> Lexicon:
        """A lexicon of these words, commonest first. `counts` adds words that are not single forms."""
        known = {**self.counts, **(counts or {})}
        ranked = sorted(set(names), key=lambda word: (-known.get(word, 0), word))
        ids = {word: number for number, word in enumerate(ranked)}
        forms = {form: ids[word] for form, word in sorted(self.words.items()) if word in ids and form != word}
        return Lexicon(self.normaliser, ranked, [known.get(word, 0) / self.total for word in ranked], forms)


def lemmatised(limit: int) -> int:
    """How many of the commonest forms are lemmatised to choose `limit` words."""
    return max(4 * limit, 100_000)


def tally(forms: Mapping[str, float], normaliser: Normaliser, limit: int, acronyms: Iterable[str]) -> Tally:
    """Group forms, as written, into words. Only forms common enough to matter to `limit` words are tried."""
    kept = set(acronyms)
    spellings: dict[str, float] = {}
    for form, count in forms.items():
        spelling = form if normaliser.keep_case or form in kept else fold(form)
        if len(spelling) <= MAX_WORD_CHARACTERS:
            spellings[spelling] = spellings.get(spelling, 0) + count
    ranked = sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling))
    words, counts = {}, Counter[str]()
    for spelling in ranked[: lemmatised(limit)]:
        words[spelling] = word = _word(spelling, spellings, kept, normaliser)
        counts[word] += spellings[spelling]  # type: ignore[assignment]
    return Tally(normaliser, words, counts, sum(forms.values()))


def _word(spelling: str, spellings: Mapping[str, float], acronyms: set[str], normaliser: Normaliser) -> str:
    if spelling in acronyms or normaliser.pretokenised:
        return spelling
    lower = fold(spelling)
    lemma = normaliser.lemma(lower, spellings)
    if normaliser.keep_case:
        return spelling if lemma == lower else spelling[0] + lemma[1:] if lemma[0] == lower[0] else lemma
    for stem in (lemma, lower.removesuffix("s")):  # "dna" and "DVDs" belong to their acronyms; "us" does not.
        capitals = stem.upper()
        dominant = capitals in acronyms and spellings.get(capitals, 0) > 4 * spellings.get(stem, 0)
        if dominant and spellings[capitals] > spellings[spelling] and not normaliser.is_stop(lower):
            return capitals
    return lemma


def find_acronyms(forms: Mapping[str, float], in_mixed_case: Mapping[str, float], language: str) -> set[str]:
    """The forms in capitals that are words of their own. `in_mixed_case` counts them beside ordinary words."""
    capitals = {form for form, count in in_mixed_case.items() if count and len(form) > 1 and form.isupper()}
    listed = lists.english()["acronyms"] if language == "en" else ()
    return {
        form
        for form in capitals
        if form in listed
        or in_mixed_case[form]
        >= ACRONYM_SHARE * sum(forms.get(way, 0) for way in {form, fold(form), form.title()})
    }
