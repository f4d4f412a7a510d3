"""The kinds of edge along which activation spreads, and a weighted mix of them as one matrix."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.measures.availability import as_shares, availability
from ndsm.core.messages import option
from ndsm.core.store.schema import GIVEN_LAYERS, LAYERS, LEXICAL_KINDS
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.nearest import spreading_edges

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Along: TypeAlias = str | Iterable[str] | Mapping[str, float]
"""Kinds of edge: `"compound"`, `"compound=2,definition"`, a list of such texts, or a dict of weights."""
Weights = tuple[tuple[str, float], ...]
DEFAULT_WEIGHTS = {"response": 20.0, "definition": 3.0, "antonym": 4.0, "link": 1.0, "compound": 0.5}
"""The default mix, in which each main layer also weighs 1. It predicts free associates."""
MAX_CACHED = 4
"""The number of mixes, and of time courses, that are kept for reuse. Each is large."""


def kinds_of(graph: Graph) -> list[str]:
    return [*graph.layers, *(kind for kind in LEXICAL_KINDS if kind in graph.manifest.get("edges", ()))]


def _default_weights(graph: Graph) -> dict[str, float]:
    weights = {layer.name: 1.0 for layer in graph.main_layers} | DEFAULT_WEIGHTS
    return {kind: weights[kind] for kind in kinds_of(graph) if kind in weights}


def _parsed(along: Along) -> Iterable[tuple[str, object]]:
    if isinstance(along, Mapping):
        return along.items()
    given = along if isinstance(along, str) else ",".join(map(str, along))
    entries = (
        entry.partition("=") for entry in re.sub(r"\s*[=:]\s*", "=", given).lower().replace(",", " ").split()
    )
    return [(kind, weight if sign else 1) for kind, sign, weight in entries]


def _checked(graph: Graph, along: Along) -> dict[str, float]:
    kinds, weights = kinds_of(graph), {}
    for kind, given in _parsed(along):
        if kind not in kinds:
            sources = " or ".join(map(option, LEXICAL_KINDS.get(kind, ())))
            sources = " and ".join(map(option, LAYERS[kind].options)) if kind in LAYERS else sources
            remedy = sources and f" A new build with {sources} gives them."
            raise InputError(f"This network has no {kind!r} edges. It has: {', '.join(kinds)}.{remedy}")
        if kind in weights:
            raise InputError(f"{option('along')} names {kind} twice.")
        try:
            weights[kind] = float(given)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            weights[kind] = math.nan
        if not 0 <= weights[kind] < 1e9:
            raise InputError(f"The weight of {kind} must be a number from 0 to a billion, not {given!r}.")
    if not any(weights.values()):
        raise InputError(f"{option('along')} must give a weight to one of: {', '.join(kinds)}.")
    return {kind: weight for kind, weight in weights.items() if weight}


@per_network
def shares_of(graph: Graph, kind: str) -> "csr_array":
    """For each word, the share of each of its edges of one kind. They add up to 1, or for antonyms to less.

    A similarity is not a strength of association, and its scale differs between layers. So in a similarity layer
    an edge's share is its target's availability divided by its rank.
    """
    from scipy.sparse import csr_array

    lexicon, stored = graph.lexicon, spreading_edges(graph, kind)
    offsets, targets, weights = stored["offsets"], stored["targets"], stored["weights"]
    if kind in LAYERS and kind not in GIVEN_LAYERS:
        sources = np.repeat(np.arange(len(lexicon)), np.diff(offsets))
        ranks = np.arange(len(targets)) - offsets[sources] + 1
        weights = availability(lexicon.names, lexicon.frequency, sources, targets) / ranks
    matrix = csr_array(
        (weights, targets, offsets.astype(np.int32)), (len(lexicon),) * 2, np.float64, copy=True
    )
    shares = as_shares(matrix) if kind in LAYERS else matrix
    shares.sort_indices()
    return shares


class Mix:
    """Several kinds of edge as one. A word divides its activation among the kinds that it has, by their weights."""

    def __init__(self, graph: Graph, weights: Weights) -> None:
        self.weights = dict(weights)
        self._kinds = {kind: shares_of(graph, kind) for kind in self.weights}
        first, *others = (self._kinds[kind] * weight for kind, weight in weights)
        self.shares: csr_array = as_shares(sum(others, first))
        self.has_edges = np.diff(self.shares.indptr) > 0

    @cached_property
    def _inward(self) -> "csr_array":
        return self.shares.T.tocsr()

    def into(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        """The words that have an edge to a word, and those edges' shares."""
        return _row(self._inward, word)

    def kind(self, source: int, target: int) -> str:
        """The kind that gives an edge most of its share."""

        def part(kind: str) -> float:
            targets, shares = _row(self._kinds[kind], source)
            return self.weights[kind] * sum(shares[targets == target].tolist())

        return max(self.weights, key=part)


def _row(matrix: "csr_array", word: int) -> tuple[np.ndarray, np.ndarray]:
    cells = slice(matrix.indptr[word], matrix.indptr[word + 1])
    return matrix.indices[cells], matrix.data[cells]


@per_network
def _mixes(graph: Graph) -> Callable[[Weights], Mix]:
    return lru_cache(MAX_CACHED)(partial(Mix, graph))


def mix_of(graph: Graph, along: Along | None = None) -> Mix:
    """The named kinds of edge or, by default, the default mix of those that the network has."""
    return _mixes(graph)(
        tuple((_default_weights(graph) if along is None else _checked(graph, along)).items())
    )
