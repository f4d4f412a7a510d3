"""How close two words are, on a scale that is the same in any network."""

import numpy as np

from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import VectorLayer

SAMPLED_WORDS = 150


@per_network
def _word_space(graph: Graph) -> tuple[VectorLayer, float, float]:
    """The most general vector layer, and the mean and spread of its cosines between words taken at even steps."""
    layers = {name: layer for name, layer in graph.layers.items() if isinstance(layer, VectorLayer)}
    general = (layers[name] for name in ("wordnet", "encoder") if name in layers)
    layer = next((layer for layer in general if layer.present.sum() > 1), next(iter(layers.values())))
    present = np.flatnonzero(layer.present)
    units = layer.units(present[:: max(len(present) // SAMPLED_WORDS, 1)])
    cosines = (units @ units.T)[np.triu_indices(len(units), 1)]
    return layer, float(cosines.mean()), max(float(cosines.std()), 0.01)


def word_closeness(graph: Graph, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """How far above chance each two words' cosine is, in standard deviations. NaN for a word with no vector."""
    layer, mean, spread = _word_space(graph)
    return (layer.pairwise(x, y) - mean) / spread
