"""Measures on counts (section 2.2.5 of the thesis). A phrase's contexts are the mean of its words'."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import distance
from scipy.special import rel_entr

from ndsm.graph.graph import Graph
from ndsm.graph.layers import CountLayer, SparseLayer
from ndsm.lexical.contexts import Row, contexts_of
from ndsm.similarity.baselines.pairwise import PairModel, aligned, closeness, covered, layer_words
from ndsm.similarity.model import Model
from ndsm_loader.measures.association import google
from ndsm_loader.text.lexicon import Reading

BACKGROUND_SHARE = 0.01
"""How much of the corpus's own distribution is mixed in, so that Kullback-Leibler is finite."""


def manhattan(p: np.ndarray, q: np.ndarray) -> float:
    """Σ |p - q| (Eq. 2.23, over both sides of the window at once)."""
    return distance.cityblock(p, q)


def euclid(p: np.ndarray, q: np.ndarray) -> float:
    """√Σ (p - q)² (Eq. 2.24)."""
    return distance.euclidean(p, q)


def kullback_leibler(p: np.ndarray, q: np.ndarray) -> float:
    """The mean of Σ p log(p / q) and its reverse, in bits (Kullback and Leibler 1951)."""
    return float(rel_entr(p, q).sum() + rel_entr(q, p).sum()) / (2 * np.log(2))


def information_radius(p: np.ndarray, q: np.ndarray) -> float:
    """Σ p log(p / m) + Σ q log(q / m), where m is their mean, in bits (Eq. 2.25, with what its print lacks)."""
    return 2 * jensen_shannon(p, q)


def jensen_shannon(p: np.ndarray, q: np.ndarray) -> float:
    """The mean divergence of p and q from their mean, in bits (Lin 1991)."""
    middle = (p + q) / 2
    return max(0, float(rel_entr(p, middle).sum() + rel_entr(q, middle).sum()) / (2 * np.log(2)))


def google_distance(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: float) -> np.ndarray:
    """Eq. 2.18 (Cilibrasi and Vitányi 2007). It is infinite for words that share no sentence."""
    with np.errstate(divide="ignore"):
        return -np.log(google(both, first, second, total).astype(float)) / 2


DISTANCES = {
    "manhattan": manhattan,
    "euclid": euclid,
    "kullback-leibler": kullback_leibler,
    "jensen-shannon": jensen_shannon,
    "information-radius": information_radius,
}


def _on_contexts(graph: Graph, name: str) -> Model:
    contexts = contexts_of(graph)
    background = contexts.margins.columns / contexts.margins.total

    def rows(reading: Reading) -> list[Row]:
        return covered(
            reading, contexts.rows(np.array([token.id for token in reading.content], int)), "the corpus"
        )

    def mean(reading: Reading, values: Callable[[Row], np.ndarray]) -> np.ndarray:
        return np.mean(
            [np.bincount(row.columns, values(row), len(background)) for row in rows(reading)], axis=0
        )

    def measure(first: Reading, second: Reading) -> float:
        if name == "apsyn":
            return aligned(np.array([[contexts.apsyn_of(x, y) for y in rows(second)] for x in rows(first)]))
        if name == "context-cosine":  # Eq. 2.22, on PPMI.
            p, q = (
                mean(text, lambda row: row.weights / np.linalg.norm(row.weights)) for text in (first, second)
            )
            return 1 - distance.cosine(p, q)
        p, q = (mean(text, lambda row: row.counts / row.counts.sum()) for text in (first, second))
        if name == "kullback-leibler":
            p, q = ((1 - BACKGROUND_SHARE) * side + BACKGROUND_SHARE * background for side in (p, q))
        return closeness(DISTANCES[name](p, q))

    return PairModel(graph, name, measure, contexts.rows)


def make(graph: Graph, name: str) -> Model:
    if name not in ("esa", "google-distance"):
        return _on_contexts(graph, name)
    layer = graph.layer("esa" if name == "esa" else "association")

    def measure(first: Reading, second: Reading) -> float:
        x, y = layer_words(first, layer), layer_words(second, layer)
        if isinstance(layer, SparseLayer):
            return 1 - distance.cosine(layer.summed(x), layer.summed(y))
        assert isinstance(layer, CountLayer)
        alone = layer.arrays["sentences"]
        both = np.where(x[:, None] == y, alone[y], layer.shared(x[None], y[None])[0])
        return aligned(1 / (1 + google_distance(both, alone[x, None], alone[y], layer.entry["sentences"])))

    return PairModel(graph, name, measure, layer.load)
