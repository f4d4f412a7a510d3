"""Low-dimensional domains (Athanasopoulou, Iosif and Potamianos 2014), for the projection scheme."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.nearest import nearest
from ndsm_loader.threads import in_blocks

DOMAIN_SIZE, KEPT_SHARE = 140, 0.1
LONGEST_KEPT, DROPPED = 18, 20
GOOGLE_SCALE, OTHER_SCALE = 20, 5
"""The s of 20 exp(-s S). Cosines are about four times as far apart as Google relatedness is."""
SWEEPS = 100
DOMAINS_AT_ONCE = 500


@cache
def _pairs(count: int) -> tuple[np.ndarray, ...]:
    return np.triu_indices(count, 1)


def domain_distances(similarity: np.ndarray, scale: float, wanted: np.ndarray | None = None) -> np.ndarray:
    """The distances between a domain's words, from their S. Only the closest tenth of the pairs is embedded.

    Nothing is embedded if none of the `wanted` pairs, given as two rows of places, is among those.
    """
    from ndsm.activation.mds import embed

    first, second = _pairs(len(similarity))
    closeness, distances = similarity[first, second], np.full(similarity.shape, float(DROPPED))
    dropped = int((1 - KEPT_SHARE) * (len(closeness) - 1))
    floor = np.partition(closeness, dropped)[dropped]
    if wanted is None or (similarity[*np.sort(wanted, axis=0)] >= floor).any():
        kept = np.flatnonzero(closeness >= floor)
        first, second, targets = (
            first[kept],
            second[kept],
            DROPPED * np.exp(-scale * closeness[kept].astype(float)),
        )
        points = embed(len(similarity), first, second, targets / targets.max(), SWEEPS)
        lengths = np.linalg.norm(points[first] - points[second], axis=1)
        distances[first, second] = distances[second, first] = (
            LONGEST_KEPT * lengths / max(lengths.max(), 1e-12)
        )
    return distances


def closest_domains(
    graph: Graph, layer: Layer, phrases: Sequence[tuple[int, ...]], centres: np.ndarray
) -> list[list[int]]:
    """For each phrase, the members of the candidate domain where its words lie closest on average.

    A tie goes to the centre that is most similar to the words. A phrase with no candidate gets no members.
    """
    lexicon, scale = graph.lexicon, GOOGLE_SCALE if layer.entry["measure"] == "google" else OTHER_SCALE
    asking: dict[int, list[int]] = {}
    for row, column in zip(*np.nonzero(centres >= 0), strict=True):
        asking.setdefault(int(centres[row, column]), []).append(row)

    def offers(
        at: int, _end: int, domains: list[list[int]], similarities: np.ndarray
    ) -> list[tuple[int, tuple]]:
        members = domains[at]
        similarity, rows = similarities[at, : len(members), : len(members)], asking[members[0]]
        places = [np.array([members.index(word) for word in phrases[row]]) for row in rows]
        pairs = [own[np.array(_pairs(len(own)))] for own in places]
        distances = domain_distances(similarity, scale, np.hstack(pairs))
        return [
            (
                row,
                (
                    distances[*pair].mean().round(6),
                    -similarity[0, own].mean().round(6),
                    lexicon.names[members[0]],
                    members,
                ),
            )
            for row, own, pair in zip(rows, places, pairs, strict=True)
        ]

    best: list[tuple] = [(np.inf, [])] * len(phrases)
    for start in range(0, len(asking), DOMAINS_AT_ONCE):
        some = np.array(list(asking)[start : start + DOMAINS_AT_ONCE])
        ids = np.column_stack([some, nearest(graph, layer, some, DOMAIN_SIZE)[0]])
        domains, similarities = [row[row >= 0].tolist() for row in ids], layer.similarity(ids, ids)
        for row, offer in chain.from_iterable(in_blocks(offers, len(domains), domains, similarities, step=1)):
            best[row] = min(best[row], offer)
    return [offer[-1] for offer in best]
