"""Reads the manifest and the private records that the loader stored beside the graph."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from zipfile import BadZipFile

import numpy as np
from ndsm_queries import query
from zstandard import ZstdError

from ndsm.core.errors import InputError, NdsmError
from ndsm.core.messages import command
from ndsm.core.store.codecs import unpack_arrays, unpack_blob, unpack_record
from ndsm.core.store.folder import damaged
from ndsm.core.store.manifest import StoredManifest, unpack_manifest
from ndsm.core.store.schema import BY_WORD, FORMAT, check_format, parts_table, row_key
from ndsm.core.threads import blocks
from ndsm.graph.connection import Connection

RECORDS_PER_QUERY, PARTS_PER_QUERY = 1000, 8


def network_node(connection: Connection) -> dict[str, Any]:
    """The properties of ndsm's :Network node. Any other node with that label is someone else's."""
    networks = connection.one(query("network"))["networks"]
    if len(networks) != 1:
        raise InputError(
            f"{connection.name} does not hold an ndsm network. Merge one into it with {command('export')}."
        )
    if "merging" in networks[0]:
        raise InputError(
            f"The network at {connection.name} is only half there. If no {command('export')} is running, run it again."
        )
    check_format(networks[0]["format"], connection.name)
    return networks[0]


def read_manifest(connection: Connection) -> StoredManifest:
    properties = network_node(connection)
    if properties["format"] < FORMAT or "upgrading" in properties:
        state = "was not upgraded to the end" if "upgrading" in properties else "has an earlier format"
        raise InputError(
            f"The network at {connection.name} {state}. ndsm changes a server only when asked to: "
            f"run {command('upgrade')} on it, with a login that may write."
        )
    with decoding(connection, "manifest"):
        return unpack_manifest(properties)


@contextmanager
def decoding(connection: Connection, name: str) -> Iterator[None]:
    """Report a codec's failure as damage."""
    try:
        yield
    except NdsmError:
        raise
    except (ValueError, TypeError, KeyError, ZstdError, BadZipFile) as error:
        raise damaged(connection.name, f"its {name} record is not as it was written") from error


class Records:
    """Every record is checked as it is read, so that damage never becomes a wrong answer.

    `count_words` gives the number of words in the graph, which a user may have added to.
    """

    def __init__(
        self, connection: Connection, manifest: StoredManifest, count_words: Callable[[], int]
    ) -> None:
        self.connection, self.manifest, self._count_words = connection, manifest, count_words

    def rows(self, table: str, numbers: Sequence[int], step: int = RECORDS_PER_QUERY) -> Iterator[bytes]:
        """Numbered records, in order, for a codec to unpack. Ask only for those that were stored."""
        for block in blocks(len(numbers), step):
            keys = [row_key(table, number) for number in numbers[block]]
            texts = self.connection.one(query("records"), keys=keys)["data"]
            with decoding(self.connection, table):
                rows = [unpack_record(key, text) for key, text in zip(keys, texts, strict=True)]
            yield from rows

    def has(self, name: str) -> bool:
        return name in self.manifest["blobs"]

    def blob(self, name: str) -> bytes:
        with decoding(self.connection, name):
            parts = range(self.manifest["blobs"][name])
            return unpack_blob(self.rows(parts_table(name), parts, PARTS_PER_QUERY))

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        with decoding(self.connection, name):
            arrays = unpack_arrays(self.blob(name))
        added = self._count_words() - self.manifest["words"]
        for key in arrays.keys() & BY_WORD if added else ():
            blanks = np.full((added, *arrays[key].shape[1:]), BY_WORD[key], arrays[key].dtype)
            arrays[key] = np.concatenate([arrays[key], blanks])
        return arrays
