"""Copies a network over Bolt into a Neo4j that holds someone else's data, and takes it out again."""

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from ndsm.core.errors import InputError, check_range
from ndsm.core.messages import option
from ndsm.core.progress import stage
from ndsm.core.store.codecs import pack_arrays
from ndsm.core.store.folder import damaged
from ndsm.core.store.manifest import CREDIT
from ndsm.core.store.schema import GIVEN_LAYERS, LABELS, NEAR_RANKS, Key, edge_types, parts_table
from ndsm.core.threads import blocks
from ndsm.graph.connection import Connection, Source
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.graph.records import PARTS_PER_QUERY
from ndsm.graph.updates import ROWS_PER_TRANSACTION, add_indexes, blob_records
from ndsm.graph.words import VALUES_PER_QUERY
from ndsm.io.host import Host
from ndsm.io.withholding import Withheld, in_words, withheld

SENSES_PER_TRANSACTION, RECORDS_PER_TRANSACTION = 5_000, 200
SHARED = {
    "Record": "NOT split(node.key, '/')[0] IN $tables",
    "Term": "NOT node.name IN $terms",
    "Abbreviation": "NOT [node.name, node.expansion] IN $abbreviations",
}
"""Which nodes of a label are copied, where not all are."""
LARGE_RECORDS = "MATCH (node:Record WHERE node.key CONTAINS '.parts/') RETURN collect(id(node))"
READ_NODES = "UNWIND $ids AS id MATCH (node) WHERE id(node) = id RETURN collect(properties(node))"
READ_EDGES = """
UNWIND $ids AS id MATCH (start)-[edge:{kind}]->(end) WHERE id(start) = id AND coalesce(edge.rank <= $top, true)
RETURN collect([id, id(end), {properties}])
"""
WRITE_EDGES = """
UNWIND $rows AS row MATCH (start), (end) WHERE elementId(start) = row[0] AND elementId(end) = row[1]
CREATE (start)-[edge:{kind}]->(end) SET edge = row[2]
"""
WRITE_NODES = """
UNWIND $rows AS row CREATE (node:{label}) SET node = row[0], node.ndsm = true
WITH * {vectors} RETURN collect(elementId(node))
"""
WRITE_VECTOR = """CALL (node, row) {{
  WITH * WHERE row[{at}] IS NOT NULL CALL db.create.setNodeVectorProperty(node, '{name}', row[{at}])
}} """
"""Bolt has only doubles. This procedure stores them as floats again, in half the space."""


def merge(
    graph: Graph, target: Source, replace: bool, top: int | None = None, sentences: bool = False
) -> str:
    """Returns what was done, and the credit."""
    if graph.connection.folder is None:
        raise InputError("A network is merged from its folder, and this one is on a server.")
    copy = withheld(graph, sentences)
    if top is not None:
        check_range(option("top"), top, 1, max(layer.depth for layer in graph.layers.values()))
    tops = {
        name: top
        for name, layer in graph.layers.items()
        if top and top < layer.depth and name not in GIVEN_LAYERS
    }
    for name in tops:
        copy.manifest["layers"][name] |= {"depth": tops[name], "cut": True}
    with closing(Connection(target)) as connection:
        host = Host(connection)
        if host.holds(copy.manifest) and not replace:
            return f"{connection.name} already holds this network."
        host.check_room(replace)
        copier = _Copier(graph, connection, copy, tops)
        host.clear()
        nodes, edges = copier.copy_nodes(), copier.copy_edges()
        with stage("Indexing"):
            add_indexes(connection)
        host.open_up(copy.manifest, nodes)
    cut = f" Each word keeps its {top} nearest." if tops else ""
    merged = f"Merged {nodes:,} nodes and {edges:,} edges into {connection.name}"
    return f"{merged}: {in_words(graph, sentences)}.{cut}\nCredit: {CREDIT}"


def take_out(target: Source) -> str:
    """Delete what a merge has written, even one that was interrupted."""
    with closing(Connection(target)) as connection:
        host = Host(connection)
        if not host.network:
            raise InputError(f"No network has been merged into {connection.name}, so nothing was changed.")
        host.clear()
        host.leave()
    return f"Took the network out of {connection.name}."


