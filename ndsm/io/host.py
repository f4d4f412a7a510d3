"""A user's own Neo4j, as the host of a merged network. Each node that ndsm puts there has the property `ndsm`.

While a network is coming or going, its :Network node has only `merging`, and so no one opens it.
"""

from typing import Any
from uuid import uuid4

from ndsm.core.errors import InputError
from ndsm.core.messages import command, first_few, notice, option
from ndsm.core.progress import stage
from ndsm.core.store.manifest import StoredManifest, pack_manifest
from ndsm.core.store.schema import INDEXES, LABELS
from ndsm.graph.connection import Connection
from ndsm.graph.updates import ROWS_PER_TRANSACTION

INDEX_NAMES = {index.split()[2]: index.split()[1] for index in INDEXES}
"""The name of each of ndsm's indexes, and whether it is an INDEX or a CONSTRAINT."""
OURS = f"(ours:{'|'.join(LABELS)} {{ndsm: true}})"
MARKER = "(network:Network {ndsm: true})"
TIES = f"""
MATCH {OURS}-[edge]-(theirs WHERE theirs.ndsm IS NULL)
RETURN type(edge) AS type, edge:MENTIONS AND edge.property IS NOT NULL AS is_linked, count(*) AS count ORDER BY type
"""


class Host:
    def __init__(self, connection: Connection) -> None:
        connection.check_version()
        self.connection, self._turn = connection, uuid4().hex
        self.network: dict[str, Any] | None = connection.one(
            f"OPTIONAL MATCH {MARKER} RETURN properties(network)"
        )[0]
        """The properties of the :Network node that an earlier merge left."""

    def holds(self, manifest: StoredManifest) -> bool:
        """Whether an earlier merge left this very network, cut and withheld in the same way."""
        packed = pack_manifest(manifest)
        return all((self.network or {}).get(name) == packed[name] for name in ("id", "layers", "sources"))

    def check_room(self, replace: bool) -> None:
        """Refuse a database in which someone else uses a label, or the name of an index, that a network needs."""
        if self.network and "merging" not in self.network and not replace:
            raise InputError(
                f"{self.connection.name} already holds a network. To replace it, add {option('replace', True)}."
            )
        theirs = "node.ndsm IS NULL" if self.network else "true"
        used = self.connection.one(
            f"RETURN {', '.join(f'EXISTS {{ (node:{label} WHERE {theirs}) }}' for label in LABELS)}"
        )
        clashes = [
            f"nodes with the label {label}" for label, is_used in zip(LABELS, used, strict=True) if is_used
        ]
        for kind in ("INDEXES", "CONSTRAINTS"):
            for name, labels in self.connection.records(f"SHOW {kind} YIELD name, labelsOrTypes", {})[1]:
                is_named, is_on_ours = name in INDEX_NAMES, not set(LABELS).isdisjoint(labels or ())
                if is_named != is_on_ours and (is_named or not self.network):
                    clashes.append(f"the index or constraint {name}")
        if clashes:
            raise InputError(
                f"Nothing was written, since {self.connection.name} has {first_few(dict.fromkeys(clashes))}. "
                f"A network needs the labels {', '.join(LABELS)} to itself. "
                "Rename yours, or choose another database with NEO4J_DATABASE."
            )

    def clear(self) -> None:
        """Mark the database as being merged into, and delete any nodes of an earlier merge."""
        connection = self.connection
        ties = connection.records(TIES, {})[1] if self.network else []
        if own := [f"{count:,} {kind}" for kind, is_linked, count in ties if not is_linked]:
            raise InputError(
                f"Nothing was changed, since edges of your own would go with the network's nodes: {first_few(own)}. "
                "Delete those first."
            )
        connection.write(f"MERGE {MARKER} SET network = {{ndsm: true, merging: $turn}}", turn=self._turn)
        if self.network:
            self._delete_nodes()
        if ties:
            notice(
                f"The {ties[0]['count']:,} MENTIONS edges that {command('link')} made went with the old network."
            )

    def _delete_nodes(self) -> None:
        sizes = {
            label: self.connection.one(
                f"RETURN COUNT {{ (:{label}) }}, COUNT {{ (:{label})-->() }} + COUNT {{ ()-->(:{label}) }}"
            )
            for label in LABELS
            if label != "Network"
        }
        with stage("Taking the old network out", sum(nodes for nodes, _ in sizes.values())) as advance:
            for label, (nodes, edges) in sizes.items():
                delete = f"MATCH (node:{label} {{ndsm: true}}) WITH node LIMIT $step DETACH DELETE node RETURN count(*)"
                step = max(1, ROWS_PER_TRANSACTION * nodes // (nodes + edges + 1))
                while deleted := self.connection.write(delete, step=step)[0][0]:
                    advance(deleted)

    def open_up(self, manifest: StoredManifest, nodes: int) -> None:
        """Give the :Network node its manifest, unless another merge has come between."""
        finish = f"""MATCH {MARKER} WHERE network.merging = $turn AND COUNT {{ {OURS} }} = $nodes
            SET network = $manifest, network.ndsm = true RETURN 1"""
        if not self.connection.write(
            finish, turn=self._turn, nodes=nodes + 1, manifest=pack_manifest(manifest)
        ):
            raise InputError(
                f"Someone else changed the network at {self.connection.name} meanwhile. Export it again."
            )

    def leave(self) -> None:
        """Delete the last traces, after `clear`."""
        for name, kind in INDEX_NAMES.items():
            self.connection.write(f"DROP {kind} {name} IF EXISTS")
        self.connection.write(f"MATCH {MARKER} DELETE network")
