"""Puts every feature of a network on one scale, from seeded samples of random and of related pairs.

A build stores the samples' features. They also give any score its percentile among random pairs.
"""

from dataclasses import dataclass

import numpy as np

from ndsm.core.progress import stage
from ndsm.core.store.schema import Key
from ndsm.graph.graph import Graph, per_network
from ndsm.similarity.fused.features import features_of
from ndsm.similarity.fused.pairs import LENGTHS, Pairs

RANDOM_PAIRS, RELATED_PAIRS, SAMPLE_WORDS = 400, 200, (1, 2, 5)
COMMON_WORDS, RELATED_RANKS = 5_000, 50
MIN_WORDS = 2 * RELATED_RANKS
"""In a smaller network a random pair is as likely as not to be related, so the samples give no scale."""
MIN_ANSWERS = 20
RANDOM_LEVELS, RELATED_LEVELS = {0.5: 0.05, 0.9: 0.15}, {0.25: 0.4, 0.75: 0.65}
"""Quantiles of each sample, and the values on the common scale that they are given."""


@dataclass(frozen=True)
class Calibration:
    """`samples` holds, for each length of text and each feature, its values on the random and related pairs."""

    samples: dict[str, np.ndarray]
    rescales: bool

    def sample(self, length: int, name: str, related: bool) -> np.ndarray:
        return np.split(self.samples[f"{LENGTHS[length]}.{name}"], [RANDOM_PAIRS])[related]

    def knots(self, length: int, name: str) -> tuple[list[float], list[float]]:
        """The knots of a feature's piecewise-linear calibration, from (0, 0) to (1, 1)."""
        raw, scaled = [0.0], [0.0]
        for related, levels in ((False, RANDOM_LEVELS), (True, RELATED_LEVELS)):
            sample = self.sample(length, name, related)
            answered = np.sort(sample[~np.isnan(sample)])
            for quantile, level in levels.items() if len(answered) >= MIN_ANSWERS and self.rescales else ():
                if raw[-1] + 1e-4 < (value := float(answered[int(quantile * len(answered))])) < 0.98:
                    raw.append(value)
                    scaled.append(level)
        return [*raw, 1], [*scaled, 1]

    def scaled(self, length: int, name: str, values: np.ndarray) -> np.ndarray:
        return np.interp(values, *self.knots(length, name))


def _sample_texts(graph: Graph, words: int, rng: np.random.Generator) -> tuple[list[str], list[str]]:
    """Random pairs of texts, then pairs whose second text has a neighbour for each word of the first."""
    lexicon = graph.lexicon
    pool = [
        name
        for name, stop in zip(lexicon.names, lexicon.stop | lexicon.negation, strict=True)
        if not stop and name.isalpha()
    ]
    pool = (pool if len(pool) > 1 else lexicon.names)[:COMMON_WORDS]
    first, second = rng.choice(np.array(pool, object), (2, RANDOM_PAIRS + RELATED_PAIRS, words)).tolist()
    sources = sorted({word for text in first[RANDOM_PAIRS:] for word in text})
    lists = [
        dict(zip(sources, graph.edges(layer, sources, RELATED_RANKS), strict=True))
        for layer in graph.main_layers
    ]

    def neighbour(word: str) -> str:
        near = lists[rng.integers(len(lists))][word]
        return near[int(len(near) ** rng.random()) - 1].word if near else word

    second[RANDOM_PAIRS:] = [map(neighbour, text) for text in first[RANDOM_PAIRS:]]
    return list(map(" ".join, first)), list(map(" ".join, second))


def measure_samples(graph: Graph) -> dict[str, np.ndarray]:
    rng, samples = np.random.default_rng(0), {}

    with stage("Calibrating the scores"):
        for length, words in enumerate(SAMPLE_WORDS):
            first, second = map(graph.read, _sample_texts(graph, words, rng))
            pairs = Pairs.of(graph, first, second, "encoder" in graph.layers)
            for name, feature in features_of(graph).items():
                if length in feature.lengths:
                    samples[f"{LENGTHS[length]}.{name}"] = feature(pairs).astype(np.float32)
    return samples


@per_network
def calibration_of(graph: Graph) -> Calibration:
    """A network that was built before one of its features existed is calibrated on first use."""
    samples = graph.records.arrays(Key.CALIBRATION) if graph.records.has(Key.CALIBRATION) else {}
    if not {name.partition(".")[2] for name in samples}.issuperset(features_of(graph)):
        samples = graph.table("calibration", lambda: measure_samples(graph))
    return Calibration(samples, len(graph.lexicon) >= MIN_WORDS)
