"""Walks from every sense along WordNet's links, as matrices: to its ancestors, its antonyms and its near synonyms."""

from typing import Literal, NamedTuple, get_args

import numpy as np
from ndsm_queries import query
from scipy.sparse import csr_array, eye_array

from ndsm.core.store.cache import Table
from ndsm.graph.graph import Graph, per_network

STEP_WEIGHTS = {"HYPERNYM": 0.7, "INSTANCE_OF": 0.7, "DEVIATION": 0.7, "VERB_GROUP": 0.85, "SEE_ALSO": 0.7}
SIMILAR_STEP, WALK_STEPS = 0.8, 3
"""Each step keeps this share of a walk's weight. An adjective steps to its cluster's head."""
MAX_ENDS = {"reached": 12, "opposed": 4}
MAX_SYNONYMS = 50
"""A head with more adjectives than this is a class, as "chromatic" is. Its members are alternatives, not synonyms."""
MAX_CLASS = 5_000
"""A noun with more descendants than this, such as "artifact", does not make two things the same kind."""
PARTS = {"data": np.float32, "indices": np.int32, "indptr": np.int32}
Walk = Literal["itself", "reached", "opposed", "above", "near", "poles", "against", "classes"]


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

    def matrix(self, senses: int) -> csr_array:
        return csr_array((self.weights, (self.starts, self.ends)), (senses, senses))


def _read(graph: Graph, senses: int) -> Table:
    antonyms = link_matrix(graph, senses, "ANTONYM")
    to_head = link_matrix(graph, senses, "SIMILAR_TO").multiply((antonyms.sum(axis=1) == 0)[:, None]).tocsr()
    links = SIMILAR_STEP * to_head
    for kind, weight in STEP_WEIGHTS.items():
        links = links.maximum(weight * link_matrix(graph, senses, kind))
    walks = [Walks(np.arange(senses), np.arange(senses), np.ones(senses))]
    for _ in range(WALK_STEPS):
        walks.append(walks[-1].followed(links).strongest(senses))
    reached = Walks(*map(np.concatenate, zip(*walks, strict=True)))
    matrices = {
        kind: walked.strongest(MAX_ENDS[kind]).matrix(senses)
        for kind, walked in (("reached", reached), ("opposed", reached.followed(antonyms)))
    }
    return {
        f"{kind}.{part}": getattr(matrix, part).astype(dtype)
        for kind, matrix in (matrices | _likenesses(graph, senses, to_head, antonyms)).items()
        for part, dtype in PARTS.items()
    }


def _likenesses(graph: Graph, senses: int, to_head: csr_array, antonyms: csr_array) -> dict[str, csr_array]:
    """From each sense to `itself`, to all that is `above` it, to what is `near` it, and to the `classes` it is in."""
    itself, up = eye_array(senses, format="csr"), link_matrix(graph, senses, "HYPERNYM", "INSTANCE_OF")
    pertains = link_matrix(graph, senses, "PERTAINYM")
    above = up
    while (higher := above.maximum((above @ up).sign())).nnz > above.nnz:
        above = higher
    satellites = to_head.sum(axis=0)
    near = itself.maximum(SIMILAR_STEP * (to_head.multiply(satellites <= MAX_SYNONYMS) + pertains).sign())
    for kind in ("VERB_GROUP", "SEE_ALSO"):
        near = near.maximum(STEP_WEIGHTS[kind] * link_matrix(graph, senses, kind))
    classes = step = (itself + pertains).sign() @ up
    for _ in range(WALK_STEPS - 1):
        step = STEP_WEIGHTS["HYPERNYM"] * step @ up
        classes = classes.maximum(step)
    classes = classes.multiply(above.sum(axis=0) <= MAX_CLASS) + to_head.multiply(satellites > MAX_SYNONYMS)
    poles = near.maximum(STEP_WEIGHTS["DEVIATION"] * link_matrix(graph, senses, "DEVIATION", "DERIVATION"))
    against = (poles @ antonyms).minimum(1)
    return {
        "itself": itself,
        "above": above,
        "near": near,
        "poles": poles,
        "against": against,
        "classes": classes.tocsr().minimum(1),
    }


@per_network
def walks_of(graph: Graph, senses: int) -> dict[str, csr_array]:
    """For each kind of `Walk`, a matrix of senses by senses, with the weights of the walks."""
    table = graph.table("sense-walks", lambda: _read(graph, senses))
    return {
        kind: csr_array(tuple(table[f"{kind}.{part}"] for part in PARTS), (senses, senses))
        for kind in get_args(Walk)
    }
