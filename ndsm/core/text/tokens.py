"""Text into tokens: words, numbers and single punctuation marks."""

import unicodedata
from collections.abc import Sequence

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
_BEFORE_NUMBER = r"(?<![\p{L}\p{N}\p{M}\p{Pe}\p{Pd}%°.])"
"""Where a dash or a point belongs to the number after it, as it does not in 10%-20% or in p.5."""
SENSE_SUFFIX = regex.compile(r"(?<=[^\d\s])\.[nvasr]\.\d\d\b|%[1-5]:\d\d:\d\d:[^\s:]*:\d*")
"""What follows the word in the name of a sense, such as bank.n.01, or in its key, such as bank%1:17:01::."""
_TOKEN = regex.compile(
    rf"""
      (?:\p{{L}}\.){{2,}}(?![\p{{L}}\p{{N}}])         # U.S.  e.g.
    | (?:{_BEFORE_NUMBER}-?\.?(?=\d))?                # -5  .5
      {_LETTERS}
      (?: (?: [-'_·]                                  # IL-6  doesn't  col·lega
            | (?<=\p{{N}})[.,](?=\p{{N}})             # 3.5  1,000
            | (?<=\p{{Lu}})&(?=\p{{Lu}})              # AT&T
          ) {_LETTERS} )*
      (?: {SENSE_SUFFIX.pattern} )?                 # bank.n.01
      (?: (?<=\p{{L}}|\p{{L}}\p{{N}}+) (?:\+\+?|\#) (?![\p{{L}}\p{{N}}+]) )?    # C++  C#  CD4+
    | (?=\p{{So}})\X                                  # An emoji, with its modifiers
    | \S
    """,
    regex.VERBOSE,
)
_SPELLINGS = str.maketrans(
    {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u200b": " "}
    | dict.fromkeys("\u00ad\ufeff\u2060\u200e\u200f\ufe0e\ufe0f", "")  # Hints on layout, which have no width.
)
_APOSTROPHE = regex.compile(r"(?<=\p{L})[´`‘‛′ʹ](?=\p{L})")
_MINUS = regex.compile(rf"{_BEFORE_NUMBER}[−–‒﹣](?=\.?\d)")
_VARIANT = regex.compile(
    r"""(?V1)
      [\p{dt=Wide}\p{dt=Narrow}\p{dt=Square}]                     # ｃａｔ  ㎏
    | [\p{dt=Initial}\p{dt=Medial}\p{dt=Final}\p{dt=Isolated}]    # Arabic presentation forms
    | [\p{dt=Font}--\p{Block=Letterlike_Symbols}]                 # 𝐜𝐚𝐭, but not ℝ
    | [\p{dt=Compat}&&[\p{LC}\p{Nl}µ℃℉]]                          # ﬁ  ĳ  Ⅳ
    """,
    regex.VERBOSE,
)
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_PART = regex.compile(r"(?:^-(?=\.?\d))?[^-_]+")
_FINAL_SIGMA = regex.compile(r"(?<=\p{Greek})σ(?![\p{L}'])")
_SYMBOL = regex.compile(r"(?V1)[[\p{S}\p{Co}%‰‱§#@&′″]--[`´\p{Sk}]]|\^|\p{Emoji_Modifier}")


def respell(text: str) -> str:
    """One spelling for text that reads the same. Superscripts, subscripts and fractions stay as they are.

    >>> respell("ｃａｔ doesn´t ﬁt −5 m²")
    "cat doesn't fit -5 m²"
    """
    if text.isascii() and "`" not in text:
        return text
    text = unicodedata.normalize("NFC", _VARIANT.sub(_decomposed, text).translate(_SPELLINGS))
    return _MINUS.sub("-", _APOSTROPHE.sub("'", text))


def _decomposed(variant: regex.Match) -> str:
    """One step of decomposition at a time, as NFKC would go on from ㎡ and m² to m2."""
    codes = unicodedata.decomposition(variant[0]).split()[1:]
    return _VARIANT.sub(_decomposed, "".join(chr(int(code, 16)) for code in codes)) if codes else variant[0]


def tokenise(text: str) -> list[str]:
    """
    >>> tokenise("IL-6 fell 3.5%, said C++'s U.S. fans.")
    ['IL-6', 'fell', '3.5', '%', ',', 'said', 'C++', "'", 's', 'U.S.', 'fans', '.']
    """
    tokens: list[str] = []
    for chunk in respell(text).split():
        tokens += (chunk,) if chunk.isalnum() else _TOKEN.findall(chunk, concurrent=False)
    return tokens


def is_word(token: str) -> bool:
    """Whether a token is a word or a number, and not punctuation or a symbol."""
    return token[0].isalnum() or any(map(str.isalnum, token))


def is_symbol(tokens: Sequence[str], index: int) -> bool:
    """Whether a token that is no word has a meaning: an emoji, a sign such as $ or %, or the / of 2/3."""
    if tokens[index] in ("*", "/"):
        return (
            0 < index < len(tokens) - 1
            and tokens[index - 1][-1].isdigit()
            and tokens[index + 1][-1].isdigit()
        )
    return bool(_SYMBOL.match(tokens[index]))


def is_number(word: str) -> bool:
    """Whether a word starts with a number, as -5, 3rd and 1990s do."""
    return word.lstrip("-.")[:1].isdigit()


def parts(token: str) -> list[str]:
    """The pieces of a token between its hyphens or underscores. A minus sign stays with its number."""
    return _PART.findall(token)


def is_acronym(token: str) -> bool:
    """Whether a token is all in capitals, and more than one letter."""
    return token.isupper() and len(token.strip("'")) > 1


def fold(token: str) -> str:
    """Lower case. Turkish İ would lower to i and a combining dot, and a Greek word ends in ς."""
    lower = token.lower()
    if lower.isascii():
        return lower
    return _FINAL_SIGMA.sub("ς", lower) if "σ" in lower else lower.replace("i̇", "i")


def unaccented(word: str) -> str:
    """A word in lower case, without its accents."""
    lower = word.lower()
    return lower if lower.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", lower))
