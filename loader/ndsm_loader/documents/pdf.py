"""Reads the words of a PDF's text layer through PDFium, each with its position and its font."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from ndsm.core.messages import first_few
from ndsm_loader.documents.decoding import whole_bytes
from ndsm_loader.documents.layout import Text, paragraphs, read_page
from ndsm_loader.documents.passages import Passage, Source, UnreadableError

MAX_SCAN_CHARACTERS = 100
"""A page that a picture fills, with less text than this, is a scan with a stamp or a number on it."""
_FONTS = re.compile(
    rb"(?P<monospaced>mono(?!type)|courier|consol|menlo|typewriter|cmtt|sftt|txtt|nimbusmon|code)"
    rb"|(?P<bold>bold|black|cmbx|sfbx|-medi)",
    re.I,
)
_WORD = re.compile(r"[^\s\x02]+\x02?")
"""PDFium writes a hyphen at a line's end as \\x02, with no line end after it."""
_GARBLED = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
"""Each spacing accent's combining form."""


def read_pdf(source: Source) -> Iterator[Passage]:
    pages, unread = [], []
    try:
        with closing(pypdfium2.PdfDocument(whole_bytes(source))) as document:
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page:
                    words = list(_words(page.get_textpage()))
                    if _is_unreadable(page, "".join(word.text for word in words)):
                        unread.append(number)
                    elif words:
                        pages.append(read_page(number, words))
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == raw.FPDF_ERR_PASSWORD
        raise UnreadableError("it is locked with a password" if locked else "it is damaged") from error
    if not pages:
        raise UnreadableError("it is scanned, or has no text that can be copied; run OCR on it first")
    if unread:
        source.notes.append(
            f"Skipped pages of {source.name} that are scanned or have no readable text: {first_few(unread)}."
        )
    last = None
    for number, text, is_heading in paragraphs(pages):
        yield Passage(text, source.name, page=number, opens=number != last, heading=is_heading)
        last = number


def _is_unreadable(page: pypdfium2.PdfPage, text: str) -> bool:
    """Whether a page is a picture, or is set in fonts that do not say which letters they draw."""
    if len(text) >= MAX_SCAN_CHARACTERS:
        return 4 * len(_GARBLED.findall(text)) > len(text)
    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return 2 * covered > math.prod(page.get_size())


def _words(textpage: pypdfium2.PdfTextPage) -> Iterator[Text]:
    """The words in the order of drawing. One is cut where the drawing starts anew, as it does for a superscript."""

    def drawn_by(index: int) -> int | None:
        return ctypes.cast(raw.FPDFText_GetTextObject(textpage, index), ctypes.c_void_p).value

    codes = (raw.FPDFText_GetUnicode(textpage, index) for index in range(textpage.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    letters = _with_accents(textpage, text)
    for match in _WORD.finditer(text):
        indices = [index for index in range(*match.span()) if letters[index]]
        is_whole = indices and drawn_by(indices[0]) == drawn_by(indices[-1])
        for run in [indices] if is_whole else (list(run) for _, run in groupby(indices, drawn_by)):
            is_spaced = run[0] > 1 and text[run[0] - 1] == " " and letters[run[0] - 2] != ""
            angle = raw.FPDFText_GetCharAngle(textpage, run[0])
            if round(math.degrees(angle) / 30) % 3 == 0:  # Diagonal text is a watermark.
                yield _word(
                    textpage, " " * is_spaced + "".join(letters[index] for index in run), run[0], run[-1]
                )


def _with_accents(textpage: pypdfium2.PdfTextPage, text: str) -> list[str]:
    """The characters, with each accent that is drawn over or under a letter, as TeX does, made part of it."""
    letters = list(text)
    for accent in (index for index, character in enumerate(text) if character in _ACCENTS):
        left, bottom, right, top = textpage.get_charbox(accent)
        for index in sorted(
            range(len(text))[max(0, accent - 3) : accent + 4], key=lambda other: abs(other - accent)
        ):
            start, low, end, high = textpage.get_charbox(index, loose=True)
            is_near = low - (high - low) / 2 < (bottom + top) / 2 < high + (high - low) / 2
            if (
                text[index].isalpha()
                and text[index] not in _ACCENTS
                and start < (left + right) / 2 < end
                and is_near
            ):
                letter = letters[index].replace("ı", "i") + _ACCENTS[text[accent]]
                letters[index], letters[accent] = unicodedata.normalize("NFC", letter), ""
                break
    return letters


def _word(textpage: pypdfium2.PdfTextPage, text: str, first: int, last: int) -> Text:
    left, baseline = ctypes.c_double(), ctypes.c_double()
    matrix = raw.FS_MATRIX()
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetCharOrigin(textpage, first, left, baseline)
    raw.FPDFText_GetMatrix(textpage, first, matrix)
    raw.FPDFText_GetFontInfo(textpage, first, font, len(font), None)
    _, _, right, _ = textpage.get_charbox(last, loose=True)
    size = abs(raw.FPDFText_GetFontSize(textpage, first)) * math.hypot(matrix.c, matrix.d)
    if not math.isfinite(left.value + right + baseline.value + size):
        raise UnreadableError("it is damaged")
    text = text.replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    style = _FONTS.search(font.value)
    return Text(
        text,
        min(left.value, right),
        max(left.value, right),
        baseline.value,
        size,
        (style and style.lastgroup) or "",
    )
