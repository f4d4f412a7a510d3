"""Text into tokens: words, numbers and single punctuation marks."""

import unicodedata

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
_TOKEN = regex.compile(
    rf"""
      (?:\p{{L}}\.){{2,}}(?![\p{{L}}\p{{N}}])         # U.S.  e.g.
    | {_LETTERS}
      (?: (?: [-'_·]                                  # IL-6  doesn't  col·lega
            | (?<=\p{{N}})[.,](?=\p{{N}})             # 3.5  1,000
            | (?<=\p{{Lu}})&(?=\p{{Lu}})              # AT&T
          ) {_LETTERS} )*
      (?: (?<=\p{{L}}|\p{{L}}\p{{N}}+) (?:\+\+?|\#) (?![\p{{L}}\p{{N}}+]) )?    # C++  C#  CD4+
    | \S
    """,
    regex.VERBOSE,
)
_SPELLINGS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u200b": " ", "\u00ad": "", "\ufeff": "", "\u2060": ""}
_SPELLINGS |= {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
_TRANSLATION = str.maketrans(_SPELLINGS)


def respell(text: str) -> str:
    """One spelling for text that looks the same: composed accents, plain apostrophes, no ligatures."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_TRANSLATION))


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


def parts(token: str) -> list[str]:
    """The pieces of a token between its hyphens or underscores."""
    return [piece for piece in token.replace("_", "-").split("-") if piece]


def fold(token: str) -> str:
    return token.lower().replace("i̇", "i")  # Turkish İ lowers to i and a combining dot.
