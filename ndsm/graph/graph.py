"""An open network as the models see it: its lexicon, its layers and its queries."""

import os
import threading
import zlib
from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.files import cache_folder
from ndsm.core.messages import command, option
from ndsm.core.store.cache import Cache, Table
from ndsm.core.store.manifest import StoredManifest, fingerprint
from ndsm.core.store.schema import LAYERS, edge_types
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.threads import cached_property, paused, working
from ndsm.graph.connection import Connection
from ndsm.graph.layers import KINDS, Layer, VectorLayer
from ndsm.graph.records import Records, read_manifest
from ndsm.graph.texts import Texts
from ndsm.graph.words import Words
from ndsm.results.neighbourhood import Neighbour

T = TypeVar("T")
Keys = TypeVarTuple("Keys")


class Graph:
    def __init__(
        self, connection: Connection, cache: Cache | None = None, manifest: StoredManifest | None = None
    ) -> None:
        """A build and an upgrade give their own `cache`, and an upgrade its unfinished `manifest`."""
        self.connection, self._given_cache = connection, cache
        self.manifest = manifest or read_manifest(connection)
        self.records = Records(connection, self.manifest, lambda: len(self.lexicon))
        self._derived: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def close(self) -> None:
        """Close the connection, and free all that has been fetched or derived."""
        self.connection.close()
        self._derived = {}
        for name in ("words", "lexicon", "layers", "usage"):
            vars(self).pop(name, None)

    @cached_property
    def words(self) -> Words:
        return _words(self)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.words.lexicon

    @cached_property
    def layers(self) -> dict[str, Layer]:
        return _layers(self)

    def table(self, name: str, read: Callable[[], Table]) -> Table:
        """A table that is slow to read from the graph, from its copy on disk if it has one."""
        return self.words.cache.table(name, read)

    @cached_property
    def usage(self) -> Table:
        """Of each word in a corpus: its `counts`, its `classes` of speech, and the share `capitalised`."""
        column = self.words.column
        return self.table(
            "usage",
            lambda: {
                "counts": column("coalesce(word.count, 0)", np.int64),
                "classes": column("coalesce(word.pos_shares, [1, 0, 0, 0])", np.float32),
                "capitalised": column("coalesce(word.capitalised, 0)", np.float32),
            },
        )

    @cached_property
    def description(self) -> StoredManifest:
        """The manifest, with the numbers of words and of edges that the graph has now."""
        layers = self.manifest["layers"]
        counts = (f"COUNT {{ (:Word)-[:{'|'.join(edge_types(layer))}]->() }}" for layer in layers)
        words, *edges = self.connection.one(f"RETURN COUNT {{ (:Word) }}, {', '.join(counts)}")
        counted = {name: layers[name] | {"edges": count} for name, count in zip(layers, edges, strict=True)}
        return self.manifest | {"words": words, "layers": counted}

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.description)

    @property
    def name_shares(self) -> np.ndarray:
        """How often each word's capital marks it as a name in the corpus. Never, where all nouns have one."""
        return self.usage["capitalised"] * (not self.lexicon.normaliser.rules.noun_capitals)

    @property
    def main_layers(self) -> list[Layer]:
        """The layers that the default model uses. A network of given edges alone has only one."""
        return [layer for name, layer in self.layers.items() if LAYERS[name].main] or [self.layer()]

    def layer(self, name: str | None = None) -> Layer:
        """A layer by name, or the preferred one."""
        if name is None:
            return next(iter(self.layers.values()))
        if name not in self.layers:
            options = " and ".join(map(option, LAYERS[name].options)) if name in LAYERS else ""
            remedy = options and f" Build with {options} to get it."
            raise InputError(f"This network has no {name!r} layer. It has: {', '.join(self.layers)}.{remedy}")
        return self.layers[name]

    def associative(self, name: str | None = None) -> Layer:
        """A layer by name; by default the association layer, if there is one."""
        return self.layer(name or ("association" if "association" in self.layers else None))

    def vector_layer(self, name: str | None = None) -> VectorLayer:
        layer = self.layer(name)
        if not isinstance(layer, VectorLayer):
            spaces = ", ".join(name for name, other in self.layers.items() if isinstance(other, VectorLayer))
            remedy = (
                f"Choose from: {spaces}." if spaces else f"Build with {option('encoder', True)} to add some."
            )
            raise InputError(f"The {layer.name} layer has no vectors. {remedy}")
        return layer

    def read(self, texts: Sequence[str]) -> Texts:
        return Texts.read(self.lexicon, texts)

    def word(self, text: str) -> str:
        """The one word or term that a text is."""
        reading = self.lexicon.read(text)
        if len(reading.content) != 1 or reading.unknown:
            raise InputError(f"{text!r} is not one word or term of this network.")
        return reading.words[0]

    def edges(self, layer: Layer, words: Sequence[str], size: int) -> list[list[Neighbour]]:
        """Each word's first `size` edges."""
        return [list(map(Neighbour, *row)) for row in self.words.neighbours(layer.types(size), words, size)]

    def need_corpus(self, what: str) -> None:
        if not self.manifest["corpus"]:
            raise InputError(
                f"{what} needs a network built from a corpus, and this one was not. "
                f"Make one with {command('build')} and {option('corpus')}, and give it as {option('network')}."
            )


def per_network(make: Callable[[Graph, *Keys], T]) -> Callable[[Graph, *Keys], T]:
    """Cache a function of a graph, and of any hashable arguments, for as long as the graph is open.

    Each value has a lock of its own, so that making one may wait on threads that need another. A forked process
    gets new locks, since a thread of its parent may have held one.
    """

    @wraps(make, updated=())
    def cached(graph: Graph, *keys: *Keys) -> T:
        derived, key = graph._derived, (make, keys)
        if key not in derived:
            with paused(), graph._locks.setdefault((os.getpid(), key), threading.Lock()), working():
                if key not in derived:
                    derived[key] = make(graph, *keys)
        return derived[key]

    return cached


@per_network
def _words(graph: Graph) -> Words:
    """A folder keeps its own cache. That of any other server is in the user's cache folder."""
    connection, cache = graph.connection, graph._given_cache
    connection.check_open()
    if not cache and connection.folder:
        cache = Cache.of_store(connection.store)
    elif not cache:
        (caches := cache_folder() / "graphs").mkdir(mode=0o700, exist_ok=True)
        server = zlib.crc32(f"{connection.name} {connection.database}".encode())
        cache = Cache(caches / str(server), (graph.manifest["id"], connection.state()))
    return Words(graph.records, cache)


@per_network
def _layers(graph: Graph) -> dict[str, Layer]:
    entries = graph.manifest["layers"]
    return {
        name: KINDS[entries[name]["kind"]](name, entries[name], graph.words)
        for name in LAYERS
        if name in entries
    }
