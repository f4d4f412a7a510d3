"""A layer's word graph, on which degrees, paths and hubs are measured."""

from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.measures import topology
from ndsm.core.progress import stage
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer

if TYPE_CHECKING:
    import networkx as nx


def _links(graph: Graph, layer: Layer) -> np.ndarray:
    """A network that was built without its links has them found from its edges."""
    if graph.records.has(key := topology.links_key(layer.name)):
        return graph.records.arrays(key)["links"]
    lexicon = graph.lexicon
    size = min(layer.depth, topology.CANDIDATE_RANKS)
    neighbours = np.full((len(lexicon), size), -1, np.int32)
    with stage(f"Reading the {layer.name} layer's edges"):
        for row, edges in zip(neighbours, graph.edges(layer, lexicon.names, size), strict=True):
            row[: len(edges)] = [lexicon.ids[edge.word] for edge in edges]
    return topology.layer_links(layer.name, neighbours, lexicon.frequency, ~(lexicon.stop | lexicon.negation))


@per_network
def word_graph(graph: Graph, layer: Layer) -> "nx.Graph":
    """Its nodes are the ids of the words that have a link."""
    return topology.as_networkx(_links(graph, layer))


@per_network
def small_world_of(graph: Graph, layer: Layer) -> topology.SmallWorld:
    return topology.small_world(_links(graph, layer), graph.lexicon.names, graph.lexicon.offensive)
