"""A layer's word graph, on which degrees, paths and hubs are measured."""

from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.measures import topology
from ndsm.core.progress import stage
from ndsm.core.store.cache import Table
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.nearest import nearest

if TYPE_CHECKING:
    import networkx as nx


def _read_links(graph: Graph, layer: Layer) -> Table:
    lexicon = graph.lexicon
    size = layer.depth if layer.name == "response" else min(layer.depth, topology.CANDIDATE_RANKS)
    with stage(f"Reading the {layer.name} layer's edges"):
        neighbours, _ = nearest(graph, layer, np.arange(len(lexicon)), size)
    content = ~(lexicon.stop | lexicon.negation)
    return {"links": topology.layer_links(layer.name, neighbours, lexicon.frequency, content)}


def links_of(graph: Graph, layer: Layer) -> np.ndarray:
    return graph.table(f"{layer.name}.links", lambda: _read_links(graph, layer))["links"]


@per_network
def word_graph(graph: Graph, layer: Layer) -> "nx.Graph":
    """Its nodes are the ids of the words that have a link."""
    return topology.as_networkx(links_of(graph, layer))
