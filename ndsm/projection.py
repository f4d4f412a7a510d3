"""Low-dimensional domains (Athanasopoulou, Iosif and Potamianos 2014), for the projection scheme."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ndsm.graph import Graph
from ndsm.layers import Layer

DOMAIN_SIZE, DIMENSIONS, KEPT_SHARE = 140, 5, 0.1
LONGEST_KEPT, DROPPED = 18, 20
GOOGLE_SCALE, OTHER_SCALE = 20, 5
"""The s of 20 exp(-s S). Cosines are about four times as far apart as Google relatedness is."""
SWEEPS = 100


def domain_distances(similarity: np.ndarray, scale: float) -> np.ndarray:
    """The distances between a domain's words, from their S. Only the closest tenth of the pairs is embedded."""
    from ndsm.embedding import embed

    first, second = np.triu_indices(len(similarity), 1)
    closeness = similarity[first, second]
    kept = closeness >= np.quantile(closeness, 1 - KEPT_SHARE, method="lower")
    first, second = first[kept], second[kept]
    targets = DROPPED * np.exp(-scale * closeness[kept].astype(np.float64))
    points = embed(len(similarity), first, second, targets / targets.max(), DIMENSIONS, SWEEPS)
    lengths = np.linalg.norm(points[first] - points[second], axis=1)
    distances = np.full(similarity.shape, float(DROPPED))
    distances[first, second] = distances[second, first] = LONGEST_KEPT * lengths / max(lengths.max(), 1e-12)
    return distances


def closest_domains(
    graph: Graph, layer: Layer, phrases: Sequence[tuple[int, ...]], centres: np.ndarray
) -> list[list[int]]:
    """For each phrase, the members of the candidate domain where its words lie closest on average.

    A tie goes to the centre that is most similar to the words. A phrase with no candidate gets no members.
    """
    lexicon, wanted = graph.lexicon, np.unique(centres[centres >= 0]).tolist()
    scale = GOOGLE_SCALE if layer.entry["measure"] == "google" else OTHER_SCALE
    best: list[tuple[tuple[float, float, str], list[int]]] = [((np.inf, 0, ""), [])] * len(phrases)
    for centre, near in zip(
        wanted, graph.edges(layer, [lexicon.names[word] for word in wanted], DOMAIN_SIZE), strict=True
    ):
        members = [centre, *(lexicon.ids[word] for word, _ in near)]
        similarity = layer.similarity(np.array([members]), np.array([members]))[0]
        distances = domain_distances(similarity, scale)
        for row in np.flatnonzero((centres == centre).any(axis=1)):
            places = [members.index(word) for word in phrases[row]]
            spread = np.mean([distances[pair] for pair in combinations(places, 2)])
            key = (
                round(float(spread), 6),
                -round(float(similarity[0, places].mean()), 6),
                lexicon.names[centre],
            )
            best[row] = min(best[row], (key, members))
    return [members for _, members in best]
