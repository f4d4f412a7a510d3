"""Standardises the relation features for each network, so that one classifier serves any corpus."""

from dataclasses import dataclass

import numpy as np

from ndsm.core.store.schema import Key
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.nearest import nearest
from ndsm.relations.features import Features
from ndsm.relations.patterns import patterns_of
from ndsm.relations.santus import contexts_of

SAMPLED_WORDS, COMMON_WORDS, RANKS = 500, 10_000, 50
LIMIT, MIN_SPREAD = 6, 0.08


def measure_standards(graph: Graph) -> dict[str, np.ndarray]:
    """The pattern factors, and each feature's mean and spread over seeded pairs: random, and of neighbours."""
    left, right = patterns_of(graph).factors()
    arrays = {"left": left, "right": right}
    x, y = _sample(graph)
    usable = are_usable(graph, x, y)
    if usable.any():
        for name, values in _features(graph, left, right)(x[usable], y[usable]).items():
            arrays[name] = np.array([values.mean(), max(values.std(), MIN_SPREAD)])
    return arrays


def _sample(graph: Graph) -> np.ndarray:
    rng = np.random.default_rng(0)
    pool = np.flatnonzero(graph.layer("context").present)[:COMMON_WORDS]
    words, strangers = rng.choice(pool, (2, SAMPLED_WORDS if len(pool) else 0))
    pairs = list(zip(words, strangers, strict=True))
    for layer in map(graph.layer, ("context", "association")):
        for word, near in zip(words, nearest(graph, layer, words, RANKS)[0], strict=True):
            if count := (near >= 0).sum():
                pairs.append((word, near[int(count ** rng.random()) - 1]))
    return np.array([*pairs, *(pair[::-1] for pair in pairs)], int).reshape(-1, 2).T


def _features(graph: Graph, left: np.ndarray, right: np.ndarray) -> Features:
    return Features(graph, contexts_of(graph), patterns_of(graph), (left, right))


def are_usable(graph: Graph, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Whether each pair is of two different content words that have contexts."""
    words = np.concatenate([x, y])
    known = graph.layer("context").present[words] & np.array(contexts_of(graph).rows(words), bool)
    return known.reshape(2, -1).all(axis=0) & (x != y)


@dataclass(frozen=True)
class Standardised:
    features: Features
    standards: dict[str, np.ndarray]

    def __call__(self, x: np.ndarray, y: np.ndarray) -> dict[str, np.ndarray]:
        """Each feature as a z-score, held within the limit, and a few products of those."""
        features = self.features(x, y).items()
        scores = {
            name: np.clip((values - self.standards[name][0]) / self.standards[name][1], -LIMIT, LIMIT)
            for name, values in features
        }
        return scores | _products(scores, "x", "y") | _products(scores, "y", "x")


def _products(scores: dict[str, np.ndarray], narrow: str, broad: str) -> dict[str, np.ndarray]:
    """Smoothed patterns mean more when the broader word is often named as a class, which a sum cannot say."""
    classlike = np.maximum(scores[f"named_as_class.{broad}"] - 0.5, 0)
    by_svd = np.maximum(scores[f"hearst_svd.{narrow}"], 0)
    by_neighbours = np.maximum(scores[f"hearst_of_context_neighbours.{narrow}"], 0)
    return {
        f"a_class.{narrow}": classlike,
        f"a_class_by_svd.{narrow}": classlike * by_svd / 3,
        f"a_class_of_neighbours.{narrow}": classlike * by_neighbours / 3,
        f"a_class_of_its_like.{narrow}": classlike * scores[f"like_the_context_of_its_kinds.{narrow}"] / 2,
    }


@per_network
def standardised(graph: Graph) -> Standardised:
    arrays = graph.records.arrays(Key.STANDARDS)
    return Standardised(_features(graph, arrays.pop("left"), arrays.pop("right")), arrays)
