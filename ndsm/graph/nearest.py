"""The one look-up of words' stored neighbours by id."""

import numpy as np

from ndsm.core.store.cache import Table
from ndsm.core.store.schema import spreading_ranks
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer

MANY_WORDS = 200
"""For more words than this, it is faster to take the nearest edges of all the words from the cache."""


@per_network
def spreading_edges(graph: Graph, kind: str) -> Table:
    """The edges of one kind along which activation spreads: all of them, or a layer's nearest."""
    if kind not in graph.layers:
        return graph.words.edge_table(kind, [kind.upper()], None)
    size = spreading_ranks(kind, graph.layers[kind].depth)
    return graph.words.edge_table(kind, graph.layers[kind].types(size), size)


def nearest(graph: Graph, layer: Layer, words: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """A row of each word's first `size` neighbours, padded with -1, and of their weights, padded with 0.

    `words` is a flat array of ids. Each distinct word is fetched once, and -1 has no neighbours.
    """
    if size <= spreading_ranks(layer.name, layer.depth) and len(words) > MANY_WORDS:
        edges, rows = spreading_edges(graph, layer.name), words
    else:
        distinct, rows = np.unique(words, return_inverse=True)
        names = [graph.lexicon.names[word] if word >= 0 else "" for word in distinct]
        edges = graph.words.edges(layer.types(size), names, size)
    starts, counts = edges["offsets"][rows], np.append(np.diff(edges["offsets"]), 0)[rows]
    real = np.arange(min(size, counts.max(initial=1))) < counts[:, None]
    indices = (starts[:, None] + np.arange(real.shape[1]))[real]
    ids, weights = np.full(real.shape, -1, np.int32), np.zeros(real.shape)
    ids[real], weights[real] = edges["targets"][indices], edges["weights"][indices]
    return ids, weights
