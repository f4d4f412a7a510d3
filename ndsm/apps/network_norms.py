"""How central a word is in a layer's word graph, and its number of senses. None is no answer."""

from ndsm.core.store.senses import entry_of
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.topology import word_graph
from ndsm.reading.inventory import has_senses, inventory_of, is_listed_sense

TOLERANCE, MAX_STEPS = 1e-12, 1000
"""networkx multiplies PageRank's tolerance by the number of nodes, so its default is too loose for a vocabulary."""


@per_network
def _pagerank(graph: Graph, layer: Layer) -> dict[int, float]:
    import networkx as nx

    return nx.pagerank(word_graph(graph, layer), tol=TOLERANCE, max_iter=MAX_STEPS)


def centrality(graph: Graph, layer: Layer, word: int) -> tuple[int | None, float | None, float | None]:
    """A word's degree, its clustering coefficient, and its PageRank as a multiple of the mean."""
    import networkx as nx

    if not layer.present[word] or word not in (links := word_graph(graph, layer)):
        return None, None, None
    degree = len(links[word])
    clustering = float(nx.clustering(links, word)) if degree > 1 else None
    return degree, clustering, _pagerank(graph, layer)[word] * len(links)


def path_length(graph: Graph, layer: Layer, first: int, second: int) -> int | None:
    """The fewest links between two words."""
    import networkx as nx

    try:
        return nx.shortest_path_length(word_graph(graph, layer), first, second)
    except (nx.NodeNotFound, nx.NetworkXNoPath):
        return None


def sense_count(graph: Graph, text: str) -> int | None:
    """In WordNet, over all parts of speech: of the entry that a text is, or else of those that it inflects."""
    if not has_senses(graph):
        return None
    dictionary, form = inventory_of(graph).dictionary, " ".join(entry_of(text).split())
    inflected = dictionary.candidates(form)
    senses = dictionary.senses(dictionary.spelling(form) or "") or (
        inflected.senses.tolist() if inflected else []
    )
    return sum(is_listed_sense(graph, sense) for sense in senses) or None
