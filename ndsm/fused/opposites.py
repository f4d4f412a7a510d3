"""Which English words are opposites: WordNet's antonyms, and what prefixes say."""

from functools import cache
from importlib.resources import files

POLES = {"hyper": "high", "hypo": "low", "tachy": "fast", "brady": "slow", "macro": "large", "micro": "small"}
"""Prefixes that mean a word: "hyperglycemia" is opposed to "low", as "high" is."""
RIVALS = (
    *(
        ("un", ""),
        ("non", ""),
        ("non-", ""),
        ("anti", "pro"),
        ("over", "under"),
        ("pre", "post"),
        ("pre-", "post-"),
    ),
    *(
        ("intra", "inter"),
        ("intra", "extra"),
        ("endo", "exo"),
        ("homo", "hetero"),
        ("sub", "super"),
        ("up", "down"),
    ),
)
"""Prefixes that make opposites of one stem."""
LEAST_STEM = 5


@cache
def _antonyms() -> dict[str, set[str]]:
    antonyms: dict[str, set[str]] = {}
    for line in files(__package__).joinpath("opposites.txt").read_text().splitlines():
        if not line.startswith("#"):
            first, second = line.split()
            antonyms.setdefault(first, set()).add(second)
            antonyms.setdefault(second, set()).add(first)
    return antonyms


def meanings(word: str) -> set[str]:
    """The word, and the word that its prefix means."""
    poles = (
        pole
        for prefix, pole in POLES.items()
        if word.startswith(prefix) and len(word) >= len(prefix) + LEAST_STEM
    )
    return {word, *poles}


def opposites(word: str) -> set[str]:
    """The opposites of what a word means, with those that a change of prefix would make."""
    swapped = (
        other + word[len(own) :]
        for pair in RIVALS
        for own, other in (pair, pair[::-1])
        if word.startswith(own) and len(word) >= len(own) + LEAST_STEM
    )
    return set(swapped).union(*(_antonyms().get(meaning, ()) for meaning in meanings(word)))
