"""The confident relations that a build stores as BROADER and OPPOSITE edges."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from ndsm_queries import query

from ndsm.core.store.schema import NAME_SHARE
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import has_senses
from ndsm.relations.classifier import choose_classifier, corpus_classifier
from ndsm.relations.closeness import word_closeness
from ndsm.relations.pairs import WordPairs
from ndsm.relations.patterns import DIRECTED_KINDS, patterns_of
from ndsm.relations.standardisation import are_usable, standardised

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BROADER_CANDIDATES, OPPOSITE_CANDIDATES = 18_000, 6_000
MIN_BROADER, MIN_OPPOSITE = 0.9, 0.99
MIN_LIKENESS = 2.0
"""Patterns put anything under "factor" or "product". A true hyponym is also like its hypernym and its sisters."""
MIN_WITH_SENSES = 0.5
MIN_CLOSENESS, OPPOSITE_CLOSENESS = 3.5, 2.0
"""WordNet's link is stored if the network's vectors bear it out, as they do not where a word has a newer sense."""
MIN_SHARE = 0.2
"""Nor is it if the broader word has less than this share of the other's frequency, as "nowadays" has of "today"."""


class Edge(NamedTuple):
    first: int
    second: int
    weight: float
    source: str = "corpus"


def acyclic(edges: Iterable[Edge]) -> list[Edge]:
    """The edges, from the surest down, without each one that would close a cycle."""
    above: dict[int, list[int]] = defaultdict(list)
    kept = []
    for edge in sorted(edges, key=lambda edge: (-edge.weight, edge.first, edge.second)):
        reached, frontier = {edge.second}, [edge.second]
        while frontier and edge.first not in reached:
            new = [word for word in above[frontier.pop()] if word not in reached]
            reached.update(new)
            frontier += new
        if edge.first not in reached:
            above[edge.first].append(edge.second)
            kept.append(edge)
    return kept


def _edges(x: np.ndarray, y: np.ndarray, weights: np.ndarray, kept: np.ndarray, source: str) -> list[Edge]:
    columns = (x[kept].tolist(), y[kept].tolist(), weights[kept].round(3).tolist())
    return [Edge(first, second, weight, source) for first, second, weight in zip(*columns, strict=True)]


def _by_patterns(graph: Graph, kinds: Sequence[str], most: int, label: str) -> list[Edge]:
    """Of the pairs that patterns of these kinds join most often, those that the corpus surely gives the label."""
    counts = patterns_of(graph).counts(*kinds).tocoo()
    once = np.flatnonzero((counts.row < counts.col) | (label == "hypernym"))
    chosen = once[np.argsort(-counts.data[once], kind="stable")[:most]]
    chosen = chosen[are_usable(graph, counts.row[chosen], counts.col[chosen])]
    if not len(chosen):
        return []
    x, y = counts.row[chosen], counts.col[chosen]
    features = standardised(graph)(x, y)
    probabilities = corpus_classifier(graph).by_label(features)[label]
    if label == "hypernym":
        alike = features["context"] + features["like_the_context_of_its_kinds.x"] >= MIN_LIKENESS
        sure = (probabilities >= MIN_BROADER) & alike
    else:
        named = graph.name_shares > NAME_SHARE  # "Scotland or England" makes no opposites.
        sure = (probabilities >= MIN_OPPOSITE) & ~named[x] & ~named[y]
    if has_senses(graph) and sure.any():
        x, y, names = x[sure], y[sure], graph.lexicon.names
        pairs = WordPairs.read(graph, [names[word] for word in x], [names[word] for word in y])
        probabilities = pairs.probabilities(choose_classifier(graph))[label]
        sure = probabilities >= MIN_WITH_SENSES
    return _edges(x, y, probabilities, sure, "corpus")


def _by_links(graph: Graph, links: "csr_array", source: str, least: float = MIN_CLOSENESS) -> list[Edge]:
    cells = links.tocoo()
    x, y = cells.row, cells.col
    return _edges(
        x, y, cells.data, (word_closeness(graph, x, y) >= least) & (x != y) & (cells.data > 0), source
    )


def _merged(edges: Iterable[Edge]) -> list[Edge]:
    """Each pair once, with its greatest weight and all its sources."""
    kept: dict[tuple[int, int], Edge] = {}
    for edge in edges:
        other = kept.get(edge[:2], edge)
        source = edge.source if other.source == edge.source else "senses and corpus"
        kept[edge[:2]] = edge._replace(weight=max(edge.weight, other.weight), source=source)
    return list(kept.values())


def confident_edges(graph: Graph) -> tuple[list[Edge], list[Edge]]:
    """The BROADER edges, from the narrower word; and the OPPOSITE ones, each in one direction."""
    broader, opposite = [], []
    if graph.manifest["corpus"]:
        broader += _by_patterns(graph, DIRECTED_KINDS, BROADER_CANDIDATES, "hypernym")
        opposite += _by_patterns(graph, ("contrast", "alternative"), OPPOSITE_CANDIDATES, "antonym")
    if has_senses(graph):
        from ndsm.relations.wordnet_edges import WordLinks  # SciPy loads only now.

        links = WordLinks(graph)
        above, frequency = links.above(), graph.lexicon.frequency
        broader += [
            edge
            for edge in _by_links(graph, above, "senses")
            if frequency[edge.second] >= MIN_SHARE * frequency[edge.first]
        ]
        opposite += [
            edge
            for edge in _by_links(graph, links.opposite(), "senses", OPPOSITE_CLOSENESS)
            if edge.first < edge.second
        ]
        if graph.manifest["corpus"]:
            attested = above.multiply(patterns_of(graph).counts(*DIRECTED_KINDS) > 0).tocsr()
            broader += _by_links(graph, attested, "senses and corpus", least=0)
    return acyclic(_merged(broader)), _merged(opposite)


def add_relations(graph: Graph) -> None:
    broader, opposite = ([list(edge) for edge in edges] for edges in confident_edges(graph))
    graph.connection.write(query("add-relations"), broader=broader, opposite=opposite)
