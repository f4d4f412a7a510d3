"""How each kind of record is written and read. Numbers are little-endian.

A record is bytes under a key, in a (:Record {key, data}) node. Records hold what nobody would query, such as raw
counts and the corpus's compressed text.
"""

import zlib
from collections.abc import Iterable, Mapping
from io import BytesIO

import numpy as np
import pybase64
import zstandard

from ndsm.core.threads import blocks

PART_BYTES = 2**21
CHECKSUM_BYTES = 4


def pack_record(key: str, data: bytes) -> str:
    """A node's `data`: in base64, a CRC-32 of the key and the bytes, and then the bytes."""
    return pybase64.b64encode_as_string(_checksum(key, data) + data)


def unpack_record(key: str, text: str) -> bytes:
    """Raises ValueError if the record is missing, or is not as it was written."""
    stored = pybase64.b64decode(text, validate=True)
    data = stored[CHECKSUM_BYTES:]
    if stored[:CHECKSUM_BYTES] != _checksum(key, data):
        raise ValueError("The record is missing, or its checksum differs.")
    return data


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(CHECKSUM_BYTES, "little")


def pack_blob(data: bytes) -> list[bytes]:
    """Bytes of any size, compressed and cut into records."""
    packed = zstandard.compress(data, 1)
    return [packed[block] for block in blocks(len(packed), PART_BYTES)]


def unpack_blob(parts: Iterable[bytes]) -> bytes:
    return zstandard.decompress(b"".join(parts))


def pack_arrays(arrays: Mapping[str, np.ndarray]) -> bytes:
    """Named arrays of numbers, as an .npz file."""
    buffer = BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack_arrays(data: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(BytesIO(data), allow_pickle=False))


def pack_vector(vector: np.ndarray) -> bytes:
    return vector.astype("<f4").tobytes()


def unpack_vector(data: bytes) -> np.ndarray:
    return np.frombuffer(data, "<f4")


def in_bytes(vectors: np.ndarray) -> np.ndarray:
    """Each vector in 8 bits, scaled by its own greatest value."""
    largest = np.maximum(vectors.max(axis=-1), -vectors.min(axis=-1))
    return np.rint(vectors * (127 / np.maximum(largest, 1e-9))[..., None]).astype(np.int8)


def pack_halves(vectors: np.ndarray) -> bytes:
    """Vectors at half precision, end to end. They come back flat."""
    return vectors.astype("<f2").tobytes()


def unpack_halves(data: bytes) -> np.ndarray:
    return np.frombuffer(data, "<f2")


def pack_ids(ids: np.ndarray) -> bytes:
    return ids.astype("<i4").tobytes()


def unpack_ids(data: bytes) -> np.ndarray:
    return np.frombuffer(data, "<i4")


def pack_sparse(columns: np.ndarray, values: np.ndarray) -> bytes:
    """A sparse vector: its columns, then its values."""
    return pack_ids(columns) + pack_vector(values)


def unpack_sparse(data: bytes) -> tuple[np.ndarray, np.ndarray]:
    middle = len(data) // 2
    return unpack_ids(data[:middle]), unpack_vector(data[middle:])


def pack_counts(columns: np.ndarray, counts: np.ndarray) -> bytes:
    """A sparse row of counts: gaps between its rising columns, then its counts, a plane for each byte."""
    numbers = np.concatenate([columns[:1], columns[1:] - columns[:-1], counts], dtype="<u4", casting="unsafe")
    return zstandard.compress(numbers.view(np.uint8).reshape(-1, 4).T.tobytes(), 1)


def unpack_counts(data: bytes) -> tuple[np.ndarray, np.ndarray]:
    planes = np.frombuffer(zstandard.decompress(data), np.uint8).reshape(4, -1)
    gaps, counts = np.stack(list(planes), axis=1).view("<u4").reshape(2, -1)
    return np.cumsum(gaps, dtype=np.int32), counts.copy()
