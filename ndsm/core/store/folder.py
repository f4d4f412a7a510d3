"""A network's folder, and how a new store takes its place there in one step.

    wiki/ndsm.json                        names the current store
    wiki/store-ID/sizes.json              the size of each file of records
    wiki/store-ID/cache                   copies of what is slow to read from the graph: see cache.py
    wiki/store-ID/databases/neo4j
    wiki/store-ID/transactions/neo4j

A build fills a hidden folder beside `wiki`, moves the finished store in, and then replaces ndsm.json.
Until that last step the old network is whole, and after it the new one is.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ndsm.core.errors import InputError
from ndsm.core.io.files import write_whole
from ndsm.core.io.scratch import scratch_folder
from ndsm.core.messages import command, option
from ndsm.core.store.schema import FORMAT, check_format

MARKER = "ndsm.json"
STORE_NAME = re.compile(r"store-[0-9a-f]{32}")
STORE_PARTS = ("databases/neo4j", "transactions/neo4j")
SIZES = "sizes.json"
PAGE_BYTES = 8192
RECORD_FILES = re.compile(r"neostore\.\w+store\.db(\.(arrays|strings|labels|names|index|index\.keys))?")
"""Neo4j's files of nodes, edges and properties. They never shrink, and it cannot make them again."""


def is_network(folder: Path) -> bool:
    return (folder / MARKER).is_file()


def damaged(network: object, sign: str) -> InputError:
    return InputError(f"The network {network} is damaged: {sign}. Copy it again, or build it again.")


def current_store(folder: Path) -> Path:
    """The store that a network's folder holds now."""
    return _marked(folder)[0]


def is_outdated(folder: Path) -> bool:
    """Whether a network's folder has an earlier format."""
    return _marked(folder)[1] < FORMAT


def _marked(folder: Path) -> tuple[Path, int]:
    if folder.is_dir() and not os.access(folder, os.R_OK | os.X_OK):
        raise InputError(f"You have no permission to read the folder {folder}.")
    if not folder.exists():
        raise InputError(f"There is no network at {folder}. Make one with {command('build')}.")
    if not is_network(folder):
        raise InputError(f"{folder} is not a network: it has no {MARKER}.")
    try:
        marker = json.loads((folder / MARKER).read_bytes())
        version, name = marker["format"], str(marker.get("store"))
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(folder, f"{MARKER} cannot be read") from error
    check_format(version, folder)
    if not STORE_NAME.fullmatch(name) or not all((folder / name / part).is_dir() for part in STORE_PARTS):
        raise damaged(folder, "its store is missing")
    return folder.resolve() / name, version


def record_files(store: Path) -> list[Path]:
    return [file for file in (store / STORE_PARTS[0]).iterdir() if RECORD_FILES.fullmatch(file.name)]


def _sizes(store: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in record_files(store)}


def check_whole(store: Path) -> None:
    """Refuse a store with a file of records cut short. Without its list of sizes, only a broken page shows that."""
    sizes = _sizes(store)
    try:
        written = json.loads((store / SIZES).read_bytes())
    except FileNotFoundError:
        written = {name: max(PAGE_BYTES, size + -size % PAGE_BYTES) for name, size in sizes.items()}
    except ValueError as error:
        raise damaged(store.parent, f"{SIZES} cannot be read") from error
    for name, size in written.items():
        if sizes.get(name, 0) < size:
            raise damaged(store.parent, f"its file {name} is {'cut short' if name in sizes else 'missing'}")


def stores(folder: Path) -> list[Path]:
    """Every store in a folder: the current one, and any that an earlier build left."""
    return [entry for entry in folder.glob("store-*") if STORE_NAME.fullmatch(entry.name)]


def check_free(folder: Path, replace: bool) -> None:
    """Refuse to build where something would be lost."""
    if is_network(folder):
        if not replace:
            raise InputError(
                f"There is already a network at {folder}. To extend it, use {command('add')}. Or choose a new name, or "
                f"give {option('replace', True)} to delete that network, with any corpus that it holds. "
                "The new one then has only the sources that you give now."
            )
    elif folder.exists():
        remains = {*stores(folder), *folder.glob("*.ndsm-draft")}
        if not folder.is_dir() or set(folder.iterdir()) - remains:
            raise InputError(f"{folder} exists and is not a network, so it is left alone. Choose a new name.")


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A new, empty store beside the folder, with the lock on building there. Its parent is scratch space."""
    hidden = folder.with_name(f".{folder.name}.ndsm-staging")
    hidden.mkdir(parents=True, exist_ok=True)
    lock = FileLock(hidden / "build.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another build of {folder} is running. Wait for it to end.") from None
    try:
        for remains in hidden.glob("*/"):
            shutil.rmtree(remains, ignore_errors=True)
        with scratch_folder(hidden) as scratch:
            store = scratch / f"store-{scratch.name}"
            store.mkdir()
            yield store
    finally:
        shutil.rmtree(hidden, ignore_errors=True)
        lock.release()
        if not any(hidden.glob("*/")):  # Windows keeps a lock's file until it is released.
            shutil.rmtree(hidden, ignore_errors=True)


def seal(store: Path, folder: Path) -> None:
    """Make a finished store the folder's network."""
    write_whole(store / SIZES, json.dumps(_sizes(store)))
    folder.mkdir(exist_ok=True)
    shutil.move(store, folder / store.name)
    write_whole(folder / MARKER, json.dumps({"format": FORMAT, "store": store.name}) + "\n")
