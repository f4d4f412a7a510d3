"""Reads HTML, and the formats that are turned into it, as a passage for each block of running text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from ndsm_loader.documents import decoding
from ndsm_loader.documents.passages import GAP, Passage, Source, UnreadableError, unnumbered
from ndsm_loader.documents.superscripts import superscript

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | set(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer
    form header hr legend li main nav ol p pre section summary table td th tr ul""".split()
)
CODE = {"code", "kbd", "samp", "tt", "var"}
NOT_TEXT = set(
    """head title script style noscript template pre xmp listing nav menu dialog button select textarea svg math
    canvas iframe object audio video rt rp del""".split()
)
NOT_TEXT_NAMES = set(
    """navigation banner contentinfo search doc-toc doc-index doc-pagelist doc-pagebreak doc-noteref doc-backlink
    navheader navfooter navbar navbox breadcrumb breadcrumbs toc toctree-wrapper footer site-footer site-header
    headerlink mw-editsection printfooter catlinks noprint sr-only visually-hidden skip-link cookie-banner
    legalnotice copyright copyright-page pg-boilerplate pagenum pagebreak noteref landmarks
    cmdsynopsis funcsynopsis sig math katex doc-bibliography ref-list csl-bib-body""".split()
)
"""The classes, ARIA roles and EPUB types by which common generators mark what is not running text."""
_LISTS_OF_LINKS = re.compile(
    r"nav|menu|sidebar|toc|contents|index|related|footer|header|pagination|share|list-of"
)
_CHARSET = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.I)
_HIDDEN = re.compile(r"display:\s*none")
_LETTER = re.compile(r"[^\W\d_]")
_NUMBERED_REFERENCE = re.compile(r"\w+\s[A-Z\d]+(\.\d+)*(,\s.*)?", re.S)


def read_html(source: Source) -> Iterator[Passage]:
    data = decoding.whole_bytes(source)
    markup = self_declared(data)
    if markup is None and _CHARSET.search(data, 0, 4096) and decoding.codec_name(source.encoding) == "utf-8":
        raise UnreadableError("it is not in the encoding that it names")
    if markup is None:
        decoding.refuse_mojibake(source)
        markup = decoding.whole_text(source)
    return blocks(markup, source.name)


def self_declared(data: bytes) -> str | None:
    """A page in the encoding that it names. UTF-8 comes first, as converted pages keep their old label."""
    label = _CHARSET.search(data, 0, 4096)
    named = label and decoding.codec_name(label[1].decode())
    for encoding in ("utf-8-sig", "cp1252" if named in ("ascii", "iso8859-1") else named) if named else ():
        try:
            return data.decode(encoding)
        except UnicodeError:
            continue
    return None


def blocks(markup: str, name: str, generated: bool = False) -> Iterator[Passage]:
    """The paragraphs, headings, list items and cells. In `generated` markup, `data-line` gives the lines."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser would drop whatever follows these end tags, which a browser shows.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)>", "", markup).encode() or b" ", parser)
    if parser.error_log.filter_from_fatals():
        raise UnreadableError("its markup is damaged, or nested too deeply")
    if root is None:
        return
    mains = root.xpath("//main | //*[@role='main']")
    walk = _Walk(mains[0] if len(mains) == 1 else root, generated)
    for place, (line, text, is_heading) in enumerate(walk.blocks()):
        yield Passage(text, name, line, opens=not place, heading=is_heading)


@dataclass
class _Walk:
    """Gathers text from one block's edge to the next. A block of nothing but links and code is no prose."""

    root: HtmlElement
    generated: bool
    parts: list[str] = field(default_factory=list)
    line: int = 1
    prose: bool = False
    within: list[str] = field(default_factory=list)
    """The tags of the open elements that are headings, links or code."""

    def blocks(self) -> Iterator[tuple[int, str, bool]]:
        events, skipped = etree.iterwalk(self.root, ("start", "end")), None
        for event, element in events:
            if element.tag in BLOCKS or (event == "start" and _is_blank_line(element)):
                yield from self._flush()
            special = element.tag in HEADINGS or element.tag in CODE or _is_link(element)
            if event == "end":
                if special and element is not skipped:
                    self.within.pop()
                self._add(element.tail if element is not self.root else None)
                continue
            if not self.parts:
                line = element.get("data-line", "") if self.generated else str(element.sourceline)
                self.line = int(line) if line.isdecimal() and len(line) < 10 else self.line
            stand_in = None if element is self.root else _stand_in(element)
            if stand_in is None and element.tag == "sup":
                stand_in = superscript("".join(self.parts[-4:]), element.text_content(), element.tail or "")
            if stand_in is not None:
                events.skip_subtree()
                skipped = element
                self._add(stand_in)
                continue
            if special:
                self.within.append(element.tag)
            self._add(" " if element.tag in ("br", "img") else element.text)
        yield from self._flush()

    def _add(self, text: str | None) -> None:
        if text and (self.parts or text.strip()):
            self.parts.append(text)
            if not self.prose and _LETTER.search(text):
                heading = not HEADINGS.isdisjoint(self.within)
                self.prose = CODE.isdisjoint(self.within) and (heading or "a" not in self.within)

    def _flush(self) -> Iterator[tuple[int, str, bool]]:
        if self.prose:
            text = " ".join("".join(self.parts).split())
            is_heading = not HEADINGS.isdisjoint(self.within)
            yield self.line, unnumbered(text) if is_heading else text, is_heading
        self.parts, self.prose = [], False


def _stand_in(element: HtmlElement) -> str | None:
    """What takes the place of an element that is left out, or None if it is read."""
    tag = element.tag
    names = " ".join(element.get(key, "") for key in ("class", "role", "epub:type")).lower().split()
    if tag in ("body", "main", "article"):  # Their classes describe the page, as `search` or `math` may.
        return None
    if tag == "math" or "math" in names or _is_numbered_reference(element, names):
        return GAP
    unseen = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    if tag in NOT_TEXT or unseen or _is_note_mark(element):
        return ""
    if (
        tag in ("header", "footer")
        and next(element.iterancestors("article", "section", "main"), None) is None
    ):
        return ""
    if not NOT_TEXT_NAMES.isdisjoint(names):
        return ""
    named = tag == "aside" or _LISTS_OF_LINKS.search(" ".join([*names, element.get("id", "")]))
    return "" if tag in BLOCKS and named and _is_mostly_links(element) else None


def _is_mostly_links(element: HtmlElement) -> bool:
    """A frame around both the navigation and the text is told by its sentences."""
    linked = sum(_size(link) for link in element.iter("a") if _is_link(link))
    return 3 * linked > _size(element) and not any(
        _size(own) > 40 + 2 * sum(map(_size, own.iter("a"))) for own in element.iter("p")
    )


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _is_link(element: HtmlElement) -> bool:
    return element.tag == "a" and element.get("href") is not None


def _is_blank_line(element: HtmlElement) -> bool:
    following = element.getnext() if element.tag == "br" and not (element.tail or "").strip() else None
    return following is not None and following.tag == "br"


def _is_note_mark(element: HtmlElement) -> bool:
    return element.tag == "sup" and (element.find(".//a") is not None or _is_link(element.getparent()))


def _is_numbered_reference(element: HtmlElement, names: list[str]) -> bool:
    """A generated cross-reference, such as "Section 34.15"."""
    generated = "xref" in names or "std-numref" in names
    return generated and bool(_NUMBERED_REFERENCE.fullmatch(element.text_content().strip()))
