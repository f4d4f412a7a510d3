"""How bytes and arrays of any size are cut into records, and how a running build adds some."""

import json
from base64 import b64encode
from io import BytesIO

import neo4j
import numpy as np
import zstandard

from ndsm_loader.store.session import run_query

PART_BYTES = 2**21
ADD_PARTS = """
MATCH (network:Network) SET network.blobs = $blobs
FOREACH (part IN $parts | CREATE (:Record {key: part[0], data: part[1]}))
"""


def parts_of(data: bytes) -> list[bytes]:
    packed = zstandard.compress(data, 1)
    return [packed[start : start + PART_BYTES] for start in range(0, len(packed), PART_BYTES)]


def packed_arrays(arrays: dict[str, np.ndarray]) -> bytes:
    buffer = BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def add_arrays(driver: neo4j.Driver, blobs: dict[str, int], name: str, arrays: dict[str, np.ndarray]) -> None:
    """Add arrays through a writable server, and enter them in `blobs`, the manifest's list."""
    parts = parts_of(packed_arrays(arrays))
    blobs[name] = len(parts)
    keyed = [(f"{name}.parts/{number}", b64encode(part).decode()) for number, part in enumerate(parts)]
    run_query(driver, ADD_PARTS, {"blobs": json.dumps(blobs), "parts": keyed})
