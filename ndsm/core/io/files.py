"""Opening users' files, and the folder that holds ndsm's downloads."""

import codecs
import errno
import hashlib
import io
import lzma
import os
import shutil
import sys
import tomllib
import zlib
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from ndsm.core.errors import InputError, NdsmError
from ndsm.core.messages import option

MAX_LINE_CHARACTERS = 20_000_000
"""In a table or a list, where it is the limit of a cell too."""
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def cache_folder() -> Path:
    """Where downloads, the starter network and running servers' homes live: NDSM_HOME, or the user cache."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("NDSM_HOME") or user_cache_path("ndsm", appauthor=False)).absolute()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise InputError(
            f"ndsm cannot write to its cache, {folder}. Set NDSM_HOME to a folder that you can write to."
        )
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


def codec(encoding: str) -> str:
    """An encoding's standard name."""
    try:
        "a".encode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    return codecs.lookup(encoding).name.removesuffix("-sig")


@contextmanager
def open_text(path: Path, encoding: str = "utf-8", newline: str | None = None) -> Iterator[IO[str]]:
    """Read a text file, compressed or not."""
    with open_bytes(path) as file:
        text = io.TextIOWrapper(
            file, "utf-8-sig" if codec(encoding) == "utf-8" else encoding, newline=newline
        )
        try:
            yield text
        except UnicodeError as error:
            raise InputError(
                f"{path} is not {encoding} text. Save it as UTF-8, or name its encoding with {option('encoding')}."
            ) from error


def text_lines(path: Path, encoding: str = "utf-8") -> Generator[str, None, None]:
    """Each line, with its own line end. An error in the caller's work is not blamed on the file."""
    with open_text(path, encoding, newline="") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{path}, line {number}: a line may have {MAX_LINE_CHARACTERS:,} characters."
                )
            yield line


def plain_suffix(path: Path) -> str:
    """The suffix that names a file's format, under any compression: `.csv` for `a.CSV.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSED else path).suffix.lower()


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def describe(path: Path) -> dict[str, Any]:
    """A source file's name, size and hash, for a network's record. The folder may name a person, so it is left out."""
    return {"name": path.name, "bytes": path.stat().st_size, "sha256": sha256(path)}


@contextmanager
def draft_of(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Yield an empty file to write to, which replaces `path` atomically if no error occurs.

    A link stays a link. A file keeps its owner and, unless `mode` is given, its permissions. A failure to write
    becomes an error that names `path`.
    """
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            yield path
        else:
            yield from _drafted(Path(os.path.realpath(path)), mode)
    except UnicodeEncodeError as error:
        lacking = error.object[error.start : error.end]
        raise InputError(f"Cannot write {path}: its encoding has no {lacking!r}. Use UTF-8.") from error
    except OSError as error:
        fault = (
            NdsmError if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO) else InputError
        )
        raise fault(f"Cannot write {path}: {error.strerror or error}.") from error


def _drafted(target: Path, mode: int | None) -> Iterator[Path]:
    old = target.stat() if target.exists() else None
    if old and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "It is read-only")
    draft = target.with_name(f".{os.urandom(6).hex()}.ndsm-draft")
    try:
        draft.touch(mode or (0o600 if old else 0o666), exist_ok=False)
        if old and mode is None:
            shutil.copystat(target, draft)
        permissions = draft.stat().st_mode
        yield draft
        if draft.stat().st_mode != permissions:  # The writer moved another file there.
            draft.chmod(permissions)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        new = draft.stat()
        if old and mode is None and (old.st_nlink, old.st_uid, old.st_gid) != (1, new.st_uid, new.st_gid):
            _overwrite(target, draft)  # A new file would not have its other names, or its owner.
        else:
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(target: Path, draft: Path) -> None:
    """Copy a draft into a file. The file grows first, so that a full disk is met before any old byte is lost."""
    old_size, new_size = target.stat().st_size, draft.stat().st_size
    try:
        with target.open("ab") as file:
            file.write(bytes(max(new_size - old_size, 0)))
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        os.truncate(target, old_size)
        raise
    # From here on the draft is the only whole copy, so it gets a name that its owner will find.
    whole = draft.replace(target.with_stem(f"{target.stem}-recovered-{draft.stem[1:]}"))
    try:
        with whole.open("rb") as source, target.open("r+b") as file:
            shutil.copyfileobj(source, file)
            file.truncate()
            os.fsync(file.fileno())
    except OSError as error:
        raise NdsmError(
            f"Cannot write {target}: {error.strerror}. It may be damaged, but {whole} is whole."
        ) from error
    whole.unlink()


def write_whole(path: Path, text: str, mode: int | None = None, encoding: str = "utf-8") -> None:
    """Replace a file in one step, so that a reader finds the old text or the new."""
    with draft_of(path, mode) as draft:
        draft.write_bytes(text.encode(encoding))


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
