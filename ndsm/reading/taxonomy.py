"""Short walks up the taxonomy from every sense, and the antonyms of the senses that they reach."""

from typing import NamedTuple

import numpy as np
from ndsm_queries import query
from scipy.sparse import csr_array

from ndsm.core.store.cache import Table
from ndsm.graph.graph import Graph, per_network

STEP_WEIGHTS = {"HYPERNYM": 0.7, "INSTANCE_OF": 0.7, "DEVIATION": 0.7, "VERB_GROUP": 0.85, "SEE_ALSO": 0.7}
SIMILAR_STEP, WALK_STEPS = 0.8, 3
"""Each step keeps this share of a walk's weight. An adjective steps to its cluster's head."""
MAX_ENDS = {"reached": 12, "opposed": 4}


def link_matrix(graph: Graph, senses: int, *types: str) -> csr_array:
    """A 1 for each two senses that a link of these types leads between."""
    ends = tuple(graph.connection.one(query("sense-pairs", *types)))
    return csr_array((np.ones(len(ends[0])), ends), (senses, senses)).sign()


class Walks(NamedTuple):
    starts: np.ndarray
    ends: np.ndarray
    weights: np.ndarray

    def followed(self, links: csr_array) -> "Walks":
        """Each walk, one link longer."""
        steps = links[self.ends].tocoo()
        return Walks(self.starts[steps.row], steps.col, self.weights[steps.row] * steps.data)

    def strongest(self, top: int) -> "Walks":
        """From each sense, the strongest walk to each of its `top` best ends."""
        order = np.lexsort((self.ends, -self.weights.round(6), self.starts))
        order = order[np.sort(np.unique((self.starts << 32 | self.ends)[order], return_index=True)[1])]
        starts = self.starts[order]
        kept = order[np.arange(len(order)) - starts.searchsorted(starts) < top]
        return Walks(*(column[kept] for column in self))


def _read(graph: Graph, senses: int) -> Table:
    antonyms = link_matrix(graph, senses, "ANTONYM")
    links = (
        link_matrix(graph, senses, "SIMILAR_TO")
        .multiply(SIMILAR_STEP * (antonyms.sum(axis=1) == 0)[:, None])
        .tocsr()
    )
    for kind, weight in STEP_WEIGHTS.items():
        links = links.maximum(weight * link_matrix(graph, senses, kind))
    walks = [Walks(np.arange(senses), np.arange(senses), np.ones(senses))]
    for _ in range(WALK_STEPS):
        walks.append(walks[-1].followed(links).strongest(senses))
    reached = Walks(*map(np.concatenate, zip(*walks, strict=True)))
    table = {}
    for kind, walked in (("reached", reached), ("opposed", reached.followed(antonyms))):
        starts, ends, weights = walked.strongest(MAX_ENDS[kind])
        table[f"{kind}.offsets"] = starts.searchsorted(np.arange(senses + 1)).astype(np.int32)
        table[f"{kind}.ends"], table[f"{kind}.weights"] = ends.astype(np.int32), weights.astype(np.float32)
    return table


@per_network
def walks_of(graph: Graph, senses: int) -> dict[str, csr_array]:
    """Two matrices of senses by senses, with the weights of the walks: `reached`, and `opposed`."""
    table = graph.table("walks", lambda: _read(graph, senses))
    return {
        kind: csr_array(
            tuple(table[f"{kind}.{part}"] for part in ("weights", "ends", "offsets")), (senses, senses)
        )
        for kind in MAX_ENDS
    }
