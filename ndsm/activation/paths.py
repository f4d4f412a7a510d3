"""The strongest chains of edges between two words."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import TYPE_CHECKING

import numpy as np
from ndsm_queries import query

from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.lexical.offensive import hidden_words
from ndsm.lexical.spelling import known_word
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm_loader.errors import check_range
from ndsm_loader.messages import option

if TYPE_CHECKING:
    import networkx as nx

RANKS = 20
MOST_STEPS = 6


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


@dataclass(frozen=True)
class Links:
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
        return Links(self.sources[kept], self.targets[kept], self.weights[kept])

    def chains(self, start: int, end: int, most_steps: int) -> Iterator[tuple[list[int], list[float]]]:
        """Every chain that repeats no word, with its edges' weights, from the strongest down.

        This is A* search on the costs -log(weight). Its estimate is the least cost of reaching the end in the
        steps that are left, by Bellman and Ford's recurrence.
        """
        costs = -np.log(np.minimum(self.weights, 1))
        remaining = np.full((most_steps, max(start, end, self.sources.max(initial=0)) + 1), np.inf)
        remaining[:, end] = 0
        for steps in range(1, most_steps):
            np.minimum.at(remaining[steps], self.sources, costs + remaining[steps - 1, self.targets])
            remaining[steps, start] = np.inf
        queue: list[tuple[float, int, list[int], list[int]]] = [(0, 0, [start], [])]
        while queue:
            _, _, chain, edges = heapq.heappop(queue)
            if chain[-1] == end:
                yield chain, self.weights[edges].tolist()
                continue
            onward = np.arange(*np.searchsorted(self.sources, [chain[-1], chain[-1] + 1]))
            words = self.targets[onward]
            totals = costs[edges].sum() + costs[onward] + remaining[most_steps - len(chain), words]
            for edge, word, total in zip(
                onward.tolist(), words.tolist(), totals.round(9).tolist(), strict=True
            ):
                if total < math.inf and word not in chain:
                    # Among equals, a finished chain is first and then the longest, so that ties cost no time.
                    order = -most_steps - 1 if word == end else -len(chain)
                    heapq.heappush(queue, (total, order, [*chain, word], [*edges, edge]))


def _links_around(graph: Graph, layer: Layer, ends: list[int]) -> Links:
    """The edges within half of MOST_STEPS of either end. No chain of MOST_STEPS or fewer has any other."""
    text, columns = query("links", *layer.types(RANKS)), []
    reached = frontier = np.unique(ends)
    for _ in range(math.ceil(MOST_STEPS / 2)):
        found = graph.connection.one(text, words=[graph.lexicon.names[word] for word in frontier], size=RANKS)
        others = np.array(found["others"], np.int64)
        columns.append((np.array(found["words"], np.int64), others, np.array(found["weights"], float)))
        frontier = np.setdiff1d(others, reached)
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

    def strongest(links: Links) -> list[tuple[list[str], list[float]]]:
        found = islice(links.chains(start, end, MOST_STEPS), top)
        return [([lexicon.names[word] for word in chain], weights) for chain, weights in found]

    links = _links_around(graph, chosen, [start, end])
    found = strongest(links)
    if passed := hidden & {word for chain, _ in found for word in chain}:
        found = strongest(links.without([lexicon.ids[word] for word in hidden]))
    facts = {
        "Layer": chosen.name,
        "Hidden": hidden_note(len(passed)),
        "Note": "" if found else f"no chain of up to {MOST_STEPS} steps among each word's {RANKS} nearest",
    }
    return Paths(
        ("strength", "steps", "chain"),
        [(math.prod(weights), len(weights), " > ".join(chain)) for chain, weights in found],
        facts,
        chains=[chain for chain, _ in found],
        links=[
            (*pair, weight)
            for chain, weights in found
            for pair, weight in zip(pairwise(chain), weights, strict=True)
        ],
    )
