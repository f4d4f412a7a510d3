"""Writes a store as a Neo4j dump, which any other Neo4j can load."""

import shutil
from collections.abc import Callable
from pathlib import Path

import neo4j
import numpy as np

from ndsm.core.errors import ServerError
from ndsm.core.io.scratch import scratch_folder
from ndsm.core.server import java, lifecycle
from ndsm.core.server.links import link
from ndsm.core.store.cache import CACHE
from ndsm.core.store.folder import PAGE_BYTES, STORE_PARTS
from ndsm.core.store.session import run_query

SCRATCH = ".export-"
STRINGS = "neostore.propertystore.db.strings"
STRING_BLOCK_BYTES = 128
IN_USE = 0x10
"""Neo4j keeps long strings in blocks, each with this bit in its first byte until it is deleted."""
PROPERTIES = "neostore.propertystore.db"
PROPERTY_RECORD = np.dtype([("links", "u1", 9), ("blocks", "u8", 4)])
"""A short string lies within its property's record. Deleting the record zeroes only the first of its blocks."""
SUMMARY = "MATCH (network:Network) RETURN properties(network), COUNT { (:Record) }"


def dump(store: Path, target: Path, redact: Callable[[neo4j.Driver], None] | None = None) -> None:
    """Dump a store; or a copy of it, in which `redact` has deleted what must not be shared.

    The store's server is stopped while its files are read. Its clients wait, and then start it again.
    """
    # Inside the store, a copy of the sentences is no more exposed than they already are, even after a power cut.
    with scratch_folder(store, SCRATCH) as scratch:
        if redact:
            with lifecycle.paused(store):
                store = shutil.copytree(
                    store, scratch / store.name, ignore=shutil.ignore_patterns(f"{SCRATCH}*", CACHE)
                )
            _redact(store, redact)
        with lifecycle.paused(store) as home:
            home.mkdir(mode=0o700)
            link(home / "data", store)  # The dump would not follow a link any deeper.
            java.run_admin(home, "database", "dump", "neo4j", f"--to-path={scratch}")
        shutil.move(scratch / "neo4j.dump", target)


def _redact(store: Path, redact: Callable[[neo4j.Driver], None]) -> None:
    """Neo4j only marks a string as deleted, and copies it into its log. A dump would carry both."""
    databases, transactions = (store / part for part in STORE_PARTS)
    with lifecycle.writable(store) as driver:
        redact(driver)
        expected = run_query(driver, SUMMARY)
    _blank_deleted(databases)
    shutil.rmtree(transactions)
    transactions.mkdir()
    with lifecycle.writable(store) as driver:  # This starts a new log.
        if run_query(driver, SUMMARY) != expected:
            raise ServerError("Neo4j did not stop cleanly, so the dump was not written. Try again.")


def _blank_deleted(databases: Path) -> None:
    strings, properties = (np.memmap(databases / name, np.uint8, "r+") for name in (STRINGS, PROPERTIES))
    blocks = strings.reshape(-1, STRING_BLOCK_BYTES)[1:]  # The first is the file's header.
    blocks[blocks[:, 0] & IN_USE == 0] = 0
    pages = properties.reshape(-1, PAGE_BYTES)[:, : PAGE_BYTES - PAGE_BYTES % PROPERTY_RECORD.itemsize]
    values = pages.view(PROPERTY_RECORD)["blocks"]
    values[(values[..., 0] == 0) & values.any(axis=2)] = 0
    strings.flush()
    properties.flush()
