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
LIKELY_RIVALS = (
    *((prefix, "") for prefix in ("in", "im", "il", "ir", "dis", "de", "a", "anti")),
    ("in", "ex"),
    ("im", "ex"),
    ("in", "de"),
    ("hyper", "hypo"),
    ("macro", "micro"),
)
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
    return _reprefixed(word, RIVALS).union(*(_antonyms().get(meaning, ()) for meaning in meanings(word)))


def opposite_by_prefix(first: str, second: str) -> bool:
    """Whether two words differ just by a prefix that often negates. This takes nothing from WordNet."""
    return first[-4:] == second[-4:] and second in _reprefixed(first, (*RIVALS, *LIKELY_RIVALS), least=4)


def _reprefixed(word: str, rivals: tuple[tuple[str, str], ...], least: int = LEAST_STEM) -> set[str]:
    swaps = (swap for pair in rivals for swap in (pair, pair[::-1]))
    return {
        other + word[len(own) :]
        for own, other in swaps
        if word.startswith(own) and len(word) >= len(own) + least
    }
