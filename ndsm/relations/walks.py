"""Walks along the links between senses, which are fetched from Neo4j as a walk needs them."""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from ndsm_queries import query

from ndsm.core.store.senses import CATEGORIES
from ndsm.core.threads import blocks
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.senses import SENSES_PER_QUERY
from ndsm.reading.inventory import inventory_of

TOPS = CATEGORIES.index("noun.Tops")
Path = tuple[Any, ...]
"""Senses by id, and between each two the link's type, with > or < for its direction."""


class Leg(NamedTuple):
    """Some steps, each along a link of one of these types."""

    types: str
    min_steps: int = 1
    max_steps: int = 1


Route = tuple[Leg, ...]


class Node(NamedTuple):
    definition: str
    links: dict[str, list[int]]


class SenseGraph:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.inventory = graph, inventory_of(graph)
        self._nodes: dict[int, Node] = {}

    def nodes(self, senses: Iterable[int]) -> dict[int, Node]:
        wanted = set(senses)
        missing = sorted(sense for sense in wanted if sense not in self._nodes)
        for block in blocks(len(missing), SENSES_PER_QUERY):
            ids = missing[block]
            answer = self.graph.connection.one(query("sense-neighbours"), ids=ids)["senses"]
            for sense, (definition, types, others) in zip(ids, answer, strict=True):
                links = defaultdict(list)
                for kind, other in zip(types, others, strict=True):
                    if not self._leaves_the_top(sense, kind, other):
                        links[kind].append(other)
                self._nodes[sense] = Node(definition, dict(links))
        return {sense: self._nodes[sense] for sense in wanted}

    def _leaves_the_top(self, sense: int, kind: str, other: int) -> bool:
        """Whether a link puts one of WordNet's top concepts under a lesser one.

        Such a link makes a substance a part, and so makes water a kind of relation.
        """
        narrower, broader = (sense, other) if kind.endswith(">") else (other, sense)
        categories = self.inventory.index.categories
        return kind.startswith("HYPERNYM") and categories[narrower] == TOPS != categories[broader]

    def walk(self, senses: Iterable[int], route: Route) -> dict[int, dict[int, Path]]:
        """For each sense: the senses that a route leads to, each with a shortest path."""
        reached: dict[int, dict[int, Path]] = {sense: {sense: (sense,)} for sense in senses}
        for leg in route:
            frontier = reached
            reached = {sense: {} if leg.min_steps else dict(paths) for sense, paths in reached.items()}
            for step in range(1, leg.max_steps + 1):
                nodes = self.nodes(end for paths in frontier.values() for end in paths)
                frontier = {
                    sense: _extended(paths, nodes, leg.types.split(), reached[sense])
                    for sense, paths in frontier.items()
                    if paths
                }
                if step >= leg.min_steps:
                    for sense, paths in frontier.items():
                        reached[sense] |= paths
        return reached


def _extended(
    paths: dict[int, Path], nodes: dict[int, Node], types: list[str], visited: Container[int]
) -> dict[int, Path]:
    """Each path one link longer, by the sense at its end. Of two paths to one sense, the earlier is kept."""
    return {
        other: (*path, kind, other)
        for end, path in reversed(paths.items())
        for kind in types
        for other in nodes[end].links.get(kind, ())
        if other not in visited and other not in path
    }


sense_graph = per_network(SenseGraph)
