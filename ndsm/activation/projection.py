"""Low-dimensional domains (Athanasopoulou, Iosif and Potamianos 2014), for the projection scheme."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ndsm.core.threads import BLOCK_CELLS, blocks, in_threads
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.nearest import nearest

DOMAIN_SIZE, KEPT_SHARE = 140, 0.1
LONGEST_KEPT, DROPPED = 18, 20
"""The distance of the farthest pair that is embedded, and of any pair that is not."""
GOOGLE_SCALE, OTHER_SCALE = 20, 5
"""The s of 20 exp(-s S). Cosines are about four times as far apart as Google relatedness is."""
SWEEPS = 100


@cache
def _pairs(count: int) -> tuple[np.ndarray, ...]:
    return np.triu_indices(count, 1)


def domain_distances(similarity: np.ndarray, scale: float, wanted: np.ndarray | None = None) -> np.ndarray:
    """The distances between a domain's words, from their S. Only the closest tenth of the pairs is embedded.

    Nothing is embedded if none of the `wanted` pairs, given as two rows of indices, is among those.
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
    """A domain for a phrase. Candidates sort from the best to the worst."""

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
    rows_of: dict[int, list[int]] = defaultdict(list)
    for row, column in np.argwhere(centres >= 0).tolist():
        rows_of[centres.item(row, column)].append(row)

    def candidates(domain: tuple[np.ndarray, np.ndarray]) -> list[tuple[int, Candidate]]:
        ids, similarity = domain
        members = ids[ids >= 0].tolist()
        rows, centre = rows_of[members[0]], graph.lexicon.names[members[0]]
        words = [np.array([members.index(word) for word in phrases[row]]) for row in rows]
        pairs = [indices[np.array(_pairs(len(indices)))] for indices in words]
        distances = domain_distances(similarity[: len(members), : len(members)], scale, np.hstack(pairs))
        return [
            (
                row,
                Candidate(
                    distances[*pair].mean().round(6), -similarity[0, word].mean().round(6), centre, members
                ),
            )
            for row, word, pair in zip(rows, words, pairs, strict=True)
        ]

    best, distinct = [Candidate()] * len(phrases), np.array([*rows_of])
    for block in blocks(len(distinct), BLOCK_CELLS // DOMAIN_SIZE**2):
        ids = np.column_stack([distinct[block], nearest(graph, layer, distinct[block], DOMAIN_SIZE)[0]])
        for row, candidate in chain(
            *in_threads(candidates, [*zip(ids, layer.similarity(ids, ids), strict=True)])
        ):
            best[row] = min(best[row], candidate)
    return [tuple(dict.fromkeys(candidate.members)) for candidate in best]  # A loop lists a centre twice.
