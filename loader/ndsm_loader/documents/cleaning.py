"""Takes out of running text what makes no words, and refuses text that has no spaces between them."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from html.entities import html5

import regex

from ndsm_loader.documents.passages import GAP, Passage, Source
from ndsm_loader.errors import InputError
from ndsm_loader.messages import option
from ndsm_loader.text.segmentation import IDEOGRAPHS, UNSPACED_ALPHABETS

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)")
_TAG = re.compile(
    r"</?(?:(a|b|i|u|em|strong|span|font|sub|sup)|br|p|div|li|ul|ol|hr|img|h[1-6])"
    r"""(?:\s+[\w-]+=(?:"[^"<>\n]*"|'[^'<>\n]*')?+[^\s<>]*+)*+ ?/?>""",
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
_ADDRESS_CLUES = ("@", "://", "www.")
_UNSPACED = regex.compile(f"[{IDEOGRAPHS}]{{6,}}|[{UNSPACED_ALPHABETS}]{{15,}}")
"""Runs that are longer than the words of their scripts."""
_SAMPLE_CHARACTERS = 20_000


def cleaned(passage: Passage) -> Passage:
    """A passage with its HTML entities decoded, and without stray tags, colour codes, URLs and e-mail addresses."""
    parts, done = [], 0
    for start, end in _suspect_lines(passage.text):
        line = _ENTITY.sub(_character, _COLOUR.sub("", passage.text[start:end]))
        line = _TAG.sub(lambda tag: "" if tag[1] else " ", line)
        if any(clue in line for clue in _ADDRESS_CLUES):
            line = _ADDRESS.sub(GAP, line)
        parts += [passage.text[done:start], line]
        done = end
    return passage._replace(text="".join([*parts, passage.text[done:]])) if parts else passage


def _suspect_lines(text: str) -> list[tuple[int, int]]:
    """The spans of the lines that may need cleaning. `find` is many times faster than a pattern."""
    spans = set()
    for clue in ("&", "<", "\x1b", *_ADDRESS_CLUES):
        end = 0
        while (place := text.find(clue, end)) >= 0:
            end = text.find("\n", place) + 1 or len(text)
            spans.add((text.rfind("\n", 0, place) + 1, end))
    return sorted(spans)


def _character(entity: re.Match[str]) -> str:
    known = entity[1].startswith("#") or entity[1] in html5
    return unescape(f"&{entity[1]}").replace("\n", " ") if known else entity[0].replace("&amp;", "&")


def spaced(source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
    """The same passages, unless a third of the source's first characters are in runs too long to be words."""
    rest, sample = iter(passages), []
    size = 0
    for passage in rest:
        sample.append(passage.text[:_SAMPLE_CHARACTERS])
        yield passage
        if (size := size + len(sample[-1])) >= _SAMPLE_CHARACTERS:
            break
    text = " ".join(sample)
    mostly_ascii = len(text.encode()) < 1.1 * len(text)  # A far quicker test than the pattern.
    runs = [] if mostly_ascii else _UNSPACED.findall(text)
    if runs and 3 * sum(map(len, runs)) > sum(map(str.isalpha, text)):
        raise InputError(
            f"{source.path} has no spaces between its words, as in {runs[0][:20]!r}. "
            f"Name a spaCy pipeline that finds them with {option('tagger')}, "
            f"or part them with spaces yourself and give {option('tokenised', True)}."
        )
    yield from rest
