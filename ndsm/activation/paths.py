"""The strongest chains of edges between two words."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from ndsm_queries import query

from ndsm.core.errors import check_range
from ndsm.core.messages import option
from ndsm.core.store.schema import SPREADING_RANKS
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.reading.offensive import hidden_words
from ndsm.reading.spelling import known_word
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report

if TYPE_CHECKING:
    import networkx as nx

MAX_STEPS = 6


@dataclass(frozen=True, repr=False)
class Paths(Report):
    """Chains between two words, strongest first. A chain's strength is the product of its edges' weights.

    Attributes
    ----------
    chains : list of list of str
        Each chain's words.
    links : list of (str, str, float)
        The chains' edges, with their weights.

    Examples
    --------
    >>> sorted({"cat", "dog"} & set(net.path("cat", "dog").to_networkx()))
    ['cat', 'dog']
    """

    chains: list[list[str]] = field(kw_only=True)
    links: list[tuple[str, str, float]] = field(kw_only=True)

    def to_networkx(self) -> "nx.Graph":
        """The chains as one graph, with a `weight` on each edge."""
        import networkx as nx

        return nx.Graph((first, second, {"weight": weight}) for first, second, weight in self.links)


class Chain(NamedTuple):
    words: list[int]
    weights: list[float]


class Links(NamedTuple):
    """Undirected edges between word ids, each listed in both directions, in order of `sources`."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> "Links":
        sources, targets = np.r_[first, second], np.r_[second, first]
        _, kept = np.unique(sources << 32 | targets, return_index=True)
        return cls(sources[kept], targets[kept], np.r_[weights, weights][kept])

    def without(self, words: list[int]) -> "Links":
        kept = ~np.isin(self.sources, words) & ~np.isin(self.targets, words)
        return Links(*(column[kept] for column in self))

    def chains(self, start: int, end: int, max_steps: int) -> Iterator[Chain]:
        """Every chain that repeats no word, with its edges' weights, from the strongest down.

        This is A* search on the costs -log(weight). Its estimate is the least cost of reaching the end in the
        steps that are left, by Bellman and Ford's recurrence. The k shortest paths of networkx and SciPy have no
        limit on steps, and are slower.
        """
        costs = -np.log(np.minimum(self.weights, 1))
        remaining = np.full((max_steps, max(start, end, self.sources.max(initial=0)) + 1), np.inf)
        remaining[:, end] = 0
        for steps in range(1, max_steps):
            np.minimum.at(remaining[steps], self.sources, costs + remaining[steps - 1, self.targets])
            remaining[steps, start] = np.inf
        queue: list[tuple[float, int, list[int], list[float], float]] = [(0, 0, [start], [], 0)]
        while queue:
            _, _, chain, weights, cost = heapq.heappop(queue)
            if chain[-1] == end:
                yield Chain(chain, weights)
                continue
            for edge in range(*self.sources.searchsorted([chain[-1], chain[-1] + 1])):
                word, spent = int(self.targets[edge]), cost + float(costs[edge])
                estimate = round(spent + remaining.item(max_steps - len(chain), word), 9)
                if estimate < math.inf and word not in chain:
                    # A finished chain wins a tie, and then the longest does, so that ties cost no time.
                    order = -max_steps - 1 if word == end else -len(chain)
                    heapq.heappush(
                        queue, (estimate, order, [*chain, word], [*weights, self.weights.item(edge)], spent)
                    )


def _links_around(graph: Graph, layer: Layer, ends: list[int]) -> Links:
    """The edges within half of MAX_STEPS of either end. No chain of MAX_STEPS or fewer has any other."""
    text, columns = query("links", *layer.types(SPREADING_RANKS)), []
    reached = frontier = np.unique(ends)
    for _ in range(math.ceil(MAX_STEPS / 2)):
        words = [graph.lexicon.names[word] for word in frontier]
        *names, weights = graph.connection.one(text, words=words, size=SPREADING_RANKS)
        sources, targets = (np.fromiter(map(graph.lexicon.ids.get, side), np.int64) for side in names)
        columns.append((sources, targets, weights))
        frontier = np.setdiff1d(columns[-1][1], reached)
        reached = np.union1d(reached, frontier)
    return Links.of(*map(np.concatenate, zip(*columns, strict=True)))


def strongest_paths(
    graph: Graph,
    first: str,
    second: str,
    top: int = 3,
    layer: str | None = None,
    show_offensive: bool = False,
) -> Paths:
    check_range(option("top"), top, 1, 100)
    lexicon, chosen = graph.lexicon, graph.associative(layer)
    start, end = (lexicon.ids[known_word(graph, text)] for text in (first, second))
    hidden = hidden_words(lexicon, [lexicon.read(first), lexicon.read(second)], show_offensive)
    links = _links_around(graph, chosen, [start, end])
    best = list(islice(links.chains(start, end, MAX_STEPS), top))
    if passed := hidden & {lexicon.names[word] for chain in best for word in chain.words}:
        links = links.without([lexicon.ids[word] for word in hidden])
        best = list(islice(links.chains(start, end, MAX_STEPS), top))
    rows, chains, edges = [], [], list[tuple[str, str, float]]()
    for ids, weights in best:
        chains.append(words := [lexicon.names[word] for word in ids])
        rows.append((math.prod(weights), len(weights), " > ".join(words)))
        edges += zip(words, words[1:], weights, strict=False)
    facts = {
        "Layer": chosen.name,
        "Hidden": hidden_note(len(passed)),
        "Note": ""
        if best
        else f"no chain of up to {MAX_STEPS} steps among each word's {SPREADING_RANKS} nearest",
    }
    return Paths(("strength", "steps", "chain"), rows, facts, chains=chains, links=edges)
