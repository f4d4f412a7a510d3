"""The words of a term, the other ways to write it, and whether one term abbreviates another."""

from collections.abc import Container, Iterable
from itertools import dropwhile

import regex

from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import is_acronym, respell
from ndsm.reading.grammar import NUMERALS, grammar_of

_WORD = regex.compile(r"(?<!\p{L}')[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[.,]\d+)*[+#]*|(?<=')\p{L}{2,}|\p{So}")
_CAMEL_CASE = regex.compile(r"(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})")
_BRACKETS = regex.compile(r"(?<!\s)\s*[(\[]([^()\[\]]*)[)\]]")
_ALTERNATIVES = regex.compile(r"(?<=\p{L}{2})\s*[/;]\s*(?=\p{L}{2})")
_ASIDE = regex.compile(r"(?<!\s)\s*\((?P<first>\p{L}+) [^()]*\)|, (?P<first>\p{L}+) [^,]*")


def words_of(normaliser: Normaliser, text: str, acronyms: Container[str] = ()) -> list[str]:
    """A term's words in lower case, with its numbers in digits. A letter that tells terms apart is a capital.

    X stays as it is, since that of "chromosome X" is not 10. Known `acronyms` stay too, as AIDS is no plural of aid.

    >>> words_of(Normaliser(), "Crohn's viral_warts, bloodPressure in a hepatitis a")
    ['crohn', 'viral', 'warts', 'blood', 'pressure', 'in', 'a', 'hepatitis', 'A']
    >>> words_of(Normaliser(), "I saw Louis XIV, Henry V, type two and fragile X")
    ['i', 'saw', 'louis', '14', 'henry', '5', 'type', '2', 'and', 'fragile', 'X']
    """
    words = _WORD.findall(_CAMEL_CASE.sub(" ", respell(text)))
    folded, numbers = list(map(normaliser.fold, words)), grammar_of(normaliser.language).numbers
    for index, word in enumerate(words):
        lower = folded[index]
        if lower in NUMERALS and lower != "x" and (index or len(word) > 1):
            folded[index] = NUMERALS[lower]
        elif len(word) == 1 and index and (word.isupper() or index == len(words) - 1):
            folded[index] = word.upper()
        elif is_acronym(word) and word in acronyms:
            folded[index] = word
        else:
            folded[index] = numbers.get(lower, lower)
    return folded


def shorter_forms(text: str) -> list[str]:
    """What else a term may be called: itself without its brackets, and an acronym that stands in them.

    >>> shorter_forms("Transactions per second (TPS)"), shorter_forms("Index (relation)")
    (['Transactions per second', 'TPS'], ['Index'])
    """
    if "(" not in text and "[" not in text:
        return []
    bare = _BRACKETS.sub("", text).strip()
    capitals = (inside for inside in _BRACKETS.findall(text) if is_acronym(inside))
    acronyms = [inside for inside in capitals if set(inside) <= set(bare.upper())]
    return [form for form in (bare, *acronyms) if form and form != text]


def affirmed(normaliser: Normaliser, text: str) -> str:
    """A text without its asides on what it is not, which mislead an encoder.

    >>> affirmed(Normaliser(), "Other cysts (not cancer), not elsewhere classified")
    'Other cysts'
    """

    def kept(aside: regex.Match) -> str:
        return "" if normaliser.is_negation(normaliser.fold(aside["first"])) else aside[0]

    return _ASIDE.sub(kept, text.replace("_", " ")).strip() or text


def core_of(normaliser: Normaliser, text: str) -> str:
    """A text without its opening function words."""
    return " ".join(dropwhile(lambda word: len(word) > 1 and normaliser.is_stop(word), text.split())) or text


def parts_of(text: str) -> list[str]:
    """The alternatives that a text lists, or what stands before the qualifier after its comma.

    A lone word beside a slash stands for the word on its other side.

    >>> parts_of("haemorrhoids / piles"), parts_of("left hip/knee"), parts_of("Anaemia, mild"), parts_of("n/a")
    (['haemorrhoids', 'piles'], ['left hip', 'left knee'], ['Anaemia'], [])
    """
    bare = _BRACKETS.sub("", text).strip()
    parts = _ALTERNATIVES.split(bare)
    if len(parts) == 1:
        return [bare.rpartition(", ")[0]] if ", " in bare else []
    if "/ " in bare or " /" in bare or ";" in bare:
        return parts
    before, after = parts[0].split()[:-1], parts[-1].split()[1:]
    return [part if " " in part else " ".join([*before, part, *after]) for part in parts]


def abbreviates(short: str, words: Iterable[str], optional: Iterable[bool]) -> bool:
    """Whether some letters abbreviate some words, of which the `optional` may be left out.

    Each word gives its first letter, and any later ones in order.

    >>> [abbreviates(short, ["shared", "memory"], [False] * 2) for short in ("sm", "shmem", "sdmy", "sh")]
    [True, True, True, False]
    """
    ends = {0}  # The words so far can give the letters up to each of these positions.
    for word, is_optional in zip(words, optional, strict=True):
        starts, ends = ends, set(ends) if is_optional else set()
        for start in starts:
            if short[start : start + 1] == word[:1]:
                rest, end = iter(word), start
                while end < len(short) and short[end] in rest:
                    end += 1
                    ends.add(end)
    return len(short) in ends
