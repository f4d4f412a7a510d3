"""Reads a document whole, within a limit, and keeps an encoding from turning UTF-8 into mojibake."""

import codecs
import io

from ndsm_loader.documents.passages import Source, UnreadableError
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_bytes, open_text
from ndsm_loader.messages import option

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


def codec_name(encoding: str) -> str | None:
    """Python's own name for a text encoding, or None if there is no such encoding."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        return None
    return codecs.lookup(encoding).name.removesuffix("-sig")


def refuse_mojibake(source: Source) -> None:
    """A single-byte encoding decodes anything, so it would misread a UTF-8 file with no error.

    Text in another encoding is hardly ever valid UTF-8. The count lets a UTF-8 file have a few damaged bytes.
    """
    if codec_name(source.encoding) == "utf-8":
        return
    valid = invalid = 0
    with open_bytes(source.path) as file:
        while valid + invalid < 1000 and (block := file.read(2**20)):
            beyond_ascii = len(block.decode(errors="ignore")) - len(block.decode("ascii", errors="ignore"))
            valid += beyond_ascii
            invalid += len(block) - len(block.decode(errors="ignore").encode())
    if valid > invalid:
        raise InputError(
            f"{source.path} is UTF-8 text, which {option('encoding', source.encoding)} would garble. "
            f"Save all of the corpus's files as UTF-8, and leave {option('encoding')} out."
        )
