"""Negating prefixes, as evidence for the relation classifier."""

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
