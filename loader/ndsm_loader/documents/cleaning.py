"""Removes markup and addresses from running text, and refuses text that has no spaces between its words."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from html.entities import html5

import regex

from ndsm.core.errors import InputError
from ndsm.core.messages import option
from ndsm.core.text.segmentation import IDEOGRAPHS, UNSPACED_ALPHABETS
from ndsm_loader.documents.passages import GAP, Passage, Source, sampled

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)")
_TAG = re.compile(
    r"</?(?:(a|b|i|u|em|strong|span|font|sub|sup)|br|p|div|li|ul|ol|hr|img|h[1-6])"
    r"""(?:[^\S\n]+[\w-]+=(?:"[^"<>\n]*"|'[^'<>\n]*')?+[^\s<>]*+)*+ ?/?>""",
    re.I,
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ADDRESS = re.compile(
    r"""(?<![\w+-])(?:
        (?: [a-z][a-z+]{1,11}:// | www\.(?=\w) )
        (?: \([^\s()]*\) | [.,;:!?'’]*+ [^\s<>"“”«»()\[\].,;:!?'’] )*+   # No closing punctuation.
      | (?<!\.) (?:mailto:)? [\w.+-]{1,64} @ [\w-]+ (?:\.[\w-]+)+
    )""",
    re.VERBOSE | re.I,
)
_UNSPACED = regex.compile(f"[{IDEOGRAPHS}]{{6,}}|[{UNSPACED_ALPHABETS}]{{15,}}")
"""Runs that are longer than the words of their scripts."""


def cleaned(passage: Passage) -> Passage:
    """Decode a passage's HTML entities, and remove its stray tags, colour codes, URLs and e-mail addresses."""
    text = _ENTITY.sub(_character, _COLOUR.sub("", passage.text))
    text = _TAG.sub(lambda tag: "" if tag[1] else " ", text)
    # The pattern for addresses is slow, so it is tried only on the lines that may have one.
    lines = (
        _ADDRESS.sub(GAP, line) if "@" in line or "://" in line or "www." in line else line
        for line in text.split("\n")
    )
    return passage._replace(text="\n".join(lines))


def _character(entity: re.Match[str]) -> str:
    known = entity[1].startswith("#") or entity[1] in html5
    return unescape(f"&{entity[1]}").replace("\n", " ") if known else entity[0].replace("&amp;", "&")


def spaced(source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield the same passages, but raise an error if over a third of the first letters have no spaces between words."""
    text, passages = sampled(passages)
    mostly_ascii = len(text.encode()) < 1.1 * len(text)  # A far quicker test than the pattern.
    runs = [] if mostly_ascii else _UNSPACED.findall(text)
    if runs and 3 * sum(map(len, runs)) > sum(map(str.isalpha, text)):
        raise InputError(
            f"{source.path} has no spaces between its words, as in {runs[0][:20]!r}. "
            f"Name a spaCy pipeline that finds them with {option('tagger')}, "
            f"or separate them with spaces yourself and give {option('tokenised', True)}."
        )
    yield from passages
