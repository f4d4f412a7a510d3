"""Reads Word documents and EPUB books. Both are zip archives of markup, and are read by way of HTML."""

import io
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from ndsm_loader.documents.decoding import check_unpacked, whole_bytes
from ndsm_loader.documents.html import blocks, decode_as_declared
from ndsm_loader.documents.passages import Passage, Source, UnreadableError

_WORD_STYLES = "\n".join(
    [f"p[style-name^='{name}'] => !" for name in ("toc ", "index ", "table of ", "Contents ", "Code")]
    + [f"p[style-name='{name}'] => !" for name in ("Source Code", "HTML Preformatted", "Preformatted Text")]
    + [f"r[style-name='{name}'] => code" for name in ("Verbatim Char", "HTML Code", "Source Text")]
)
"""Word's, LibreOffice's and Pandoc's styles for tables of contents, indexes and code."""


@contextmanager
def _archive(source: Source, data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(source, sum(part.file_size for part in archive.infolist()))
            yield archive
    except UnreadableError:
        raise
    except Exception as error:  # A damaged archive can raise nearly anything, from zipfile up.
        raise UnreadableError("it is damaged, or locked") from error


def read_docx(source: Source) -> list[Passage]:
    """Headers, footers, comments and deleted text are left out. Notes come at the end."""
    import mammoth

    data = whole_bytes(source)
    with _archive(source, data):
        converted = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_WORD_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    passages = blocks(converted.value, source.name)
    return [passage._replace(line=number) for number, passage in enumerate(passages, 1)]


def read_epub(source: Source) -> list[Passage]:
    """Each chapter, in reading order, is a document, and is named as a file within the book."""
    passages: list[Passage] = []
    with _archive(source, whole_bytes(source)) as archive:
        for chapter in _chapters(archive):
            data = archive.read(chapter)
            passages += blocks(
                decode_as_declared(data) or data.decode("utf-8-sig"), f"{source.name}/{chapter}"
            )
    return passages


def _chapters(archive: ZipFile) -> list[str]:
    def parsed(name: str) -> etree._Element:
        return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))

    package_name = parsed("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = parsed(package_name)
    apparatus = {
        reference.get("href")  # One that points into a file leaves the rest of that file to be read.
        for reference in package.iterfind("{*}guide/{*}reference")
        if reference.get("type") in ("toc", "index", "loi", "lot", "copyright-page", "cover")
    }
    pages = {
        item.get("id"): item.get("href")
        for item in package.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (pages.get(entry.get("idref")) for entry in package.iterfind("{*}spine/{*}itemref"))
    folder = posixpath.dirname(package_name)
    chapters = (posixpath.join(folder, unquote(href)) for href in spine if href and href not in apparatus)
    return list(dict.fromkeys(map(posixpath.normpath, chapters)))
