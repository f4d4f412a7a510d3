"""Copies on disk of tables that are slow to read from the graph. Any of them may be deleted at any time.

The copies lie in a folder that is named after the state of the database, so a change to the graph leaves them all
behind. A table is a dict of arrays and of values that JSON can hold.
"""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import zstandard

from ndsm.core.errors import NdsmError
from ndsm.core.io.files import draft_of
from ndsm.core.store.codecs import pack_arrays, unpack_arrays
from ndsm.core.store.folder import STORE_PARTS, record_files
from ndsm.core.store.text import pack_json, unpack_json

Table = dict[str, Any]
CACHE, JSON = "cache", ".json"


class Cache:
    def __init__(self, parent: Path, state: object) -> None:
        """`state` changes whenever the graph does. The copies of other states in `parent` are deleted."""
        self.folder = parent / hashlib.sha256(repr((version("ndsm"), state)).encode()).hexdigest()[:20]

    @classmethod
    def of_store(cls, store: Path) -> "Cache":
        """Neo4j logs every change to a store before it commits it, and reading changes none of these files."""
        files = [*record_files(store), *(store / STORE_PARTS[1]).glob("neostore.transaction.db.*")]
        statuses = ((file.name, file.stat()) for file in sorted(files))
        return cls(store / CACHE, [(name, status.st_size, status.st_mtime_ns) for name, status in statuses])

    @classmethod
    def of_build(cls, store: Path) -> "Cache":
        """The copies that a build makes, which become the store's own when it is finished."""
        return cls(store / CACHE, "building")

    def hand_over(self, store: Path) -> None:
        """Make a build's copies those of its finished store."""
        with suppress(OSError):
            self.folder.rename(Cache.of_store(store).folder)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def table(self, name: str, read: Callable[[], Table]) -> Table:
        """The copy of a table. If there is none, or it is damaged, the table is read and a copy is kept."""
        with suppress(OSError, ValueError, zstandard.ZstdError, BadZipFile):
            arrays = unpack_arrays(zstandard.decompress((self.folder / name).read_bytes()))
            return {
                key.removesuffix(JSON): unpack_json(array) if key.endswith(JSON) else array
                for key, array in arrays.items()
            }
        return self.keep(name, read())

    def keep(self, name: str, table: Table) -> Table:
        """A copy that cannot be written, as on a full disk, is done without."""
        arrays = {key: value for key, value in table.items() if isinstance(value, np.ndarray)}
        arrays |= {key + JSON: pack_json(table[key]) for key in table.keys() - arrays.keys()}
        with suppress(OSError, NdsmError):
            for other in set(self.folder.parent.glob("*/")) - {self.folder}:
                shutil.rmtree(other, ignore_errors=True)
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft_of(self.folder / name) as draft:
                draft.write_bytes(zstandard.compress(pack_arrays(arrays)))
        return table
