"""An open network as the models see it: its lexicon, its layers and its queries."""

import os
import threading
from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

import numpy as np
from ndsm_queries import query

from ndsm.core.errors import InputError
from ndsm.core.messages import command, option
from ndsm.core.store.manifest import fingerprint
from ndsm.core.store.schema import LAYERS, Key
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.threads import blocks, cached_property, paused, working
from ndsm.graph.connection import Connection
from ndsm.graph.layers import KINDS, Layer, VectorLayer
from ndsm.graph.records import Records
from ndsm.graph.texts import Texts
from ndsm.results.neighbourhood import Neighbour

T = TypeVar("T")
Keys = TypeVarTuple("Keys")
EDGES_PER_QUERY = 400_000


class Graph:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.records = Records(connection)
        self.manifest = self.records.manifest
        self.fingerprint = fingerprint(self.manifest)
        self._start_empty()

    def _start_empty(self) -> None:
        entries = self.manifest["layers"]
        self.layers: dict[str, Layer] = {
            name: KINDS[entries[name]["kind"]](name, entries[name], self.records)
            for name in LAYERS
            if name in entries
        }
        self._derived: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def close(self) -> None:
        """Close the connection, and free all that has been fetched or derived."""
        self.connection.close()
        self._start_empty()
        for name in ("lexicon", "usage"):
            vars(self).pop(name, None)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.from_bytes(self.records.blob(Key.LEXICON))

    @cached_property
    def usage(self) -> dict[str, np.ndarray]:
        """Of each word in a corpus: its `counts`, its `classes` of speech, and the share `capitalised`."""
        return self.records.arrays(Key.USAGE)

    @property
    def name_shares(self) -> np.ndarray:
        """How often each word's capital marks it as a name in the corpus. Never, where all nouns have one."""
        return self.usage["capitalised"] * (not self.lexicon.normaliser.rules.noun_capitals)

    @property
    def main_layers(self) -> list[Layer]:
        """The layers that the default model uses. A network of responses alone has only the one."""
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
        text = query("neighbours", *layer.types(size))
        lists = []
        for block in blocks(len(words), EDGES_PER_QUERY // size):
            answer = self.connection.one(text, words=words[block], size=size)
            lists += [
                list(map(Neighbour, *row))
                for row in zip(answer["neighbours"], answer["weights"], strict=True)
            ]
        return lists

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
