"""Finds the parts of a closed compound, such as Konfiguration and Datei in Konfigurationsdatei."""

from collections.abc import Callable, Iterator

from ndsm.core.text.term_rules import term_rules

SHORTEST_PART = 3


def cuts(word: str, language: str) -> list[int]:
    """Where a closed compound's head could start. Nowhere, in a language that writes its compounds apart."""
    rules = term_rules(language)
    places = range(SHORTEST_PART, len(word) - SHORTEST_PART + 1) if rules.joints is not None else ()
    return [
        at
        for at in places
        if word[at].islower() and word[:at].lower() not in rules.particles and word[at:] not in rules.suffixes
    ]


def stems(modifier: str, language: str) -> list[str]:
    """The words that a compound's first part may stand for.

    >>> stems("Arbeits", "de")
    ['Arbeit', 'Arbeits', 'Arbeitse', 'Arbeitsen']
    """
    shorter = {modifier.removesuffix(joint) for joint in term_rules(language).joints or ()} - {modifier}
    shorter |= {stem[:-1] for stem in shorter if stem[-2:-1] == stem[-1:]}  # Dutch kat has kattenvoer.
    ways = {modifier, f"{modifier}e", f"{modifier}en", *shorter}
    return sorted(stem for stem in ways if len(stem) >= SHORTEST_PART)


def heads(word: str, language: str, is_word: Callable[[str], bool]) -> Iterator[str]:
    """The ends of a word that follow a hyphen or another word, longest first. The caller knows which are nouns.

    >>> list(heads("Debian-Konfigurationsdatei", "de", {"konfiguration"}.__contains__))
    ['Konfigurationsdatei', 'sdatei', 'datei']
    >>> list(heads("Transport", "de", {"sport"}.__contains__))
    []
    """
    if term_rules(language).joints is None:
        return
    starts, solid = [0], cuts(word, language)
    for at in range(1, len(word) - SHORTEST_PART + 1):
        parts = (word[start:at].lower() for start in starts if at - start >= SHORTEST_PART)
        modifiers = (stem for part in parts for stem in stems(part, language))
        if word[at - 1] == "-" or (at in solid and any(map(is_word, modifiers))):
            starts.append(at)
            yield word[at:]
