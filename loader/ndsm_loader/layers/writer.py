"""Writes a network's nodes, edges and records as CSV, and imports them with Neo4j's offline importer."""

import ctypes
import os
import platform
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl

from ndsm.core.progress import stage
from ndsm.core.server import java
from ndsm.core.store.cache import Cache
from ndsm.core.store.codecs import pack_arrays, pack_blob, pack_record
from ndsm.core.store.folder import PAGE_BYTES, STORE_PARTS, record_files
from ndsm.core.store.manifest import Manifest, pack_manifest
from ndsm.core.store.schema import parts_table, row_key
from ndsm.core.threads import BLOCK_CELLS, blocks

IMPORT = (
    *("database", "import", "full", "neo4j", "--id-type=actual", "--bad-tolerance=0", "--strict=true"),
    *("--max-off-heap-memory=1500m", "--high-parallel-io=off", "--read-buffer-size=12m"),
)
"""The importer counts its heap against that memory. With less, it reads every edge again for each type."""
NEO4J_TYPES: dict[object, str] = {pl.String: "string", pl.Int64: "long", pl.Int32: "int", pl.Int16: "short"}
NEO4J_TYPES |= {pl.Float64: "double", pl.Float32: "float", pl.Boolean: "boolean", pl.Int8: "byte"}
LOG_BYTES = 2**16
"""The importer writes a few hundred bytes to its logs, and pads them to 256 MB with zeros."""
LIST_SEPARATOR = "\x1f"


class Writer(Protocol):
    """Where a build or an upgrade puts a graph. Nodes are numbered in the order of their making, from the words on.

    A property is a string without line breaks, a number, a boolean, or a list of one of those. A null is left out.
    """

    def nodes(self, label: str, properties: pl.DataFrame) -> int:
        """Add a node for each row, and return the number of the first."""

    def properties(self, first: int, *columns: pl.Series) -> None:
        """Give more properties to the nodes that were added together with the number `first`."""

    def edges(
        self, kind: str, start: np.ndarray, end: np.ndarray, properties: Iterable[pl.Series] = ()
    ) -> None:
        """Add edges of one type between any nodes, by their numbers."""

    def blob(self, name: str, data: bytes) -> None:
        """Add bytes of any size, compressed. `Records.blob` reads them back."""


def vector_column(name: str, vectors: np.ndarray) -> pl.Series:
    """A property that holds each row of a matrix. A row of zeros is no vector."""
    return only(pl.Series(name, vectors), np.count_nonzero(vectors, axis=1) > 0)


def only(column: pl.Series, kept: np.ndarray | pl.Series) -> pl.Series:
    """A property that just some of the nodes or edges have."""
    return pl.select(pl.when(pl.Series(kept)).then(column)).to_series()


def flag(name: str, values: np.ndarray | list[bool]) -> pl.Series:
    """A property that is true, or else is left out."""
    column = pl.Series(name, values, pl.Boolean)
    return only(column, column)


