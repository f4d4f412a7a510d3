"""Reads a user's own graph from an edge list, an adjacency matrix or GraphML."""

import re
from collections import Counter
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import ParseError

from ndsm.core.errors import InputError
from ndsm.core.io.columns import MAX_NUMBER
from ndsm.core.io.files import open_bytes, plain_suffix
from ndsm.core.io.plain_text import plain_lines
from ndsm.core.messages import CONTROLS, first_few, option
from ndsm.core.text.lookup import MAX_WORD_CHARACTERS
from ndsm_loader.sources.graph_tables import Listed, read_graph_table

if TYPE_CHECKING:
    import networkx as nx

Weights = dict[str, dict[str, float]]
_WITH_ATTRIBUTES = re.compile(r"\S+ \S+ \{.*\}\s*")


class GivenGraph(NamedTuple):
    """Each node, with the weight of each edge that leaves it; and the edges whose weight is 0."""

    weights: Weights
    removed: list[tuple[str, str]]
    notes: list[str]


def read_graph(path: Path, encoding: str, directed: bool | None) -> GivenGraph:
    """An undirected edge leaves both its ends."""
    listed = _listed(path, encoding)
    directed = _direction(path, listed, directed)
    notes = [
        f"{path.name}: read as {'a directed' if directed else 'an undirected'} graph, from {listed.layout}."
    ]
    weights: Weights = {node: {} for node in listed.nodes}
    for start, end, weight in listed.edges:
        if not 0 <= weight <= MAX_NUMBER:
            raise InputError(f"{path}: a weight is 0 or more, and that from {start} to {end} is {weight:g}.")
        if weight:
            own = weights.setdefault(start, {})
            own[end] = own.get(end, 0) + weight
            weights.setdefault(end, {})
    if not listed.edges:
        raise InputError(f"{path} has no edge.")
    _check_nodes(path, weights)
    counts = Counter((start, end) for start, end, weight in listed.edges if weight)
    if repeated := [f"{start} to {end}" for (start, end), count in counts.items() if count > 1]:
        notes.append(f"{path.name}: the weights of a repeated edge are added up: {first_few(repeated)}.")
    for start, end in () if directed else counts:
        if weights[end].setdefault(start, weights[start][end]) != weights[start][end]:
            raise InputError(
                f"{path} gives two weights to the undirected edge between {start} and {end}. "
                f"List it once, or give {option('directed', True)}."
            )
    zeros = [(start, end) for start, end, weight in listed.edges if not weight]
    zeros += [] if directed else [(end, start) for start, end in zeros]
    return GivenGraph(
        weights, [(start, end) for start, end in zeros if end not in weights.get(start, ())], notes
    )


def _direction(path: Path, listed: Listed, asked: bool | None) -> bool:
    if listed.directed is None and asked is None and not listed.is_symmetric_matrix:
        raise InputError(
            f"{path} does not say whether its edges have a direction. "
            f"Give {option('directed', True)} or {option('undirected', True)}."
        )
    if asked is not None and listed.directed not in (None, asked):
        wrong, right = ("directed", "undirected") if asked else ("undirected", "directed")
        raise InputError(f"{path} says that its edges are {right}. Leave out {option(wrong, True)}.")
    return bool(listed.directed or asked)


def _check_nodes(path: Path, weights: Weights) -> None:
    for node in weights:
        if not 0 < len(node) <= MAX_WORD_CHARACTERS or min(node) < " " or CONTROLS.search(node):
            raise InputError(
                f"{path}: a node's name has 1 to {MAX_WORD_CHARACTERS} printable characters, unlike {node[:40]!r}."
            )


def _listed(path: Path, encoding: str) -> Listed:
    import networkx as nx

    try:
        if plain_suffix(path) in (".graphml", ".xml"):
            with open_bytes(path) as file:
                graph = nx.read_graphml(file, force_multigraph=True)
            return _from_networkx(graph, graph.is_directed(), "GraphML")
        if plain_suffix(path) != ".xlsx":
            with closing(plain_lines(path, encoding)) as lines:
                if _WITH_ATTRIBUTES.fullmatch(first := next(lines, "")):  # As `nx.write_edgelist` has them.
                    graph = nx.parse_edgelist(chain([first], lines), None, create_using=nx.MultiDiGraph)
                    return _from_networkx(graph, None, "a list of edges with their attributes")
    except InputError:
        raise
    except (ParseError, nx.NetworkXError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"Cannot read {path} as a graph: {error}") from error
    return read_graph_table(path, encoding)


def _from_networkx(graph: "nx.MultiGraph", directed: bool | None, layout: str) -> Listed:
    """igraph keeps a node's name as its `name`, Gephi as its `label`, and networkx as its id."""

    def attribute(data: dict, *names: str, default: object) -> str:
        by_name = {key.lower(): value for key, value in data.items()}
        return normalize(
            "NFC", str(next((by_name[name] for name in names if name in by_name), default)).strip()
        )

    names = {node: attribute(data, "name", "label", default=node) for node, data in graph.nodes(data=True)}
    if shared := [name for name, count in Counter(names.values()).items() if count > 1]:
        raise ValueError(f"several nodes have one name: {first_few(shared)}.")
    usual = attribute(graph.graph.get("edge_default", {}), "weight", default=1)
    edges = [
        (names[start], names[end], float(attribute(data, "weight", default=usual)))
        for start, end, data in graph.edges(data=True)
    ]
    return Listed(names.values(), edges, layout, directed)
