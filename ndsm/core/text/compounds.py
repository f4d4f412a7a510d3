"""Finds the head of a closed compound, such as Datei in Konfigurationsdatei."""

from collections.abc import Callable, Iterator

from ndsm.core.text.term_rules import term_rules

SHORTEST_PART = 3


def heads(word: str, language: str, is_word: Callable[[str], bool]) -> Iterator[str]:
    """The ends of a word that follow a hyphen or another word, longest first. The caller knows which are nouns.

    >>> list(heads("Debian-Konfigurationsdatei", "de", {"konfiguration"}.__contains__))
    ['Konfigurationsdatei', 'sdatei', 'datei']
    >>> list(heads("Transport", "de", {"sport"}.__contains__))
    []
    """
    joints, particles = term_rules(language).joints, term_rules(language).particles
    if joints is None:
        return

    def is_modifier(text: str) -> bool:
        stems = {text, f"{text}e", f"{text}en", *(text.removesuffix(joint) for joint in joints)}
        return any(len(stem) >= SHORTEST_PART and is_word(stem) for stem in stems)

    starts = [0]
    for at in range(1, len(word) - SHORTEST_PART + 1):
        parts = (word[start:at].lower() for start in starts if at - start >= SHORTEST_PART)
        solid = word[at].islower() and word[:at].lower() not in particles
        if word[at - 1] == "-" or (solid and any(map(is_modifier, parts))):
            starts.append(at)
            yield word[at:]
