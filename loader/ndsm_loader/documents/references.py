"""Leaves out reference lists, which are names, titles and numbers, and not running text."""

import re
from collections.abc import Iterable, Iterator

from ndsm_loader.documents.passages import Passage, Source

MAX_ENTRY_CHARACTERS = 600
"""A reference list gives a year at least this often."""
_TITLE = re.compile(
    r"""^[\dIVX. \t]*(?:
        references?(?:\ list|\ cited|\ and\ notes)? | (?:works|literature)\ cited | bibliogra(?:phy|phie|f[ií][ae])
      | r[eé]f[eéê]r[eéê]nc[ei]a?s(?:\ bibliogr[aá](?:phique|fica)s)? | riferimenti\ bibliografici
      | literatur(?:verzeichnis|a)? | literatuur(?:lijst)? | referen(?:zen|ties|ser) | (?:список\ )?литератур[аы]
    )[ \t:]*$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_YEAR = re.compile(r"(?<![\d/])(?:1[6-9]|20)\d\d(?!\d)")


def without_references(source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
    """A list runs from a title such as "References" to the next heading, or for as long as it gives years.

    So a manual's chapter on references, which gives none, stays.
    """
    undated: list[Passage] = []
    """What has followed the title, or the last year."""
    entries = 0
    in_list = False
    for passage in _split_at_titles(source, passages):
        if in_list and not passage.heading:
            undated.append(passage)
            size = sum(len(held.text) for held in undated)
            years = len(_YEAR.findall(passage.text))
            if size <= MAX_ENTRY_CHARACTERS * max(years, 1):
                if years:
                    entries += len(undated)
                    undated = []
                continue
            in_list = False
            yield from undated
            undated = []
            continue
        yield from undated
        in_list = bool(_TITLE.fullmatch(passage.text.strip()))
        undated = [passage] if in_list else []
        if not in_list:
            yield passage
    yield from undated
    if entries:
        source.notes.append(f"Left out of {source.name}: its reference list, of {entries:,} paragraphs.")


def _split_at_titles(source: Source, passages: Iterable[Passage]) -> Iterator[Passage]:
    """Plain text comes in long passages. One with a title is given as paragraphs, with the title on its own."""
    for passage in passages:
        if source.format != "text" or not _TITLE.search(passage.text):
            yield passage
            continue
        for part in passage.paragraphs():
            title, _, rest = part.text.partition("\n")
            if rest and _TITLE.fullmatch(title):
                yield part._replace(text=title)
                part = part._replace(text=rest, line=part.line and part.line + 1, opens=False)
            yield part
