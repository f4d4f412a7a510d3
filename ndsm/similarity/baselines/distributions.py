"""Measures on counts (section 2.2.5 of the thesis). A phrase's contexts are the mean of its words'.

p and q are two texts' distributions over contexts. A model scores a distance d as 1 / (1 + d).
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.spatial import distance
from scipy.special import rel_entr

from ndsm.core.measures.association import google
from ndsm.core.text.lexicon import Reading
from ndsm.graph.graph import Graph
from ndsm.graph.layers import CountLayer, SparseLayer
from ndsm.relations.santus import Row, contexts_of
from ndsm.similarity.baselines.pairwise import PairModel, aligned, closeness, covered, layer_words
from ndsm.similarity.model import Model

BACKGROUND_SHARE = 0.01
"""How much of the corpus's own distribution is mixed in, so that Kullback-Leibler is finite."""


def manhattan(p: np.ndarray, q: np.ndarray) -> float:
    """`manhattan`: Σ abs(p - q), over both sides of the window at once.

    Georgiladakis (2015), Eq. 2.23.

    Examples
    --------
    >>> round(float(manhattan(np.array([0.5, 0.5]), np.array([0.25, 0.75]))), 3)
    0.5
    """
    return distance.cityblock(p, q)


def euclid(p: np.ndarray, q: np.ndarray) -> float:
    """`euclid`: √Σ (p - q)².

    Georgiladakis (2015), Eq. 2.24.

    Examples
    --------
    >>> round(float(euclid(np.array([0.5, 0.5]), np.array([0.25, 0.75]))), 3)
    0.354
    """
    return distance.euclidean(p, q)


def kullback_leibler(p: np.ndarray, q: np.ndarray) -> float:
    """`kullback-leibler`: the mean of Σ p log(p / q) and its reverse, in bits.

    Kullback and Leibler (1951).

    Examples
    --------
    >>> round(float(kullback_leibler(np.array([0.5, 0.5]), np.array([0.25, 0.75]))), 3)
    0.198
    """
    return float(rel_entr(p, q).sum() + rel_entr(q, p).sum()) / (2 * np.log(2))


def information_radius(p: np.ndarray, q: np.ndarray) -> float:
    """`information-radius`: Σ p log(p / m) + Σ q log(q / m), where m = (p + q) / 2, in bits.

    Georgiladakis (2015), Eq. 2.25, with what its print lacks.

    Examples
    --------
    >>> round(float(information_radius(np.array([1, 0]), np.array([0, 1]))), 3)
    2.0
    """
    return 2 * jensen_shannon(p, q)


def jensen_shannon(p: np.ndarray, q: np.ndarray) -> float:
    """`jensen-shannon`: (Σ p log(p / m) + Σ q log(q / m)) / 2, where m = (p + q) / 2, in bits.

    Lin (1991).

    Examples
    --------
    >>> round(float(jensen_shannon(np.array([1, 0]), np.array([0, 1]))), 3)
    1.0
    """
    middle = (p + q) / 2
    return max(0, float(rel_entr(p, middle).sum() + rel_entr(q, middle).sum()) / (2 * np.log(2)))


def google_distance(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """`google-distance`: (max log f - log f(i, j)) / (log N - min log f), on counts of sentences.

    Cilibrasi and Vitányi (2007); Georgiladakis (2015), Eq. 2.18. It is infinite for words that never meet.

    Examples
    --------
    >>> google_distance(np.array([10]), np.array([100]), np.array([100]), 10_000).round(3).tolist()
    [0.5]
    """
    with np.errstate(divide="ignore"):
        return -np.log(google(both, first, second, total).astype(float)) / 2


DISTANCES = {
    "manhattan": manhattan,
    "euclid": euclid,
    "kullback-leibler": kullback_leibler,
    "jensen-shannon": jensen_shannon,
    "information-radius": information_radius,
}


def context_cosine(p: np.ndarray, q: np.ndarray) -> float:
    """`context-cosine`: p·q / (‖p‖ ‖q‖), on PPMI weights.

    Georgiladakis (2015), Eq. 2.22.

    Examples
    --------
    >>> round(float(context_cosine(np.array([1, 0]), np.array([3, 4]))), 3)
    0.6
    """
    return 1 - distance.cosine(p, q)


def _rows(graph: Graph, reading: Reading) -> list[Row]:
    words = np.array([token.id for token in reading.content], int)
    return covered(reading, contexts_of(graph).rows(words), "the corpus")


def _on_contexts(graph: Graph, name: str) -> Model:
    contexts = contexts_of(graph)
    background = contexts.margins.columns / contexts.margins.total

    def mean(reading: Reading, values: Callable[[Row], np.ndarray]) -> np.ndarray:
        dense = [np.bincount(row.columns, values(row), len(background)) for row in _rows(graph, reading)]
        return np.mean(dense, axis=0)

    def measure(*texts: Reading) -> float:
        if name == "context-cosine":
            return context_cosine(
                *(mean(text, lambda row: row.weights / np.linalg.norm(row.weights)) for text in texts)
            )
        p, q = (mean(text, lambda row: row.counts / row.counts.sum()) for text in texts)
        if name == "kullback-leibler":
            p, q = ((1 - BACKGROUND_SHARE) * side + BACKGROUND_SHARE * background for side in (p, q))
        return closeness(DISTANCES[name](p, q))

    return PairModel(graph, name, measure, contexts.rows)


def apsyn(graph: Graph, first: Reading, second: Reading) -> float:
    """`apsyn`: Σ 2 / (rank₁ + rank₂), over the contexts that are among the top ones of both words, by PPMI.

    Santus et al. (2016).

    Examples
    --------
    >>> like, unlike = wiki.score([("wild horse", "young cow"), ("wild horse", "sharp axe")], model="apsyn").score
    >>> like > unlike
    True
    """
    of_words = contexts_of(graph).apsyn_of
    return aligned(np.array([[of_words(x, y) for y in _rows(graph, second)] for x in _rows(graph, first)]))


def esa(layer: SparseLayer, first: Reading, second: Reading) -> float:
    """`esa`: the cosine of the texts' summed vectors over documents (explicit semantic analysis).

    Gabrilovich and Markovitch (2007).

    Examples
    --------
    >>> like, unlike = wiki.score([("wild horse", "young cow"), ("wild horse", "sharp axe")], model="esa").score
    >>> like > unlike
    True
    """
    return 1 - distance.cosine(*(layer.summed(layer_words(text, layer)) for text in (first, second)))


def _by_google_distance(layer: CountLayer, first: Reading, second: Reading) -> float:
    x, y = layer_words(first, layer), layer_words(second, layer)
    alone = layer.arrays["sentences"]
    both = np.where(x[:, None] == y, alone[y], layer.shared(x[None], y[None])[0])
    return aligned(1 / (1 + google_distance(both, alone[x, None], alone[y], layer.entry["sentences"])))


def make(graph: Graph, name: str) -> Model:
    if name == "apsyn":
        return PairModel(graph, name, partial(apsyn, graph), contexts_of(graph).rows)
    if name not in ("esa", "google-distance"):
        return _on_contexts(graph, name)
    layer = graph.layer("esa" if name == "esa" else "association")
    measure: Callable[..., float] = esa if name == "esa" else _by_google_distance
    return PairModel(graph, name, partial(measure, layer), layer.load)
