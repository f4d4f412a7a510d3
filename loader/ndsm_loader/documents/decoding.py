"""Reads a whole document within a size limit, and refuses an encoding that would garble a UTF-8 file."""

import re
from itertools import filterfalse

from ndsm.core.errors import InputError
from ndsm.core.io.files import codec, open_bytes, open_text
from ndsm.core.messages import option
from ndsm_loader.documents.passages import Source, UnreadableError

MAX_DOCUMENT_BYTES = 500 * 2**20
MAX_EXPANSION, MIN_UNPACKED_BYTES = 100, 10 * 2**20
"""A document may unpack to 100 times its file's size, or to 10 MB if that is more."""


def _max_unpacked(source: Source) -> int:
    return min(MAX_DOCUMENT_BYTES, max(MIN_UNPACKED_BYTES, MAX_EXPANSION * source.path.stat().st_size))


def check_unpacked(source: Source, size: int) -> None:
    if size > (limit := _max_unpacked(source)):
        raise UnreadableError(
            f"it unpacks to over {limit // 2**20} MB, the most for a file of its size; "
            "split it, or save its text as .txt"
        )


def whole_bytes(source: Source) -> bytes:
    try:
        with open_bytes(source.path) as file:
            data = file.read(_max_unpacked(source) + 1)
    except InputError as error:
        raise UnreadableError("it is damaged") from error
    check_unpacked(source, len(data))
    return data


def whole_text(source: Source) -> str:
    with open_text(source.path, source.encoding) as file:
        text = file.read(_max_unpacked(source) + 1)
    check_unpacked(source, len(text))
    return text


def refuse_mojibake(source: Source) -> None:
    """Refuse to read a UTF-8 file in another encoding, since a single-byte one would misread it with no error.

    Text in another encoding is hardly ever valid UTF-8. A majority decides, so a few damaged bytes do not matter.
    """
    if codec(source.encoding) == "utf-8":
        return
    with open_bytes(source.path) as file:
        blocks = iter(lambda: file.read(2**20), b"")
        text = next(filterfalse(bytes.isascii, blocks), b"").decode(errors="replace")
    if len(re.findall(r"[^\x00-\x7f\ufffd]", text)) > text.count("\ufffd"):
        raise InputError(
            f"{source.path} is UTF-8 text, which {option('encoding', source.encoding)} would garble. "
            f"Save all of the corpus's files as UTF-8, and leave {option('encoding')} out."
        )
