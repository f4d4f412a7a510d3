"""Writes a network's words, edges and records as CSV, and imports them with Neo4j's offline importer."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from ndsm.core.progress import stage
from ndsm.core.server import java
from ndsm.core.store.codecs import pack_arrays, pack_blob, pack_record
from ndsm.core.store.folder import STORE_PARTS
from ndsm.core.store.manifest import Manifest, pack_manifest
from ndsm.core.store.schema import FORMAT, parts_table, row_key

IMPORT = (
    *("database", "import", "full", "neo4j", "--id-type=actual", "--bad-tolerance=0", "--strict=true"),
    *("--max-off-heap-memory=1500m", "--high-parallel-io=off", "--read-buffer-size=12m"),
)
"""The importer counts its heap against that memory. With less, it reads every edge again for each type."""
CONSTRAINTS = (
    "CREATE CONSTRAINT word_name FOR (word:Word) REQUIRE word.name IS UNIQUE",
    "CREATE CONSTRAINT word_id FOR (word:Word) REQUIRE word.id IS UNIQUE",
    "CREATE CONSTRAINT sense_id FOR (sense:Sense) REQUIRE sense.id IS UNIQUE",
    "CREATE CONSTRAINT record_key FOR (record:Record) REQUIRE record.key IS UNIQUE",
)
NEO4J_TYPES: dict[object, str] = {pl.String: "string", pl.Int64: "long", pl.Int32: "int", pl.Int16: "short"}
NEO4J_TYPES |= {pl.Float64: "double", pl.Float32: "float", pl.Boolean: "boolean"}
LOG_BYTES = 2**16
"""The importer writes a few hundred bytes to its logs, and pads them to 256 MB with zeros."""
LIST_SEPARATOR = "\x1f"


class StoreWriter:
    """Collects a network in `store`'s scratch space, then imports it. Word number n is node number n."""

    def __init__(self, store: Path) -> None:
        self.store = store
        self.folder = store.parent / "import"
        self.folder.mkdir()
        self._inputs: list[str] = []
        self._nodes = 0
        self._blobs: dict[str, int] = {}

    def nodes(self, label: str, properties: pl.DataFrame) -> int:
        """Add a node for each row, and return the number of the first. The words must be added first.

        A property is a string without line breaks, a number, a boolean, or a list of one of those.
        """
        first = self._nodes
        self._nodes += properties.height
        self._write(f"--nodes={label}", properties, ID=np.arange(first, self._nodes))
        return first

    def edges(
        self, kind: str, start: np.ndarray, end: np.ndarray, properties: Iterable[pl.Series] = ()
    ) -> None:
        """Add edges of one type between any nodes, by their numbers."""
        if len(start):
            self._write(f"--relationships={kind}", properties, START_ID=start, END_ID=end)

    def records(self, table: str, rows: Iterable[tuple[int, bytes]]) -> None:
        """Add numbered records, each under 8 MB. `Records.rows` reads them back."""
        with self._new_input("--nodes=Record").open("w", encoding="utf-8", newline="") as file:
            file.write(":ID,key,data\n")
            for number, data in rows:
                key = row_key(table, number)
                file.write(f'{self._nodes},{key},"{pack_record(key, data, FORMAT)}"\n')
                self._nodes += 1

    def blob(self, name: str, data: bytes) -> None:
        """Add bytes of any size, compressed. `Records.blob` reads them back."""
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
            java.run_admin(
                self.folder, *IMPORT, f"--array-delimiter=U+{ord(LIST_SEPARATOR):04X}", *self._inputs
            )
        for part in STORE_PARTS:
            (self.store / part).parent.mkdir()
            (self.folder / "data" / part).rename(self.store / part)
        for log in (self.store / STORE_PARTS[1]).iterdir():
            os.truncate(log, LOG_BYTES)
        shutil.rmtree(self.folder)

    def _new_input(self, option: str) -> Path:
        name = f"{len(self._inputs)}.csv"  # Plain names, since the importer reads them as patterns.
        self._inputs.append(f"{option}={name}")
        return self.folder / name

    def _write(self, option: str, properties: Iterable[pl.Series], **ids: np.ndarray) -> None:
        columns = [_typed(column) for column in properties]
        table = pl.DataFrame(columns + [pl.Series(f":{role}", numbers) for role, numbers in ids.items()])
        table.write_csv(self._new_input(option), quote_style="non_numeric")


def _typed(column: pl.Series) -> pl.Series:
    """A column as the importer reads it, with its type in its name."""
    if isinstance(column.dtype, pl.List):
        joined = column.cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
        return joined.alias(f"{column.name}:{NEO4J_TYPES[column.dtype.inner.base_type()]}[]")
    return column.alias(f"{column.name}:{NEO4J_TYPES[column.dtype.base_type()]}")