class StoreWriter(Writer):
    """Collects a network in `store`'s scratch space, and then imports it.

    A build puts in `cache` the tables that it has at hand, exactly as they would be read from the graph.
    """

    def __init__(self, store: Path) -> None:
        self.store, self.cache = store, Cache.of_build(store)
        self.folder = store.parent / "import"
        self.folder.mkdir()
        self._inputs: dict[int | str, str] = {}
        self._nodes = 0
        self._tables: dict[int, pl.DataFrame] = {}
        self._blobs: dict[str, int] = {}

    def nodes(self, label: str, properties: pl.DataFrame) -> int:
        first = self._nodes
        if properties.height:
            self._nodes += properties.height
            self._tables[first] = properties
            self._inputs[first] = f"--nodes={label}"
        return first

    def properties(self, first: int, *columns: pl.Series) -> None:
        self._tables[first] = self._tables[first].with_columns(columns)

    def edges(
        self, kind: str, start: np.ndarray, end: np.ndarray, properties: Iterable[pl.Series] = ()
    ) -> None:
        if len(start):
            self._inputs[name := f"edges-{len(self._inputs)}"] = f"--relationships={kind}"
            self._write(name, properties, START_ID=start, END_ID=end)

    def records(self, table: str, rows: Iterable[tuple[int, bytes]]) -> None:
        """Add numbered records, each under 8 MB. `Records.rows` reads them back."""
        self._inputs[name := f"records-{len(self._inputs)}"] = "--nodes=Record"
        with (self.folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            file.write(":ID,key,data\n")
            for number, data in rows:
                key = row_key(table, number)
                file.write(f'{self._nodes},{key},"{pack_record(key, data)}"\n')
                self._nodes += 1

    def blob(self, name: str, data: bytes) -> None:
        parts = pack_blob(data)
        self._blobs[name] = len(parts)
        self.records(parts_table(name), enumerate(parts))

    def arrays(self, name: str, **arrays: np.ndarray) -> None:
        """Add named arrays of numbers. `Records.arrays` reads them back."""
        self.blob(name, pack_arrays(arrays))

    def finish(self, manifest: Manifest) -> None:
        """Add the :Network node, and import everything."""
        self.nodes("Network", pl.DataFrame([pack_manifest(manifest.finished(self._blobs))]))
        with stage("Importing into Neo4j"):
            while self._tables:
                first, table = self._tables.popitem()
                self._write(first, table, ID=np.arange(first, first + table.height))
            if (
                platform.libc_ver()[0] == "glibc"
            ):  # glibc would keep a gigabyte of freed memory that Java needs.
                ctypes.CDLL(None).malloc_trim(0)
            # The files have plain names, since the importer reads them as patterns.
            inputs = (f"{option}={name}.csv" for name, option in self._inputs.items())
            java.run_admin(self.folder, *IMPORT, f"--array-delimiter=U+{ord(LIST_SEPARATOR):04X}", *inputs)
        for part in STORE_PARTS:
            (self.store / part).parent.mkdir()
            (self.folder / "data" / part).rename(self.store / part)
        for log in (self.store / STORE_PARTS[1]).iterdir():
            os.truncate(log, LOG_BYTES)
        for file in record_files(self.store):
            _trim(file)
        shutil.rmtree(self.folder)

    def _write(self, name: int | str, properties: Iterable[pl.Series], **ids: np.ndarray) -> None:
        table = pl.DataFrame(
            [*properties, *(pl.Series(f":{role}", numbers) for role, numbers in ids.items())]
        )
        step = BLOCK_CELLS * table.height // table.estimated_size()  # Vectors take much more room as text.
        with (self.folder / f"{name}.csv").open("wb") as file:
            for rows in blocks(table.height, int(step)):
                typed = pl.DataFrame([_typed(column) for column in table[rows]])
                typed.write_csv(file, include_header=not rows.start, quote_style="non_numeric")


def _trim(file: Path) -> None:
    """Cut off the empty pages that the importer reserves at the end of a file of records."""
    with file.open("r+b") as opened:
        end = opened.seek(0, os.SEEK_END)
        while (
            end > PAGE_BYTES
            and opened.seek(end - PAGE_BYTES)
            and opened.read(PAGE_BYTES) == bytes(PAGE_BYTES)
        ):
            end -= PAGE_BYTES
        opened.truncate(end)


def _typed(column: pl.Series) -> pl.Series:
    """A column as the importer reads it, with its type in its name."""
    if column.name.startswith(":"):
        return column
    if isinstance(column.dtype, pl.List | pl.Array):
        joined = column.cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
        return joined.alias(f"{column.name}:{NEO4J_TYPES[column.dtype.inner.base_type()]}[]")
    return column.alias(f"{column.name}:{NEO4J_TYPES[column.dtype.base_type()]}")
