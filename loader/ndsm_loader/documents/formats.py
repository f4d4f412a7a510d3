"""Tells each file's format from its name and its first bytes, and calls the reader of that format."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from ndsm.core.errors import InputError
from ndsm.core.io.files import open_bytes, plain_suffix
from ndsm.core.io.plain_text import HEAD_CHARACTERS, other_format
from ndsm.core.messages import option
from ndsm_loader.config import Recipe
from ndsm_loader.documents.apparatus import without_apparatus
from ndsm_loader.documents.boilerplate import without_gutenberg
from ndsm_loader.documents.converter import Converter
from ndsm_loader.documents.passages import Passage, Source, UnreadableError, without_blanks
from ndsm_loader.documents.references import without_references


@dataclass(frozen=True)
class Format:
    reader: str
    """Its module and function, which load on first use."""
    suffixes: str = ""
    needs: tuple[str, ...] = ()
    """The packages of the `documents` extra that the reader imports. Such a reader runs in a `Converter`."""
    binary: bool = False
    has_columns: bool = False
    single: bool = True
    """Whether a file is one work, which may have boilerplate, and not a collection of texts or of utterances."""


FORMATS = {
    "text": Format("plain:read_text", ".txt .text .tok .tokens .raw"),
    "wikiextractor": Format("wikiextractor:read_tagged", single=False),
    "wikiextractor-json": Format("wikiextractor:read_json", has_columns=True, single=False),
    "conllu": Format("", ".conllu", single=False),  # It has words, and no running text.
    "table": Format("records:read_delimited", ".csv .tsv", has_columns=True, single=False),
    "json-lines": Format("records:read_json_lines", ".jsonl .ndjson .json", has_columns=True, single=False),
    "parquet": Format("records:read_parquet", ".parquet", binary=True, has_columns=True, single=False),
    "html": Format("html:read_html", ".html .htm .xhtml .shtml", ("lxml",)),
    "markdown": Format("markdown:read_markdown", ".md .markdown .mdx .rmd .qmd", ("lxml", "mdit_py_plugins")),
    "rst": Format("rst:read_rst", ".rst .rest", ("docutils",)),
    "pdf": Format("pdf:read_pdf", ".pdf", ("pypdfium2", "pdfminer"), binary=True),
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
_CODE = """.css .scss .less .js .mjs .jsx .tsx .map .py .pyc .c .h .cpp .hpp .java .class .jar .go .rb .php .sql
.bat .yml .yaml .toml .ini .cfg .conf .lock .xsl .xslt .dtd .inv .o .dll .exe""".split()
_LICENCE = re.compile(
    r"(licen[cs]e|copying)([-.][\w.-]*\d[\w.]*|-mit|-apache)?(\.(txt|md|rst))?|copyright", re.I
)
_VERTICAL_LINE = re.compile(
    r"\d+(?:\t[^\t]+){5,}|\S+(?:\t\S+)+|\S+(?: +\S+){0,2} +(?:[A-Z][A-Z$_-]*|[BI]-\w+)|\d+ .* _"
)
"""A line of CoNLL or of a vertical file: a token with its annotations."""
_TAGGED_TOKEN = re.compile(r"\S+[/_|](?:[A-Z][A-Z\d$+-]*|[a-z]{2,3}[$*]?(?:-[a-z]+)?|[.,:])")
MAX_WORK_BYTES = 2**20
"""A larger file of plain text is a collection, and is not searched for boilerplate or a reference list."""


class NotTextError(Exception):
    """A file is of a kind that nobody means as part of a corpus. The message names the kind."""


class UnsupportedError(UnreadableError):
    """A file has text, in a format that has no reader. The message names the kind."""


def identify(path: Path, recipe: Recipe, named: bool) -> str:
    """The name of a file's format. A file that the user `named` is never skipped for being code or a licence."""
    suffix = plain_suffix(path)
    if suffix in _MEDIA:
        raise NotTextError("pictures, sound and fonts")
    if not named and _LICENCE.fullmatch(path.name):
        raise NotTextError("licences")
    head = _head(path)
    kind = _BY_SUFFIX.get(suffix)
    if kind and FORMATS[kind].binary:
        return kind
    text = head.decode(recipe.encoding, errors="replace").lstrip("\ufeff \t\r\n")
    if not (named or kind) and (suffix in _CODE or path.name == "Makefile" or text.startswith("#!")):
        raise NotTextError("style sheets, scripts and code")
    shown = next((name for name, opening in _OPENINGS.items() if opening.match(text)), None)
    if shown and (not kind or (kind in ("text", "json-lines") and shown.startswith("wikiextractor"))):
        return shown
    # A number or the corpus's language, as in part.001 and europarl.de, names no format.
    if not kind and re.fullmatch(r"\.\d*[a-z][\w-]*", suffix) and suffix != f".{recipe.language}":
        raise UnsupportedError(f"ndsm does not read {suffix} files ({_remedy(suffix)})")
    if "\0" in text:
        raise UnreadableError(f"it is binary, or UTF-16 text, which needs {option('encoding', 'utf-16')}")
    if kind in (None, "text"):
        _check_prose(text, recipe.tokenised)
    return kind or "text"


def _remedy(suffix: str) -> str:
    if suffix.startswith(".conll"):
        return "name CoNLL-U .conllu, and save other text as .txt"
    return "save their text as .txt or .docx, or rename plain text to .txt"


def _check_prose(text: str, tokenised: bool) -> None:
    """Refuse the start of a file that is named as plain text, and holds another format."""
    if name := other_format(text):
        raise UnsupportedError(f"ndsm does not read {name} as prose (save the text alone as .txt)")
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith(("#", "<"))]
    annotated = [line for line in lines if _VERTICAL_LINE.fullmatch(line)]
    tokens = text.split()
    is_vertical = len(annotated) > 1 and 4 * len(annotated) > 3 * len(lines) and not text.isupper()
    if is_vertical or (
        not tokenised and 4 * sum(map(bool, map(_TAGGED_TOKEN.fullmatch, tokens))) > 3 * len(tokens)
    ):
        raise UnsupportedError(f"ndsm does not read vertical or tagged text ({_remedy('.conll')})")


def _head(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113  # Path.is_file raises where it may not look.
        raise UnreadableError("it is a broken link, or not a regular file")
    try:
        with open_bytes(path) as file:
            head = file.read(HEAD_CHARACTERS)
    except InputError as error:
        raise UnreadableError(getattr(error.__cause__, "strerror", None) or "it is damaged") from error
    if not head.removeprefix(codecs.BOM_UTF8):
        raise NotTextError("empty files")
    return head


def is_work(source: Source) -> bool:
    """Whether a file is one work, and not a collection of texts or of utterances."""
    if source.format == "text":
        return not source.tokenised and source.path.stat().st_size <= MAX_WORK_BYTES
    return FORMATS[source.format].single


def read(source: Source, converter: Converter) -> Iterator[Passage]:
    """Yield a file's passages, without its licence, its reference list and other text that is not prose."""
    known = FORMATS[source.format]
    reader = f"{__package__}.{known.reader}"
    passages = iter(converter.convert(reader, source)) if known.needs else resolve_name(reader)(source)
    if known.single:
        passages = without_blanks(without_gutenberg(passages))
    if is_work(source):
        passages = without_references(source, passages)
    if known.single and source.format != "text":
        passages = without_blanks(without_apparatus(passages))
    return passages
