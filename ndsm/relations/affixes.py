"""Negating affixes and compounds, as evidence for the relation classifier."""

from collections.abc import Container

NEGATING = ("un", "non", "non-", "in", "im", "il", "ir", "dis", "de", "a", "anti")
REVERSING = (*NEGATING, "mis", "mal", "ab", "counter")
RIVALS = (
    *((prefix, "") for prefix in NEGATING),
    *(
        tuple(pair.split("/"))
        for pair in """anti/pro over/under pre/post pre-/post- intra/inter intra/extra endo/exo homo/hetero sub/super
        up/down in/ex im/ex in/de hyper/hypo macro/micro""".split()
    ),
)
"""Prefixes that often make opposites of one stem."""
MIN_STEM, MIN_PART = 4, 3


def opposite_by_prefix(first: str, second: str) -> bool:
    """Whether two words differ just by a prefix that often negates. This takes nothing from WordNet."""
    return first[-MIN_STEM:] == second[-MIN_STEM:] and any(
        first.startswith(prefix)
        and len(first) >= len(prefix) + MIN_STEM
        and second == other + first[len(prefix) :]
        for pair in RIVALS
        for prefix, other in (pair, pair[::-1])
    )


def opposite_by_affix(first: str, second: str) -> bool:
    """Whether two words differ by such a prefix, or only one adds "-less" to their stem.

    >>> opposite_by_affix("careful", "careless"), opposite_by_affix("fair", "unfair")
    (True, True)
    """
    return opposite_by_prefix(first, second) or any(
        one.endswith("less") and not other.endswith("less") and len(one) > 6 and other.startswith(one[:-4])
        for one, other in ((first, second), (second, first))
    )


def is_compound_of(word: str, head: str, vocabulary: Container[str]) -> bool:
    """Whether a word is another with a modifier before it, and not with a prefix that negates.

    >>> is_compound_of("webcam", "cam", {"web"}), is_compound_of("nonfiction", "fiction", {"non"})
    (True, False)
    """
    modifier = word.removesuffix(head).rstrip("- ")
    is_word = modifier != word and min(len(modifier), len(head)) >= MIN_PART and modifier in vocabulary
    return is_word and modifier not in NEGATING


def only_adds_a_prefix(first: str, second: str) -> bool:
    """Whether one word is the other with something before it that neither negates nor reverses.

    >>> only_adds_a_prefix("mail", "e-mail"), only_adds_a_prefix("unfit", "fit")
    (True, False)
    """
    stem, word = sorted((first, second), key=len)
    return word.endswith(stem) and word.removesuffix(stem).rstrip("- ") not in REVERSING
