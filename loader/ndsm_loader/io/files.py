"""Opening users' files, and the folder that holds ndsm's downloads."""

import hashlib
import io
import lzma
import os
import sys
import tomllib
import zlib
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from ndsm_loader.errors import InputError, NdsmError

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def cache_folder() -> Path:
    """Where downloads, the starter network and running servers' homes live: NDSM_HOME, or the user cache."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("NDSM_HOME") or user_cache_path("ndsm", appauthor=False)).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Read a file, compressed or not. A failure to read it becomes an error that names it."""
    from xopen import xopen
    from zstandard import ZstdError

    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else xopen(path, "rb", threads=0) as file:
            yield file
    except NdsmError:
        raise
    except (OSError, EOFError, zlib.error, lzma.LZMAError, ZstdError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


@contextmanager
def open_text(path: Path, encoding: str = "utf-8", newline: str | None = None) -> Iterator[IO[str]]:
    """Read a text file, compressed or not."""
    with open_bytes(path) as file:
        try:
            text = io.TextIOWrapper(file, "utf-8-sig" if encoding == "utf-8" else encoding, newline=newline)
        except LookupError:
            raise InputError(f"There is no encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
        try:
            yield text
        except UnicodeError as error:
            raise InputError(
                f"{path} is not {encoding} text. Save it as UTF-8, or name its encoding with --encoding."
            ) from error


def text_lines(path: Path, encoding: str = "utf-8") -> Generator[str, None, None]:
    """Each line, with its own line end. An error in the caller's work is not blamed on the file."""
    with open_text(path, encoding, newline="") as file:
        yield from file


def filled_lines(path: Path, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """Each line that is not blank, stripped, with its number."""
    with open_text(path, encoding) as file:
        return [(number, line.strip()) for number, line in enumerate(file, 1) if line.strip()]


def plain_suffix(path: Path) -> str:
    """The suffix that names a file's format, under any compression: `.csv` for `a.CSV.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSED else path).suffix.lower()


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def describe(path: Path) -> dict[str, Any]:
    """What a network records of a source file. It leaves out the folder, which may name a person."""
    return {"name": path.name, "bytes": path.stat().st_size, "sha256": sha256(path)}


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write to, which takes `path`'s place in one step if all goes well."""
    draft = path.with_name(f".{path.name}.ndsm-draft")
    try:
        yield draft
        draft.replace(path)
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, text: str, mode: int = 0o666) -> None:
    """Replace a file in one step, so that a reader finds the old text or the new."""
    with draft_of(path) as draft, open(draft, "wb", opener=partial(os.open, mode=mode)) as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def read_toml(path: Path) -> dict[str, Any]:
    with open_text(path) as file:
        try:
            return tomllib.loads(file.read())
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path} is not valid TOML: {error}") from error


def write_toml(path: Path, table: Mapping[str, Any], comment: str = "") -> None:
    """Write a TOML file whole, under a comment of any number of lines."""
    import tomli_w

    opening = [f"# {line}" for line in comment.splitlines()]
    write_whole(path, "\n".join([*opening, "", tomli_w.dumps(table)]).lstrip())
