"""The strongest chains of edges between two words."""

import math
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from ndsm.graph.graph import Graph
from ndsm.lexical.offensive import hidden_words
from ndsm.results.report import Report
from ndsm_loader.errors import check_range

if TYPE_CHECKING:
    import networkx as nx

RANKS, MOST_STEPS = 20, 3
"""The search spreads along each word's 20 nearest, for up to three steps from either end."""


@dataclass(frozen=True, repr=False)
class Paths(Report):
    """A chain's strength is the product of its edges' weights."""

    chains: list[list[str]] = field(kw_only=True)
    links: list[tuple[str, str, float]] = field(kw_only=True)

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        return nx.Graph((first, second, {"weight": weight}) for first, second, weight in self.links)


def strongest_paths(
    graph: Graph,
    first: str,
    second: str,
    top: int = 3,
    layer: str | None = None,
    show_offensive: bool = False,
) -> Paths:
    import networkx as nx

    check_range("--top", top, 1, 100)
    chosen, ends = graph.associative(layer), [graph.word(text) for text in (first, second)]
    hidden = hidden_words(graph.lexicon, [graph.lexicon.read(word) for word in ends], show_offensive)
    found, frontier, spread, passed = nx.Graph(), ends, set[str](), set[str]()
    found.add_nodes_from(ends)
    for step in range(MOST_STEPS):
        spread.update(frontier)
        for word, near in zip(frontier, graph.edges(chosen, frontier, RANKS), strict=True):
            passed.update(other for other, _ in near if other in hidden)
            found.add_edges_from(
                (word, other, {"weight": weight, "cost": -math.log(weight)})
                for other, weight in near
                if other not in hidden
            )
        if step and nx.has_path(found, *ends):
            break
        frontier = [word for word in found if word not in spread]
    chains = (
        list(islice(nx.shortest_simple_paths(found, *ends, weight="cost"), top))
        if nx.has_path(found, *ends)
        else []
    )
    links = [[(a, b, found[a][b]["weight"]) for a, b in pairwise(chain)] for chain in chains]
    rows = [
        (math.prod(weight for *_, weight in own), len(own), " > ".join(chain))
        for chain, own in zip(chains, links, strict=True)
    ]
    facts = {
        "Layer": chosen.name,
        "Hidden": f"the search passed over {len(passed)} offensive words" * bool(passed),
        "Note": f"no chain of up to {2 * MOST_STEPS} steps among each word's {RANKS} nearest" * (not chains),
    }
    return Paths(
        ("strength", "steps", "chain"),
        rows,
        facts,
        chains=chains,
        links=[link for own in links for link in own],
    )
