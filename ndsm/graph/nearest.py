"""The one look-up of words' stored neighbours by id."""

import numpy as np

from ndsm.core.store.schema import packed_edges, spreading_ranks
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.texts import padded

MANY_WORDS = 200
"""For more words than this, it is faster to read the packed copy of all the nearest edges."""


@per_network
def _packed(graph: Graph, kind: str) -> dict[str, np.ndarray]:
    """The `offsets`, `targets` and `weights` of one kind of edge."""
    return graph.records.arrays(packed_edges(kind))


def nearest(graph: Graph, layer: Layer, words: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """A row of each word's first `size` neighbours, padded with -1, and of their weights, padded with 0.

    `words` is a flat array of ids. Each distinct word is fetched once, and -1 has no neighbours.
    """
    is_packed = size <= spreading_ranks(layer.name, layer.depth) and graph.records.has(
        packed_edges(layer.name)
    )
    if is_packed and len(words) > MANY_WORDS:
        edges = _packed(graph, layer.name)
        starts, counts = edges["offsets"][words], np.append(np.diff(edges["offsets"]), 0)[words]
        real = np.arange(min(size, counts.max(initial=1))) < counts[:, None]
        indices = (starts[:, None] + np.arange(real.shape[1]))[real]
        ids, weights = np.full(real.shape, -1, np.int32), np.zeros(real.shape)
        ids[real], weights[real] = edges["targets"][indices], edges["weights"][indices]
        return ids, weights
    lexicon = graph.lexicon
    distinct, back = np.unique(words, return_inverse=True)
    lists = graph.edges(layer, [lexicon.names[word] if word >= 0 else "" for word in distinct], size)
    ids = padded([lexicon.ids[word] for word, _ in near] for near in lists)
    weights = np.zeros(ids.shape)
    weights[ids >= 0] = [weight for near in lists for _, weight in near]
    return ids[back], weights[back]
