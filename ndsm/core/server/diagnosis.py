"""Why a store cannot be opened, in words that say what to do. Neo4j has one message for every cause."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ndsm.core.errors import InputError, NdsmError, ServerError
from ndsm.core.store.folder import STORE_PARTS, check_whole, damaged

FULL_DISK = re.compile("No space left on device|Disk quota exceeded|not enough space on the disk")


def check_store(store: Path) -> None:
    """Refuse a store that Neo4j could not write to, or that was not copied whole."""
    for part in STORE_PARTS:
        for path in (store / part, *(store / part).rglob("*")):
            if not os.access(path, os.R_OK | os.W_OK):
                foreign = os.name == "posix" and path.exists() and path.stat().st_uid != os.getuid()
                raise InputError(
                    f"Neo4j needs write permission on the network {store.parent}, even to read it, and "
                    f"{path.relative_to(store.parent)} {'belongs to another user' if foreign else 'is read-only'}. "
                    "Use a writable copy of your own."
                )
    check_whole(store)


def is_full_disk(error: OSError) -> bool:
    """Polars and shutil.copytree give the cause only as text."""
    return error.errno == errno.ENOSPC or bool(FULL_DISK.search(str(error)))


def full_disk(*folders: Path) -> str:
    """A sentence that names the fullest of the folders that were being written to."""
    fullest = min(folders, key=lambda folder: shutil.disk_usage(folder).free)
    return f"The disk is full at {fullest}: free some space there, and try again."


@contextmanager
def naming_full_disk(failure: str, *folders: Path) -> Iterator[None]:
    """Say which folder is full, since the system's own error names no file."""
    try:
        yield
    except OSError as error:
        if not is_full_disk(error):
            raise
        raise InputError(f"{failure}. {full_disk(*folders)}") from error


def failed_start(store: Path, home: Path, log: str, offline: bool) -> NdsmError:
    """The error for a server that ended, or that started with its database `offline`."""
    if FULL_DISK.search(log):
        return InputError(full_disk(store.parent, home.parent))
    if "FileLockException" in log:
        return ServerError(
            f"Another Neo4j server, perhaps another user's, has the network {store.parent} open. "
            "Only one can at a time. Have it stopped, or use a copy."
        )
    cause = root_cause(log)
    if offline:
        return damaged(store.parent, f"Neo4j cannot read its store ({cause})")
    return ServerError(f"Neo4j could not start for {store.parent}: {cause}")


def root_cause(log: str) -> str:
    """The last exception in Java's output, or else its last line."""
    lines = log.strip().splitlines() or ["it gave no reason"]
    causes = [line for line in lines if re.search(r"(Exception|Error)(:|$)", line)] or lines
    return causes[-1].removeprefix("Caused by: ")[:400]
