"""Writes nodes and edges into a running Neo4j, a batch to a transaction."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl

from ndsm.core.store.manifest import StoredManifest
from ndsm.core.threads import blocks
from ndsm.graph.connection import Connection
from ndsm.graph.updates import ROWS_PER_TRANSACTION, add_blob
from ndsm_loader.layers.writer import Writer

BYTES_PER_TRANSACTION = 2**22
NODE = "MATCH (node) WHERE elementId(node) = row.ends[0]"


class BoltWriter(Writer):
    def __init__(self, connection: Connection, manifest: StoredManifest) -> None:
        self._connection, self._manifest = connection, manifest
        self._elements: list[str | None] = []

    def adopt(self, label: str, count: int) -> int:
        """Number the nodes that are there already, by their ids. Nothing is written to one that was deleted."""
        first = len(self._elements)
        stored = dict(
            map(tuple, self._connection.write(f"MATCH (node:{label}) RETURN node.id, elementId(node)"))
        )
        self._elements += map(stored.get, range(count))
        return first

    def nodes(self, label: str, properties: pl.DataFrame) -> int:
        first = len(self._elements)
        self._elements += self._run(
            f"CREATE (node:{label}) SET node = row.values RETURN elementId(node)", properties
        )
        return first

    def properties(self, first: int, *columns: pl.Series) -> None:
        """Bolt has only doubles, so vectors are stored through the procedure that makes them floats again."""
        floats = (
            column.name
            for column in columns
            if column.dtype.is_nested() and column.name in self._manifest["layers"]
        )
        narrow = "".join(
            f" WITH * CALL db.create.setNodeVectorProperty(node, '{name}', node.{name})" for name in floats
        )
        table = pl.DataFrame(columns).with_row_index("number", first)
        table = table.filter(pl.any_horizontal(pl.exclude("number").is_not_null()))
        self._run(f"{NODE} SET node += row.values{narrow}", table.drop("number"), table["number"].to_numpy())

    def edges(
        self, kind: str, start: np.ndarray, end: np.ndarray, properties: Iterable[pl.Series] = ()
    ) -> None:
        create = f"MATCH (other) WHERE elementId(other) = row.ends[1] CREATE (node)-[edge:{kind}]->(other)"
        self._run(f"{NODE} {create} SET edge = row.values", pl.DataFrame(list(properties)), start, end)

    def blob(self, name: str, data: bytes) -> None:
        add_blob(self._connection, self._manifest, name, data)

    def _run(self, query: str, properties: pl.DataFrame, *ends: np.ndarray) -> list[str]:
        """Run a query on each `row`, which has the `values` of some properties and the ids of its `ends`."""
        count, returned = len(ends[0]) if ends else properties.height, list[str]()
        step = min(ROWS_PER_TRANSACTION, BYTES_PER_TRANSACTION * count // max(properties.estimated_size(), 1))
        for block in blocks(count, int(step)):
            nodes = [[self._elements[number] for number in side[block].tolist()] for side in ends]
            values = _as_maps(properties[block]) or [{}] * len(nodes[0])
            rows = [{"values": row, "ends": elements} for row, *elements in zip(values, *nodes, strict=True)]
            returned += (
                element for (element,) in self._connection.write(f"UNWIND $rows AS row {query}", rows=rows)
            )
        return returned


def _as_maps(table: pl.DataFrame) -> list[dict[str, Any]]:
    """A vector of 8 bits is sent as bytes."""
    rows = table.to_dicts()
    for name in table.select(pl.selectors.array(pl.selectors.by_dtype(pl.Int8))).columns:
        for row in rows:
            row[name] = row[name] and np.array(row[name], np.int8).tobytes()
    return rows
