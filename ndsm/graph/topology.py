"""A layer's word graph, on which degrees, paths and hubs are measured."""

from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.measures import topology
from ndsm.core.progress import stage
from ndsm.core.store.cache import Table
from ndsm.core.store.schema import GIVEN_LAYERS
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.nearest import nearest, spreading_edges

if TYPE_CHECKING:
    import networkx as nx


def _read_links(graph: Graph, layer: Layer) -> Table:
    lexicon = graph.lexicon
    if layer.name in GIVEN_LAYERS:  # It is a sparse graph already, so each edge is a link.
        edges = spreading_edges(graph, layer.name)
        starts = np.repeat(np.arange(len(lexicon)), np.diff(edges["offsets"]))
        return {"links": topology.as_links(starts, edges["targets"])}
    with stage(f"Reading the {layer.name} layer's edges"):
        size = min(layer.depth, topology.CANDIDATE_RANKS)
        neighbours, _ = nearest(graph, layer, np.arange(len(lexicon)), size)
    return {"links": topology.word_links(neighbours, lexicon.frequency, ~(lexicon.stop | lexicon.negation))}


def links_of(graph: Graph, layer: Layer) -> np.ndarray:
    return graph.table(f"{layer.name}.links", lambda: _read_links(graph, layer))["links"]


@per_network
def word_graph(graph: Graph, layer: Layer) -> "nx.Graph":
    """Its nodes are the ids of the words that have a link."""
    return topology.as_networkx(links_of(graph, layer))
