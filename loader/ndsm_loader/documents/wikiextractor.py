"""Reads the two forms of WikiExtractor's output. An article is a document, and each of its lines a paragraph."""

import re
from collections.abc import Iterator
from html import unescape

from ndsm_loader.documents.passages import GAP, Passage, Source
from ndsm_loader.documents.records import json_records, read_json_lines
from ndsm_loader.io.files import open_text

_PLACEHOLDER = re.compile(r"(?:formula|codice)_\d+")
_REMAINS = re.compile(
    r"__[A-Z]+__|</?[a-z]+(?:\s+[\w-]+=[^<>]*+)?\s*/?>|\[\[(?:[^\[\]|]*\|)?|\]\]|\([\s,;]*\)"
)
"""Magic words, tags, links' brackets, and the parentheses that a dropped template leaves empty."""


def read_tagged(source: Source) -> Iterator[Passage]:
    opens = True
    with open_text(source.path, source.encoding) as file:
        for number, line in enumerate(file, 1):
            if line.startswith(("<doc ", "</doc>")):
                opens = True
            elif text := _cleaned(line):
                yield Passage(text, source.name, number, opens=opens)
                opens = False


def read_json(source: Source) -> Iterator[Passage]:
    if source.column not in (None, "text"):
        yield from read_json_lines(source)
        return
    for number, record in json_records(source):
        title, text = (str(record.get(key) or "") for key in ("title", "text"))
        lines = [title, *text.removeprefix(f"{title}\n").split("\n")]
        for place, line in enumerate(filter(None, map(_cleaned, lines))):
            yield Passage(line, source.name, number, opens=not place)


def _cleaned(line: str) -> str:
    text = unescape(line).encode(errors="replace").decode()
    return _PLACEHOLDER.sub(GAP, _REMAINS.sub("", text)).strip()
