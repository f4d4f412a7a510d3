"""Changes a store through a writable server: only while it is built, or in a copy that is exported."""

import neo4j
import numpy as np

from ndsm.core.store.codecs import pack_arrays, pack_blob, pack_record
from ndsm.core.store.manifest import StoredManifest, pack_manifest
from ndsm.core.store.schema import parts_table, row_key
from ndsm.core.store.session import run_query

WRITE_MANIFEST = "MATCH (network:Network) SET network = $manifest"
ADD_RECORDS = "UNWIND $records AS record CREATE (:Record {key: record[0], data: record[1]})"
DELETE_ROWS = """
MATCH (record:Record) WHERE split(record.key, '/')[0] = $table
CALL (record) { DELETE record } IN TRANSACTIONS OF 500 ROWS
"""


def write_manifest(driver: neo4j.Driver, manifest: StoredManifest) -> None:
    run_query(driver, WRITE_MANIFEST, {"manifest": pack_manifest(manifest)})


def delete_rows(driver: neo4j.Driver, table: str) -> None:
    run_query(driver, DELETE_ROWS, {"table": str(table)})


def add_arrays(
    driver: neo4j.Driver, manifest: StoredManifest, name: str, arrays: dict[str, np.ndarray]
) -> None:
    add_blob(driver, manifest, name, pack_arrays(arrays))


def add_blob(driver: neo4j.Driver, manifest: StoredManifest, name: str, data: bytes) -> None:
    """Add bytes, and enter them in the manifest, both the one given and the stored one."""
    parts = pack_blob(data)
    manifest["blobs"][name] = len(parts)
    keyed = {row_key(parts_table(name), number): part for number, part in enumerate(parts)}
    records = [(key, pack_record(key, part, manifest["format"])) for key, part in keyed.items()]
    run_query(driver, ADD_RECORDS, {"records": records})
    write_manifest(driver, manifest)
