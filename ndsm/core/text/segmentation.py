"""Finds the words in a query whose script has no spaces between them."""

from collections.abc import Callable
from itertools import groupby
from math import log

import regex

IDEOGRAPHS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}ー"
UNSPACED_ALPHABETS = r"\p{Line_Break=Complex_Context}\p{Tibetan}\p{Javanese}\p{Balinese}"
"""Thai, Lao, Khmer and Burmese are `Complex_Context`."""
UNSPACED = regex.compile(f"[{IDEOGRAPHS}{UNSPACED_ALPHABETS}]")
LONGEST_WORD = 24
UNKNOWN_COST = 50
"""For each character. It is more than any known word costs."""
_UNITS = regex.compile(rf"(?={UNSPACED.pattern})\X|[^{IDEOGRAPHS}{UNSPACED_ALPHABETS}]+")


def segmented(token: str, frequency: Callable[[str], float]) -> list[str]:
    """A token as its likeliest run of words, under a unigram model. A known word, or a spaced script, stays whole.

    >>> known = {"研究": 0.02, "研究生": 0.01, "生命": 0.02, "命": 0.001}
    >>> segmented("研究生命起源", lambda word: known.get(word, 0))
    ['研究', '生命', '起源']
    """
    if token.isascii() or not UNSPACED.search(token) or frequency(token):
        return [token]
    units = _UNITS.findall(token)
    best = [(0.0, 0)]  # For each length of the token's start: its least cost, and where its last word starts.
    for end in range(1, len(units) + 1):
        shares = {
            start: frequency("".join(units[start:end])) for start in range(max(0, end - LONGEST_WORD), end)
        }
        known = [(best[start][0] - log(share), start) for start, share in shares.items() if share]
        best.append(min([*known, (best[-1][0] + UNKNOWN_COST, end - 1)]))
    pieces, end = [], len(units)
    while end:
        start = best[end][1]
        pieces.append("".join(units[start:end]))
        end = start
    runs = groupby(reversed(pieces), lambda piece: not frequency(piece) and bool(UNSPACED.match(piece)))
    return [word for unknown, run in runs for word in (["".join(run)] if unknown else run)]
