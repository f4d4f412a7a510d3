"""The one look-up of words' stored neighbours by id."""

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.texts import padded


def nearest(graph: Graph, layer: Layer, words: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """A row of each word's first `size` neighbours, padded with -1, and of their weights, padded with 0.

    `words` is a flat array of ids. Each distinct word is fetched once, and -1 has no neighbours.
    """
    lexicon = graph.lexicon
    distinct, back = np.unique(words, return_inverse=True)
    lists = graph.edges(layer, [lexicon.names[word] if word >= 0 else "" for word in distinct], size)
    ids = padded([lexicon.ids[word] for word, _ in near] for near in lists)
    weights = np.zeros(ids.shape)
    weights[ids >= 0] = [weight for near in lists for _, weight in near]
    return ids[back], weights[back]
