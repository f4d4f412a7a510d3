"""The Divergent Association Task of Olson et al. (2021), Naming unrelated words predicts creativity."""

from collections.abc import Callable, Iterable

import regex

from ndsm.apps.fluency.meanings import Space
from ndsm.core.text import dictionaries

DAT_WORDS = 7
_NOT_SPELLING = regex.compile(r"[^\p{L}\p{M} -]")


def first_valid(responses: Iterable[str], is_valid: Callable[[str], bool]) -> list[str]:
    """The first seven distinct, valid words, or fewer. No spelling is corrected.

    A response loses its capitals, digits and punctuation. Several words are tried with hyphens, and then as one.

    >>> first_valid(["Cat!", "cul de sac", "cat", "top-hat", "a"], {"cat", "cul-de-sac", "tophat", "a"}.__contains__)
    ['cat', 'cul-de-sac', 'tophat']
    """
    words: dict[str, None] = {}
    for response in responses:
        parts = _NOT_SPELLING.sub("", response).lower().split()
        closed = "".join(parts) if len(parts) > 1 else "".join(parts).replace("-", "")
        valid = [form for form in ("-".join(parts), closed) if not _is_letter(form) and is_valid(form)]
        words |= dict.fromkeys(valid[:1])
    return list(words)[:DAT_WORDS]


def is_common_word(space: Space, form: str) -> bool:
    """Whether a form has a vector, and a dictionary has it as it is spelled and not only as a name."""
    normaliser = space.graph.lexicon.normaliser
    if (meanings := space.meanings(form)) is None:
        return False
    if meanings.in_wordnet and not any(" " in lemma for lemma in meanings.lemmas):
        return not meanings.is_name
    if normaliser.rules.noun_capitals:
        return dictionaries.is_listed(form, normaliser.language)
    dictionary = dictionaries.dictionary(normaliser.language)
    return not dictionary or (form in dictionary and not dictionary[form].istitle())


def _is_letter(form: str) -> bool:
    """One character of a script without capitals may well be a word."""
    return not form or (len(form) == 1 and form.islower())
