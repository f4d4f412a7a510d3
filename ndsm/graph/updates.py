"""Changes a store through a writable server: while it is built or upgraded, or in a copy that is exported."""

import json
from collections.abc import Iterable

import numpy as np

from ndsm.core.store.codecs import pack_arrays, pack_blob, pack_record
from ndsm.core.store.manifest import StoredManifest, pack_manifest
from ndsm.core.store.schema import INDEXES, parts_table, row_key
from ndsm.graph.connection import Connection

ROWS_PER_TRANSACTION = 20_000
WRITE_MANIFEST = "MATCH (old:Network {id: $id}) CREATE (:Network $manifest) DETACH DELETE old"
"""A new node takes the old one's place, since Neo4j leaves traces of a value that it overwrites."""
WRITE_RECORDS = "UNWIND $records AS row MERGE (record:Record {key: row.key}) SET record.data = row.data"
OWN_RECORDS = (
    "MATCH (record:Record WHERE record.key =~ '[a-z0-9.]+/[0-9]+' AND record.data IS :: STRING NOT NULL)"
)
DELETE_ROWS = f"""
{OWN_RECORDS} WITH record WHERE split(record.key, '/')[0] IN $tables
CALL (record) {{ DELETE record }} IN TRANSACTIONS OF 500 ROWS
"""


def add_indexes(connection: Connection) -> None:
    for index in (*INDEXES, "CALL db.awaitIndexes(3600)"):
        connection.write(index)


def write_manifest(connection: Connection, manifest: StoredManifest) -> None:
    connection.write(WRITE_MANIFEST, manifest=pack_manifest(manifest), id=json.dumps(manifest["id"]))


def delete_records(connection: Connection, names: Iterable[str]) -> None:
    """Delete the rows and the blobs of these names."""
    connection.write(
        DELETE_ROWS, tables=[table for name in names for table in (f"{name}", parts_table(name))]
    )


def _records(table: str, rows: Iterable[tuple[int, bytes]]) -> list[dict[str, str]]:
    keyed = ((row_key(table, number), data) for number, data in rows)
    return [{"key": key, "data": pack_record(key, data)} for key, data in keyed]


def write_rows(connection: Connection, table: str, rows: Iterable[tuple[int, bytes]]) -> None:
    connection.write(WRITE_RECORDS, records=_records(table, rows))


def add_arrays(
    connection: Connection, manifest: StoredManifest, name: str, arrays: dict[str, np.ndarray]
) -> None:
    add_blob(connection, manifest, name, pack_arrays(arrays))


def add_blob(connection: Connection, manifest: StoredManifest, name: str, data: bytes) -> None:
    """Add bytes, and enter them in the manifest, which the caller then writes."""
    connection.write(WRITE_RECORDS, records=blob_records(manifest, name, data))


def blob_records(manifest: StoredManifest, name: str, data: bytes) -> list[dict[str, str]]:
    """The properties of the records that hold some bytes, which are entered in the manifest."""
    parts = pack_blob(data)
    manifest["blobs"][name] = len(parts)
    return _records(parts_table(name), enumerate(parts))