class _Copier:
    """`tops` has the number of edges that a word keeps in each layer that is cut."""

    def __init__(self, graph: Graph, target: Connection, copy: Withheld, tops: dict[str, int]) -> None:
        self.source, self.target, self.copy = graph.connection, target, copy
        self.tops = {kind: top for layer, top in tops.items() for kind in edge_types(layer)}
        layers = graph.layers.values()
        self.dimensions = {
            own.name: own.entry["dimensions"] for own in layers if isinstance(own, VectorLayer)
        }
        self.kinds = [kind for (kind,) in self.source.records("CALL db.relationshipTypes()", {})[1]]
        if odd := [
            kind for kind in self.kinds if not re.fullmatch("[A-Z_]+", kind)
        ]:  # They go into Cypher as text.
            raise damaged(self.source.name, f"{odd[0]!r} is not a type of edge")
        tables = [
            table
            for name in copy.records + [Key.WITHHELD] * bool(copy.stand_in)
            for table in (name, parts_table(name))
        ]
        self.ids: dict[str, list[int]] = {
            label: self.source.one(
                f"MATCH (node:{label}) WHERE {SHARED.get(label, 'true')} RETURN collect(id(node))",
                tables=tables,
                terms=copy.terms,
                abbreviations=copy.abbreviations,
            )[0]
            for label in LABELS
            if label != "Network"
        }
        self.elements: dict[int, str] = {}
        """By a node's id in the network's own server, that of its copy."""

    def copy_nodes(self) -> int:
        """Returns their number."""
        steps = {"Sense": SENSES_PER_TRANSACTION, "Record": RECORDS_PER_TRANSACTION}
        steps["Word"] = min(ROWS_PER_TRANSACTION, VALUES_PER_QUERY // (1 + sum(self.dimensions.values())))
        large = set(self.source.one(LARGE_RECORDS)[0])
        groups = [
            (label, [node for node in ids if node not in large], steps.get(label, ROWS_PER_TRANSACTION))
            for label, ids in self.ids.items()
        ]
        groups.append(("Record", [node for node in self.ids["Record"] if node in large], PARTS_PER_QUERY))
        batches = (
            (label, ids[block], self.source.one(READ_NODES, ids=ids[block])[0])
            for label, ids, step in groups
            for block in blocks(len(ids), step)
        )
        with stage("Copying the nodes", sum(map(len, self.ids.values()))) as advance:
            for count in _written(self._write_nodes, batches):
                advance(count)
        if self.copy.stand_in:
            records = blob_records(self.copy.manifest, Key.WITHHELD, pack_arrays(self.copy.stand_in))
            self._write_nodes("Record", list(range(-len(records), 0)), records)
        return len(self.elements)

    def _write_nodes(self, label: str, ids: list[int], nodes: list[dict[str, Any]]) -> int:
        layers = list(self.dimensions) if label == "Word" else []
        vectors = "".join(WRITE_VECTOR.format(name=name, at=at) for at, name in enumerate(layers, 1))
        create = WRITE_NODES.format(label=label, vectors=vectors)
        rows = [[node, *(node.pop(name, None) for name in layers)] for node in nodes]
        self.elements.update(zip(ids, self.target.write(create, rows=rows)[0][0], strict=True))
        return len(ids)

    def copy_edges(self) -> int:
        """Returns their number."""
        counts = {}
        for kind in self.kinds:
            top, is_far = self.tops.get(kind), kind.endswith("_FAR")
            for label, ids in self.ids.items():
                count = self.source.one(f"RETURN COUNT {{ (:{label})-[:{kind}]->() }}")[0]
                counts[label, kind] = (
                    min(count, len(ids) * max(top - NEAR_RANKS * is_far, 0)) if top else count
                )
        done = 0
        with stage("Copying the edges", sum(counts.values())) as advance:
            for count in _written(self._write_edges, self._read_edges(counts)):
                advance(count)
                done += count
        return done

    def _read_edges(self, counts: dict[tuple[str, str], int]) -> Iterator[tuple[str, list[list[Any]]]]:
        for (label, kind), count in counts.items():
            properties = (
                "edge {.kind, .count}" if kind == "PATTERN" and self.copy.stand_in else "properties(edge)"
            )
            ids, read = self.ids[label], READ_EDGES.format(kind=kind, properties=properties)
            for block in blocks(len(ids), ROWS_PER_TRANSACTION * len(ids) // count) if count else ():
                edges = self.source.one(read, ids=ids[block], top=self.tops.get(kind))[0]
                yield from ((kind, edges[part]) for part in blocks(len(edges), 2 * ROWS_PER_TRANSACTION))

    def _write_edges(self, kind: str, edges: list[list[Any]]) -> int:
        rows = [(self.elements[start], self.elements[end], properties) for start, end, properties in edges]
        self.target.write(WRITE_EDGES.format(kind=kind), rows=rows)
        return len(rows)


def _written(write: Callable[..., int], batches: Iterable[tuple[Any, ...]]) -> Iterator[int]:
    """Write each batch while the next is being read."""
    with ThreadPoolExecutor(1) as writer:
        last = None
        for batch in batches:
            if last:
                yield last.result()
            last = writer.submit(write, *batch)
        if last:
            yield last.result()
