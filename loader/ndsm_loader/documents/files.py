"""Finds the files of a corpus."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_bytes, plain_suffix

NOT_TEXT = ".pdf .doc .docx .rtf .odt .html .htm .xml .json .zip .tar .xlsx".split()


def is_path(item: object) -> bool:
    """A path, or a string that names a file that exists or that looks like a file's name."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    named = len(item) < 1000 and re.fullmatch(r"\S+(\.[a-z]\w{1,7}|/\S*)", item)
    return bool(named) or os.path.exists(item)  # noqa: PTH110  # Path.exists raises on a long text.


def find_files(path: Path, encoding: str, skipped: list[str]) -> Iterator[Path]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    for file in (file for file in sorted(path.rglob("*")) or [path] if not file.is_dir()):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if fault := "it is hidden" if hidden else _fault(file, encoding):
            skipped.append(f"{file.relative_to(path) if file != path else file.name}: {fault}")
        else:
            yield file.parent.resolve() / file.name


def _fault(file: Path, encoding: str) -> str | None:
    if not file.is_file():
        return "it is not a regular file"
    if plain_suffix(file) in NOT_TEXT:
        return f"{plain_suffix(file)} is not a format that ndsm reads; save its text as .txt"
    with open_bytes(file) as opened:
        start = opened.read(4096)
    wide = encoding.lower().replace("_", "-").startswith(("utf-16", "utf16", "utf-32"))
    if b"\0" in start and not wide and plain_suffix(file) != ".parquet":
        return "it is binary, or UTF-16 text, which needs --encoding utf-16"
    return None if start else "it is empty"
