"""Standardises the relation features for each network, so that one classifier serves any corpus."""

from dataclasses import dataclass

import numpy as np

from ndsm.graph.graph import Graph, per_network
from ndsm.lexical.contexts import contexts_of
from ndsm.lexical.patterns import patterns_of
from ndsm.relations.features import Features

BLOB = "relations.1"
"""The number rises whenever a feature's meaning changes. An older network is then measured on opening."""
SAMPLED_WORDS, COMMON_WORDS, RANKS = 500, 10_000, 50
LIMIT, LEAST_SPREAD = 6, 0.08


def measure_standards(graph: Graph) -> dict[str, np.ndarray]:
    """The pattern factors, and each feature's mean and spread over seeded pairs: random, and of neighbours."""
    factors, lexicon, rng = patterns_of(graph).factors(), graph.lexicon, np.random.default_rng(0)
    arrays = dict(zip(("left", "right"), factors, strict=True))
    pool = np.flatnonzero(graph.layer("context").present)[:COMMON_WORDS]
    if len(pool):
        words = rng.choice(pool, SAMPLED_WORDS)
        pairs = list(zip(words.tolist(), rng.choice(pool, SAMPLED_WORDS).tolist(), strict=True))
        for layer in map(graph.layer, ("context", "association")):
            lists = graph.edges(layer, [lexicon.names[word] for word in words], RANKS)
            pairs += [
                (word, lexicon.ids[near[int(len(near) ** rng.random()) - 1].word])
                for word, near in zip(words.tolist(), lists, strict=True)
                if near
            ]
        x, y = np.array([*pairs, *(pair[::-1] for pair in pairs)]).T
        usable = Standardised.usable(graph, x, y)
        if usable.any():
            found = Features(graph, factors)(x[usable], y[usable])
            arrays |= {
                name: np.array([values.mean(), max(values.std(), LEAST_SPREAD)])
                for name, values in found.items()
            }
    return arrays


@dataclass(frozen=True)
class Standardised:
    features: Features
    standards: dict[str, np.ndarray]

    @staticmethod
    def usable(graph: Graph, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Whether each pair is of two different content words that have contexts."""
        present = graph.layer("context").present
        rows = contexts_of(graph).rows(np.concatenate([x, y]))
        return (
            present[x]
            & present[y]
            & (x != y)
            & np.reshape([row is not None for row in rows], (2, -1)).all(axis=0)
        )

    def __call__(self, x: np.ndarray, y: np.ndarray) -> dict[str, np.ndarray]:
        """Each feature as a z-score, held within the limit, and a few products of those."""
        found = self.features(x, y).items()
        scores = {
            name: np.clip((values - self.standards[name][0]) / self.standards[name][1], -LIMIT, LIMIT)
            for name, values in found
        }
        return scores | _products(scores, "x", "y") | _products(scores, "y", "x")


def _products(scores: dict[str, np.ndarray], narrow: str, broad: str) -> dict[str, np.ndarray]:
    """Smoothed patterns mean more when the broader word is often named as a class, which a sum cannot say."""
    classlike = np.maximum(scores[f"named_as_class.{broad}"] - 0.5, 0)
    return {
        f"a_class.{narrow}": classlike,
        f"a_class_by_svd.{narrow}": classlike * np.maximum(scores[f"hearst_svd.{narrow}"], 0) / 3,
        f"a_class_of_neighbours.{narrow}": classlike
        * np.maximum(scores[f"hearst_of_context_neighbours.{narrow}"], 0)
        / 3,
        f"a_class_of_its_like.{narrow}": classlike * scores[f"like_the_context_of_its_kinds.{narrow}"] / 2,
    }


@per_network
def standardised(graph: Graph) -> Standardised:
    graph.need_corpus("Telling how words are related")
    arrays = graph.records.arrays(BLOB) if graph.records.has(BLOB) else measure_standards(graph)
    return Standardised(Features(graph, (arrays.pop("left"), arrays.pop("right"))), arrays)
