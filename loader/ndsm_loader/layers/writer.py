"""Writes a network's words, edges and records as CSV, and imports them with Neo4j's offline importer.

A record is bytes under a key, in a (:Record {key, data}) node. Records hold what only ndsm reads, such
as the profiles, and keep it off the :Word nodes.
"""

import json
import shutil
from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ndsm_loader.progress import stage
from ndsm_loader.server import java
from ndsm_loader.store.blobs import packed_arrays, parts_of
from ndsm_loader.store.folder import FORMAT, STORE_PARTS

IMPORT = (
    *("database", "import", "full", "neo4j", "--id-type=actual", "--bad-tolerance=0", "--strict=true"),
    *("--max-off-heap-memory=512m", "--read-buffer-size=12m"),
)
CONSTRAINTS = (
    "CREATE CONSTRAINT word_name FOR (word:Word) REQUIRE word.name IS UNIQUE",
    "CREATE CONSTRAINT word_id FOR (word:Word) REQUIRE word.id IS UNIQUE",
    "CREATE CONSTRAINT record_key FOR (record:Record) REQUIRE record.key IS UNIQUE",
)
NEO4J_TYPES = {pl.String: "string", pl.Int64: "long", pl.Int32: "int", pl.Int16: "short"}
NEO4J_TYPES |= {pl.Float64: "double", pl.Float32: "float", pl.Boolean: "boolean"}


class StoreWriter:
    """Collects a network in `store`'s scratch space, then imports it. Word number n is node number n."""

    def __init__(self, store: Path) -> None:
        self.store = store
        self.folder = store.parent / "import"
        self.folder.mkdir()
        self._inputs: list[str] = []
        self._nodes = 0
        self._blobs: dict[str, int] = {}

    def words(self, words: pl.DataFrame) -> None:
        """Add the words, in the order of their ids, with their properties. This comes before all else."""
        self._nodes = words.height
        self._write("--nodes=Word", words.with_columns(id=pl.int_range(pl.len())), ID=np.arange(words.height))

    def edges(self, kind: str, start: np.ndarray, end: np.ndarray, properties: pl.DataFrame) -> None:
        """Add edges of one type between words."""
        if len(start):
            self._write(f"--relationships={kind}", properties, START_ID=start, END_ID=end)

    def records(self, table: str, rows: Iterable[tuple[int, bytes]]) -> None:
        """Add numbered records, each under 8 MB. `Records.rows` reads them back."""
        with self._new_input("--nodes=Record").open("wb") as file:
            file.write(b":ID,key,data\n")
            for number, data in rows:
                file.write(b'%d,%s/%d,"%s"\n' % (self._nodes, table.encode(), number, b64encode(data)))
                self._nodes += 1

    def blob(self, name: str, data: bytes) -> None:
        """Add bytes of any size, compressed. `Records.blob` reads them back."""
        parts = parts_of(data)
        self._blobs[name] = len(parts)
        self.records(f"{name}.parts", enumerate(parts))

    def arrays(self, name: str, **arrays: np.ndarray) -> None:
        """Add named arrays of numbers. `Records.arrays` reads them back."""
        self.blob(name, packed_arrays(arrays))

    def finish(self, manifest: Mapping[str, Any]) -> None:
        """Add the :Network node, with each entry of the manifest as JSON, and import everything."""
        entries = {name: [json.dumps(value)] for name, value in {**manifest, "blobs": self._blobs}.items()}
        self._write(
            "--nodes=Network", pl.DataFrame({"format": [FORMAT], **entries}), ID=np.array([self._nodes])
        )
        with stage("Importing into Neo4j"):
            java.run_admin(self.folder, *IMPORT, *self._inputs)
        databases, transactions = (self.store / part for part in STORE_PARTS)
        databases.parent.mkdir()
        (self.folder / "data" / STORE_PARTS[0]).rename(databases)
        transactions.mkdir(parents=True)  # Empty: after a clean exit the importer's 256 MB log is not needed.
        shutil.rmtree(self.folder)

    def _new_input(self, option: str) -> Path:
        name = f"{len(self._inputs)}.csv"  # Plain names, since the importer reads them as patterns.
        self._inputs.append(f"{option}={name}")
        return self.folder / name

    def _write(self, option: str, properties: pl.DataFrame, **ids: np.ndarray) -> None:
        typed = properties.rename(lambda name: f"{name}:{NEO4J_TYPES[type(properties.schema[name])]}")
        table = typed.with_columns(pl.Series(f":{role}", column) for role, column in ids.items())
        table.write_csv(self._new_input(option), quote_style="non_numeric")
