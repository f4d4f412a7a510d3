"""Reads the two forms of WikiExtractor's output. An article is a document, and each of its lines a paragraph."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import groupby, starmap

from ndsm.core.io.files import open_text
from ndsm_loader.documents.passages import GAP, Passage, Source, ends_sentence
from ndsm_loader.documents.records import json_records, read_json_lines

_PLACEHOLDER = re.compile(r"(?:formula|codice)_\d+")
_REMAINS = re.compile(
    r"__[A-Z]+__|</?[a-z]+(?:\s+[\w-]+=[^<>]*+)?\s*/?>|\[\[(?:[^\[\]|]*\|)?|\]\]|\([\s,;]*\)"
)
"""Magic words, tags, links' brackets, and the parentheses that a dropped template leaves empty."""
_REDIRECT = re.compile(r"#|[A-ZÀ-ÞА-Я]{8,}\b")
"""How a redirect's one line starts, as in #REDIRECT or WEITERLEITUNG, where WikiExtractor has not emptied it."""
Article = list[tuple[int, str]]
"""Its title and its paragraphs, each after its line in the file."""


def read_tagged(source: Source) -> Iterator[Passage]:
    with open_text(source.path, source.encoding) as file:
        runs = groupby(enumerate(file, 1), lambda line: line[1].startswith(("<doc ", "</doc>")))
        yield from _passages(source, (list(lines) for is_tag, lines in runs if not is_tag))


def read_json(source: Source) -> Iterator[Passage]:
    if source.column not in (None, "text"):
        return read_json_lines(source)
    return _passages(source, starmap(_article, json_records(source)))


def _article(number: int, record: dict[str, object]) -> Article:
    title, text = (str(record.get(key) or "") for key in ("title", "text"))
    return [(number, line) for line in (title, *text.removeprefix(f"{title}\n").split("\n"))]


def _passages(source: Source, articles: Iterable[Article]) -> Iterator[Passage]:
    redirects = 0
    for article in articles:
        lines = [(number, text) for number, line in article if (text := _cleaned(line))]
        if len(lines) == 1 or (
            len(lines) == 2 and _REDIRECT.match(lines[1][1]) and not ends_sentence(lines[1][1])
        ):
            redirects += 1
            continue
        for index, (number, text) in enumerate(lines):
            yield Passage(text, source.name, number, opens=not index)
    if redirects:
        source.notes.append(f"Skipped {source.name}: redirects and pages with no text, {redirects:,}.")


def _cleaned(line: str) -> str:
    text = unescape(line).encode(errors="replace").decode()
    return _PLACEHOLDER.sub(GAP, _REMAINS.sub("", text)).strip()
