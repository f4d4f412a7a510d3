"""Reads the manifest and the private records that the loader stored beside the graph."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from zipfile import BadZipFile

import numpy as np
from ndsm_queries import query
from zstandard import ZstdError

from ndsm.core.errors import InputError, NdsmError
from ndsm.core.store.codecs import unpack_arrays, unpack_blob, unpack_record
from ndsm.core.store.folder import damaged
from ndsm.core.store.manifest import unpack_manifest
from ndsm.core.store.schema import check_format, parts_table, row_key
from ndsm.core.threads import blocks
from ndsm.graph.connection import Connection

RECORDS_PER_QUERY, PARTS_PER_QUERY = 1000, 8


class Records:
    """Every record is checked as it is read, so that damage never becomes a wrong answer."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        networks = connection.one(query("network"))["networks"]
        if len(networks) != 1 or "format" not in networks[0]:
            raise InputError(f"{connection.name} does not hold an ndsm network. Load one there from a dump.")
        check_format(networks[0]["format"], connection.name)
        with self.decoding("manifest"):
            self.manifest = unpack_manifest(networks[0])

    def rows(self, table: str, numbers: Sequence[int], step: int = RECORDS_PER_QUERY) -> Iterator[bytes]:
        """Numbered records, in order, for a codec to unpack. Ask only for those that were stored."""
        version = self.manifest["format"]
        for block in blocks(len(numbers), step):
            keys = [row_key(table, number) for number in numbers[block]]
            texts = self._connection.one(query("records"), keys=keys)["data"]
            with self.decoding(table):
                rows = [unpack_record(key, text, version) for key, text in zip(keys, texts, strict=True)]
            yield from rows

    def has(self, name: str) -> bool:
        return name in self.manifest["blobs"]

    def blob(self, name: str) -> bytes:
        with self.decoding(name):
            parts = range(self.manifest["blobs"][name])
            return unpack_blob(self.rows(parts_table(name), parts, PARTS_PER_QUERY))

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        with self.decoding(name):
            return unpack_arrays(self.blob(name))

    @contextmanager
    def decoding(self, name: str) -> Iterator[None]:
        """Report a codec's failure as damage. In format 1 that is the only sign of it."""
        try:
            yield
        except NdsmError:
            raise
        except (ValueError, TypeError, KeyError, ZstdError, BadZipFile) as error:
            raise damaged(self._connection.name, f"its {name} record is not as it was written") from error
