"""The inflected forms of a network's words, listed at the build so that no query needs a lemmatiser."""

from collections.abc import Iterable, Iterator

from ndsm.core.text.dictionaries import dictionary, general_frequencies, has_lemmas
from ndsm.core.text.normaliser import Normaliser

LONGEST_ENDING = 4


def list_inflections(words: Iterable[str], recorded: Iterable[str], normaliser: Normaliser) -> dict[str, str]:
    """The lemma of each form that inflects one of the words, apart from the forms already `recorded`.

    Where nouns have capitals, a noun that looks like one of those forms is listed too, though it is not
    among the words. So German Stahl is never taken for stahl, a form of stehlen.
    """
    if not normaliser.lemmas:
        return {}
    wanted, recorded = set(map(normaliser.fold, words)), set(recorded)
    spelling = str if normaliser.rules.noun_capitals else normaliser.fold
    forms = {*map(spelling, _candidates(wanted, normaliser)), *normaliser.rules.lemmas}
    lemmas = ((form, normaliser.lemma(form)) for form in forms - recorded)
    listed = {form: lemma for form, lemma in lemmas if lemma != form and normaliser.fold(lemma) in wanted}
    if normaliser.rules.noun_capitals:
        capitals = {form.capitalize() for form in (*listed, *recorded)} - recorded
        nouns = {form: normaliser.lemma(form) for form in capitals if form in dictionary(normaliser.language)}
        listed |= {form: lemma for form, lemma in nouns.items() if lemma[0].isupper()}
    return listed


def _candidates(words: set[str], normaliser: Normaliser) -> Iterator[str]:
    """The words' forms in the dictionary, and the forms in general use that could be theirs by an ending."""
    if not has_lemmas(normaliser.language):
        return
    for form, lemma in dictionary(normaliser.language).items():
        if normaliser.fold(lemma) in words:
            yield from (form, form.replace("ß", "ss"))
    stems = words | {word[:-1] for word in words if len(word) > LONGEST_ENDING}
    for form in general_frequencies(normaliser.language):
        if any(form[:-length] in stems for length in range(1, min(LONGEST_ENDING, len(form) - 2) + 1)):
            yield normaliser.fold(form)
    if normaliser.language == "en":
        yield from (f"{word}s" for word in words)
