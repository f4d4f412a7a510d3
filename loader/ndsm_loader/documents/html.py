"""Reads HTML, and the formats that are turned into it, as a passage for each block of running text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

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
    markup = decode_as_declared(decoding.whole_bytes(source))
    if markup is None:
        decoding.refuse_mojibake(source)
        markup = decoding.whole_text(source)
    return blocks(markup, source.name)


def decode_as_declared(data: bytes) -> str | None:
    """Decode a page in the encoding that it names, or return None if it names none."""
    if not (label := _CHARSET.search(data, 0, 4096)):
        return None
    with suppress(UnicodeError):  # A page that was converted to UTF-8 often keeps its old label.
        return data.decode("utf-8-sig")
    try:
        named = codecs.lookup(label[1].decode()).name
        return data.decode("cp1252" if named in ("ascii", "iso8859-1") else named)  # As browsers do.
    except (LookupError, UnicodeError) as error:
        raise UnreadableError("it is not in the encoding that it names") from error


def blocks(markup: str, name: str, generated: bool = False) -> Iterator[Passage]:
    """Yield the paragraphs, headings, list items and cells. In `generated` markup, `data-line` gives the line
    numbers.
    """
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser would drop whatever follows these end tags, which a browser shows.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)>", "", markup).encode() or b" ", parser)
    if parser.error_log.filter_from_fatals():
        raise UnreadableError("its markup is damaged, or nested too deeply")
    if root is None:
        return
    mains = root.xpath("//main | //*[@role='main']")
    for index, passage in enumerate(_prose_blocks(mains[0] if len(mains) == 1 else root, name, generated)):
        yield passage._replace(opens=not index)


def _prose_blocks(root: HtmlElement, name: str, generated: bool) -> Iterator[Passage]:
    """Gather the text between one block's edge and the next. A block of only links and code is left out."""
    events = etree.iterwalk(root, ("start", "end"))
    open_tags: list[str] = []
    parts: list[str] = []
    line, is_prose = 1, False
    for event, element in events:
        tag, starts = element.tag, event == "start"
        if tag in BLOCKS or element is root or (starts and _is_blank_line(element)):
            if is_prose:
                block, is_heading = " ".join("".join(parts).split()), not HEADINGS.isdisjoint(open_tags)
                yield Passage(unnumbered(block) if is_heading else block, name, line, heading=is_heading)
            parts, is_prose = [], False
        if starts:
            if not parts:
                number = element.get("data-line", "") if generated else str(element.sourceline)
                line = int(number) if number.isdecimal() and len(number) < 10 else line
            text = None if element is root else _stand_in(element, "".join(parts[-4:]))
            open_tags.append(tag if tag != "a" or _is_link(element) else "")
            if text is None:
                text = " " if tag in ("br", "img") else element.text
            else:
                events.skip_subtree()
        else:
            open_tags.pop()
            text = element.tail
        if text and (parts or text.strip()):
            parts.append(text)
            if not is_prose and _LETTER.search(text) and CODE.isdisjoint(open_tags):
                is_prose = "a" not in open_tags or not HEADINGS.isdisjoint(open_tags)


def _stand_in(element: HtmlElement, before: str) -> str | None:
    """The text that replaces an element which follows the text `before`, or None if the element is read as it is."""
    tag = element.tag
    names = " ".join(element.get(key, "") for key in ("class", "role", "epub:type")).lower().split()
    if tag in ("body", "main", "article"):  # Their classes describe the page, as `search` or `math` may.
        return None
    if tag == "math" or "math" in names or _is_numbered_reference(element, names):
        return GAP
    unseen = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    if tag in NOT_TEXT or unseen or not NOT_TEXT_NAMES.isdisjoint(names):
        return ""
    if tag == "sup":
        is_note_mark = element.find(".//a") is not None or _is_link(element.getparent())
        return "" if is_note_mark else superscript(before, element.text_content(), element.tail or "")
    if (
        tag in ("header", "footer")
        and next(element.iterancestors("article", "section", "main"), None) is None
    ):
        return ""
    named = tag == "aside" or _LISTS_OF_LINKS.search(" ".join([*names, element.get("id", "")]))
    return "" if tag in BLOCKS and named and _is_mostly_links(element) else None


def _is_mostly_links(element: HtmlElement) -> bool:
    """Whether links are over a third of an element's text. One that has a paragraph of prose wraps the page, and
    stays.
    """
    linked = sum(_size(link) for link in element.iter("a") if _is_link(link))
    return 3 * linked > _size(element) and not any(
        _size(paragraph) > 40 + 2 * sum(map(_size, paragraph.iter("a"))) for paragraph in element.iter("p")
    )


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _is_link(element: HtmlElement) -> bool:
    return element.tag == "a" and element.get("href") is not None


def _is_blank_line(element: HtmlElement) -> bool:
    following = element.getnext() if element.tag == "br" and not (element.tail or "").strip() else None
    return following is not None and following.tag == "br"


def _is_numbered_reference(element: HtmlElement, names: list[str]) -> bool:
    """A generated cross-reference, such as "Section 34.15"."""
    generated = "xref" in names or "std-numref" in names
    return generated and bool(_NUMBERED_REFERENCE.fullmatch(element.text_content().strip()))
