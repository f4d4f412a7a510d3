"""A layer as the sparse, undirected graph that network science studies, and that graph's small-world figures."""

import math
from collections.abc import Collection, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypedDict, cast

import numpy as np

if TYPE_CHECKING:
    import networkx as nx

LINKS_PER_WORD, CANDIDATE_RANKS = 5, 50
"""Each word makes five links, among its 50 nearest. With the links made to it, the mean degree is near ten."""
PATH_SOURCES, HUBS = 100, 10


class SmallWorld(TypedDict):
    """Figures over the words that have a link. Paths are measured in the largest component. None is no answer."""

    nodes: int
    mean_degree: float | None
    clustering: float | None
    random_clustering: float | None
    path_length: float | None
    random_path_length: float | None
    sigma: float | None
    hubs: dict[str, int]


def word_links(neighbours: np.ndarray, frequency: np.ndarray, content: np.ndarray) -> np.ndarray:
    """Each content word's links: to those of its nearest content words with the highest frequency / rank.

    The nearest alone would not do. A rare word that is met in one text, or in one form letter, is as near as can
    be to every word there, and so would be a hub. `neighbours` is padded with -1. A link is a row of two ids.

    >>> neighbours = np.array([[1, 2, 3, 4, 5, 6]] + [[-1] * 6] * 6)
    >>> word_links(neighbours, np.array([9, 1, 9, 9, 9, 9, 9]), np.ones(7, bool))[:, 1].tolist()
    [2, 3, 4, 5, 6]
    """
    near = neighbours[:, :CANDIDATE_RANKS]
    allowed = (near >= 0) & content[near] & content[:, None]
    pull = np.where(allowed, frequency[near] / np.arange(1, near.shape[1] + 1), -1)
    chosen = np.argsort(-pull, axis=1, kind="stable")[:, :LINKS_PER_WORD]
    starts, places = np.nonzero(np.take_along_axis(allowed, chosen, axis=1))
    return as_links(starts, near[starts, chosen[starts, places]])


def as_links(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """A link for each two words that an edge joins: once, with the lower id first."""
    pairs = np.stack([starts, ends], axis=1)[starts != ends]
    return np.unique(np.sort(pairs), axis=0).astype(np.int32)


def as_networkx(links: np.ndarray) -> "nx.Graph":
    import networkx as nx

    return nx.from_edgelist(links.tolist())


def small_world(links: np.ndarray, names: Sequence[str], hidden: Collection[str]) -> SmallWorld:
    """Mean clustering C and mean path length L, beside a random graph's, and σ = (C / Cr) / (L / Lr).

    For n nodes of mean degree k, Cr = k / (n - 1) and Lr = ln n / ln k. See Watts and Strogatz (1998), and
    Humphries and Gurney (2008).
    """
    import networkx as nx

    degrees = np.bincount(links.ravel())
    nodes = int(np.count_nonzero(degrees))
    shown = (word for word in np.argsort(-degrees, kind="stable")[:nodes] if names[word] not in hidden)
    hubs = {names[word]: int(degrees[word]) for word in islice(shown, HUBS)}
    figures = cast(SmallWorld, dict.fromkeys(SmallWorld.__annotations__) | {"nodes": nodes, "hubs": hubs})
    if nodes:
        figures["mean_degree"] = degree = links.size / nodes
        figures["clustering"] = clustering = nx.average_clustering(as_networkx(links))
        figures["random_clustering"] = random_clustering = degree / (nodes - 1)
        figures["path_length"] = length = _mean_path_length(links)
        if degree > 1:
            figures["random_path_length"] = random_length = math.log(nodes) / math.log(degree)
            figures["sigma"] = (clustering / random_clustering) / (length / random_length)
    return figures


def _mean_path_length(links: np.ndarray) -> float:
    """The mean distance from a seeded sample of the largest component's words to all its others."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components, shortest_path

    matrix = csr_array((np.ones(len(links)), tuple(links.T)), (links.max() + 1,) * 2)
    _, components = connected_components(matrix, directed=False)
    largest = np.flatnonzero(components == np.bincount(components).argmax())
    sources = np.random.default_rng(0).permutation(largest)[:PATH_SOURCES]
    lengths = shortest_path(matrix, directed=False, unweighted=True, indices=sources)[:, largest]
    return float(lengths.sum() / (len(sources) * (len(largest) - 1)))
