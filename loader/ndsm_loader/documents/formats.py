"""Tells each file's format from its name and its first bytes, and calls the reader of that format."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from ndsm_loader.documents.apparatus import without_apparatus
from ndsm_loader.documents.boilerplate import without_gutenberg
from ndsm_loader.documents.passages import Passage, Source, UnreadableError
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_bytes, plain_suffix
from ndsm_loader.messages import option


@dataclass(frozen=True)
class Format:
    reader: str
    """Its module and function, which load on first use."""
    suffixes: str = ""
    needs: tuple[str, ...] = ()
    """The packages of the `documents` extra that the reader imports."""
    binary: bool = False
    has_columns: bool = False
    single: bool = True
    """Whether a file is one work, which may have boilerplate, and not a collection of texts or of utterances."""


FORMATS = {
    "text": Format("plain:read_text", ".txt .text"),
    "wikiextractor": Format("wikiextractor:read_tagged", single=False),
    "wikiextractor-json": Format("wikiextractor:read_json", has_columns=True, single=False),
    "conllu": Format("", ".conllu", single=False),  # It has words, and no running text.
    "table": Format("records:read_delimited", ".csv .tsv", has_columns=True, single=False),
    "json-lines": Format("records:read_json_lines", ".jsonl .ndjson .json", has_columns=True, single=False),
    "parquet": Format("records:read_parquet", ".parquet", binary=True, has_columns=True, single=False),
    "html": Format("html:read_html", ".html .htm .xhtml .shtml", ("lxml",)),
    "markdown": Format("markdown:read_markdown", ".md .markdown .mdx .rmd .qmd", ("lxml", "mdit_py_plugins")),
    "rst": Format("rst:read_rst", ".rst .rest", ("docutils",)),
    "pdf": Format("pdf:read_pdf", ".pdf", ("pypdfium2",), binary=True),
    "docx": Format("zipped:read_docx", ".docx", ("lxml", "mammoth"), binary=True),
    "epub": Format("zipped:read_epub", ".epub", ("lxml",), binary=True),
    "subtitles": Format("subtitles:read_subtitles", ".srt .vtt .ass .ssa", ("pysubs2",), single=False),
}
_BY_SUFFIX = {suffix: name for name, known in FORMATS.items() for suffix in known.suffixes.split()}
_OPENINGS = {
    "wikiextractor": re.compile(r'<doc id="'),
    "wikiextractor-json": re.compile(r'\{"id": ?"\d+", ?("revid": ?"\d*", ?)?"url": ?"[^"]*curid='),
    "json-lines": re.compile(r'\{\s*"[^"\n]+"\s*:'),
    "html": re.compile(r"(<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(!doctype html|html)\b", re.I | re.S),
    "pdf": re.compile(r"%PDF-"),
}
"""How a file starts when its name does not give its format away."""
_MEDIA = """.png .jpg .jpeg .gif .svg .svgz .webp .avif .heic .bmp .ico .tif .tiff .eps .psd .woff .woff2 .ttf
.otf .eot .mp3 .mp4 .m4a .wav .ogg .flac .avi .mkv .mov .webm""".split()
# Suffixes that are also language codes, such as .pl and .cs, are left to `_is_code`.
_CODE = """.css .scss .less .js .mjs .jsx .tsx .map .py .pyc .c .h .cpp .hpp .java .class .jar .go .rb .php .sql
.bat .yml .yaml .toml .ini .cfg .conf .lock .xsl .xslt .dtd .inv .o .dll .exe""".split()
_UNSUPPORTED = """.doc .rtf .odt .pages .xml .tex .djvu .mobi .azw3 .chm .mht .mhtml .ppt .pptx .odp .xls .xlsx .ods
.ipynb .zip .tar .tgz .7z .rar""".split()
_LICENCE = re.compile(
    r"(licen[cs]e|copying)([-.][\w.-]*\d[\w.]*|-mit|-apache)?(\.(txt|md|rst))?|copyright", re.I
)
_COMMENT = re.compile(r"^ *(?:#include|/?\*|//|--+ *$|--.*[\w:]$)", re.MULTILINE)
_STATEMENT = re.compile(r"[{};]\s*$", re.MULTILINE)
_HEAD_BYTES = 4096


class NotTextError(Exception):
    """A file is of a kind that nobody means as part of a corpus. The message names the kind."""


class UnsupportedError(UnreadableError):
    """A file has text, in a format that has no reader. The message names the kind."""


def identify(path: Path, encoding: str, named: bool) -> str:
    """A file's format. One that the user has `named` is never passed over for being code or a licence."""
    suffix = plain_suffix(path)
    if suffix in _MEDIA:
        raise NotTextError("pictures, sound and fonts")
    if not named and (suffix in _CODE or path.name == "Makefile"):
        raise NotTextError("style sheets, scripts and code")
    if not named and _LICENCE.fullmatch(path.name):
        raise NotTextError("licences")
    head = _head(path)
    kind = _BY_SUFFIX.get(suffix)
    if kind and FORMATS[kind].binary:
        return kind
    text = head.decode(encoding, errors="replace").lstrip("\ufeff \t\r\n")
    shown = next((name for name, opening in _OPENINGS.items() if opening.match(text)), None)
    if suffix in _UNSUPPORTED and not shown:
        raise UnsupportedError(f"ndsm does not read {suffix} files (save their text as .txt or .docx)")
    if "\0" in text and shown != "pdf":
        raise UnreadableError(f"it is binary, or UTF-16 text, which needs {option('encoding', 'utf-16')}")
    if shown and (not kind or (kind in ("text", "json-lines") and shown.startswith("wikiextractor"))):
        return shown
    if not kind and re.match(r"['.]\\\"|\.TH |\.so man", text):
        raise UnsupportedError("ndsm does not read manual pages in roff")
    if not (kind or named) and _is_code(text):
        raise NotTextError("style sheets, scripts and code")
    return kind or "text"


def _head(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113  # Path.is_file raises where it may not look.
        raise UnreadableError("it is a broken link, or not a regular file")
    try:
        with open_bytes(path) as file:
            head = file.read(_HEAD_BYTES)
    except InputError as error:
        raise UnreadableError(getattr(error.__cause__, "strerror", None) or "it is damaged") from error
    if not head.removeprefix(codecs.BOM_UTF8):
        raise NotTextError("empty files")
    return head


def _is_code(text: str) -> bool:
    """A script, or text with both statements and comments, which together are a third of its lines."""
    statements, comments = (len(pattern.findall(text)) for pattern in (_STATEMENT, _COMMENT))
    lines = sum(bool(line.strip()) for line in text.splitlines())
    return text.startswith("#!") or (min(statements, comments) > 2 and 3 * (statements + comments) > lines)


def read(source: Source) -> Iterator[Passage]:
    """A file's passages, without what is not its own running text."""
    known = FORMATS[source.format]
    passages = resolve_name(f"{__package__}.{known.reader}")(source)
    if known.single:
        passages = without_gutenberg(passages)
    if known.single and source.format != "text":
        passages = without_apparatus(passages)
    return passages
