"""Reads a PDF's text layer through PDFium, as lines that know where they stand on the page."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from threading import Lock

import pypdfium2
from pypdfium2 import raw

from ndsm_loader.documents.decoding import whole_bytes
from ndsm_loader.documents.layout import Line, Page, paragraphs
from ndsm_loader.documents.passages import Passage, Source, UnreadableError
from ndsm_loader.messages import first_few

WORD_GAP, CELL_GAP = 0.15, 1.2
"""The spaces, in ems, beyond which two words are parted, and two cells or columns."""
SCAN_CHARACTERS = 100
"""A page that a picture fills, with less text than this, is a scan with a stamp or a number on it."""
_MONOSPACED = re.compile(rb"mono(?!type)|courier|consol|menlo|typewriter|cmtt|sftt|txtt|nimbusmon|code", re.I)
_BOLD = re.compile(rb"bold|black|cmbx|sfbx|-medi", re.I)
_WORD = re.compile(r"[^\s\x02]+\x02?")
"""PDFium writes a hyphen at a line's end as \\x02, with no line end after it."""
_GARBLED = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_PDFIUM = Lock()  # It is not safe for threads.


def read_pdf(source: Source) -> Iterator[Passage]:
    data = whole_bytes(source)
    pages, unread = [], []
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page:
                    lines = _lines(page.get_textpage())
                    if _is_unreadable(page, "".join(line.text for line in lines)):
                        unread.append(number)
                    else:
                        _, bottom, _, top = page.get_bbox()
                        pages.append(Page(number, bottom, top, lines))
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == raw.FPDF_ERR_PASSWORD
        raise UnreadableError("it is locked with a password" if locked else "it is damaged") from error
    if not any(page.lines for page in pages):
        raise UnreadableError("it is scanned, or has no text that can be copied; run OCR on it first")
    if unread:
        source.notes.append(
            f"Skipped pages of {source.name} that are scanned or have no readable text: {first_few(unread, 10)}."
        )
    last = None
    for number, text in paragraphs(pages):
        yield Passage(text, source.name, page=number, opens=number != last)
        last = number


def _is_unreadable(page: pypdfium2.PdfPage, text: str) -> bool:
    """Whether a page is a picture, or is set in fonts that do not say which letters they draw."""
    if len(text) >= SCAN_CHARACTERS:
        return 4 * len(_GARBLED.findall(text)) > len(text)
    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return 2 * covered > math.prod(page.get_size())


def _lines(textpage: pypdfium2.PdfTextPage) -> list[Line]:
    """The words in the order that they are drawn, joined while they follow one another on a baseline."""
    codes = (raw.FPDFText_GetUnicode(textpage, index) for index in range(textpage.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    lines: list[Line] = []
    for start, end in _runs(textpage, text):
        run = _run(textpage, text, start, end)
        if not math.isfinite(run.left + run.right + run.baseline + run.size):
            raise UnreadableError("it is damaged")
        last = lines[-1] if lines else run
        gap = (run.left - last.right) / max(last.size, run.size, 1)
        if (
            not lines
            or abs(run.baseline - last.baseline) > 0.6 * max(last.size, run.size)
            or not -1 < gap < CELL_GAP
        ):
            lines.append(run)
        elif _is_note_mark(last, run):
            lines[-1] = run
        elif not _is_note_mark(run, last):
            last.extend(run, " " if gap > WORD_GAP or text[start - 1].isspace() else "")
    return lines


def _runs(textpage: pypdfium2.PdfTextPage, text: str) -> Iterator[tuple[int, int]]:
    """The spans of the words, cut where the drawing starts anew, since PDFium may miss a space there."""

    def drawn_by(index: int) -> int | None:
        return ctypes.cast(raw.FPDFText_GetTextObject(textpage, index), ctypes.c_void_p).value

    for start, end in (match.span() for match in _WORD.finditer(text)):
        if drawn_by(start) == drawn_by(end - 1):
            yield start, end
        else:
            cuts = [index for index in range(start + 1, end) if drawn_by(index) != drawn_by(index - 1)]
            yield from pairwise([start, *cuts, end])


def _run(textpage: pypdfium2.PdfTextPage, text: str, start: int, end: int) -> Line:
    left, baseline = ctypes.c_double(), ctypes.c_double()
    matrix = raw.FS_MATRIX()
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetCharOrigin(textpage, start, left, baseline)
    raw.FPDFText_GetMatrix(textpage, start, matrix)
    raw.FPDFText_GetFontInfo(textpage, start, font, len(font), None)
    _, _, right, _ = textpage.get_charbox(end - 1, loose=True)
    return Line(
        text[start:end].replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
        left.value,
        right,
        baseline.value,
        size=abs(raw.FPDFText_GetFontSize(textpage, start)) * math.hypot(matrix.c, matrix.d),
        bold=bool(_BOLD.search(font.value)),
        monospaced=bool(_MONOSPACED.search(font.value)),
    )


def _is_note_mark(mark: Line, beside: Line) -> bool:
    raised = mark.size < 0.85 * beside.size and mark.baseline - beside.baseline > 0.2 * beside.size
    return raised and not any(map(str.isalpha, mark.text))
