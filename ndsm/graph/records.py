"""Reads the manifest and the private records that the loader stored beside the graph."""

import json
from binascii import a2b_base64
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, Protocol

import numpy as np
import zstandard
from ndsm_queries import query

from ndsm_loader.errors import InputError
from ndsm_loader.store.folder import check_format

RECORDS_A_QUERY, PARTS_A_QUERY = 1000, 8


class Runner(Protocol):
    name: str

    def one(self, query: str, /, **parameters: Any) -> Any: ...


class Records:
    def __init__(self, connection: Runner) -> None:
        self._connection = connection
        networks = connection.one(query("network"))["networks"]
        if len(networks) != 1 or "format" not in networks[0]:
            raise InputError(f"{connection.name} does not hold an ndsm network. Load one there from a dump.")
        check_format(networks[0]["format"], connection.name)
        self.manifest: dict[str, Any] = {
            name: value if name == "format" else json.loads(value) for name, value in networks[0].items()
        }

    def rows(self, table: str, numbers: Sequence[int], step: int = RECORDS_A_QUERY) -> Iterator[bytes]:
        """Numbered records, in order. One that was never stored is empty."""
        for start in range(0, len(numbers), step):
            keys = [f"{table}/{number}" for number in numbers[start : start + step]]
            yield from map(a2b_base64, self._connection.one(query("records"), keys=keys)["data"])

    def has(self, name: str) -> bool:
        return name in self.manifest["blobs"]

    def blob(self, name: str) -> bytes:
        try:
            return zstandard.decompress(
                b"".join(self.rows(f"{name}.parts", range(self.manifest["blobs"][name]), PARTS_A_QUERY))
            )
        except (KeyError, zstandard.ZstdError) as error:
            raise InputError(f"The network {self._connection.name} is damaged: it lacks {name}.") from error

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return dict(np.load(BytesIO(self.blob(name)), allow_pickle=False))
