"""Low-dimensional domains (Athanasopoulou, Iosif and Potamianos 2014), for the projection scheme."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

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
        first, second = first[kept], second[kept]
        targets = np.exp(-scale * closeness[kept].astype(float))
        points = embed(len(similarity), first, second, targets / targets.max(), SWEEPS)
        lengths = np.linalg.norm(points[first] - points[second], axis=1)
        lengths *= LONGEST_KEPT / max(lengths.max(), 1e-12)
        distances[first, second] = distances[second, first] = lengths
    return distances


class Candidate(NamedTuple):
    """A domain for a phrase. The least is the best."""

    distance: float = np.inf
    negated_closeness: float = 0
    centre: str = ""
    members: Sequence[int] = ()


def closest_domains(
    graph: Graph, layer: Layer, phrases: Sequence[tuple[int, ...]], centres: np.ndarray
) -> list[Sequence[int]]:
    """For each phrase, the members of the candidate domain where its words lie closest on average.

    A tie goes to the centre that is most similar to the words. A phrase with no candidate gets no members.
    """
    scale = GOOGLE_SCALE if layer.entry["measure"] == "google" else OTHER_SCALE
    asking: dict[int, list[int]] = {}
    for row, column in zip(*np.nonzero(centres >= 0), strict=True):
        asking.setdefault(int(centres[row, column]), []).append(row)

    def candidates(at: int, _end: int, ids: np.ndarray, similarities: np.ndarray) -> dict[int, Candidate]:
        members = ids[at][ids[at] >= 0].tolist()
        centre, similarity = members[0], similarities[at, : len(members), : len(members)]
        places = {row: np.array([members.index(word) for word in phrases[row]]) for row in asking[centre]}
        pairs = {row: own[np.array(_pairs(len(own)))] for row, own in places.items()}
        distances = domain_distances(similarity, scale, np.hstack(list(pairs.values())))
        found = {}
        for row, own in places.items():
            distance, closeness = distances[*pairs[row]].mean(), similarity[0, own].mean()
            found[row] = Candidate(
                distance.round(6), -closeness.round(6), graph.lexicon.names[centre], members
            )
        return found

    best = [Candidate()] * len(phrases)
    for start in range(0, len(asking), DOMAINS_AT_ONCE):
        some = np.array(list(asking)[start : start + DOMAINS_AT_ONCE])
        ids = np.column_stack([some, nearest(graph, layer, some, DOMAIN_SIZE)[0]])
        for found in in_blocks(candidates, len(ids), ids, layer.similarity(ids, ids), step=1):
            for row, candidate in found.items():
                best[row] = min(best[row], candidate)
    return [candidate.members for candidate in best]
