"""Exports a network as a Neo4j dump, by default without anything that gives its corpus away."""

from pathlib import Path

import neo4j

from ndsm.core.errors import InputError
from ndsm.core.io.files import cache_folder
from ndsm.core.progress import stage
from ndsm.core.server.diagnosis import naming_full_disk
from ndsm.core.server.dump import dump
from ndsm.core.store.schema import Key
from ndsm.graph.connection import Connection
from ndsm.graph.graph import Graph
from ndsm.graph.updates import add_arrays, delete_records, write_manifest
from ndsm.io.withholding import in_words, withheld

COPY_PATTERNS = """
MATCH (first)-[quoted:PATTERN WHERE quoted.sentence IS NOT NULL]->(second)
CALL (first, quoted, second) {
  CREATE (first)-[:PATTERN {kind: quoted.kind, count: quoted.count}]->(second)
} IN TRANSACTIONS OF 20000 ROWS
"""
DELETE_PRIVATE = """
CALL () { MATCH (term:Term WHERE term.name IN $terms) DETACH DELETE term }
CALL () { MATCH (short:Abbreviation WHERE [short.name, short.expansion] IN $abbreviations) DETACH DELETE short }
"""
DELETE_QUOTED = """
MATCH ()-[quoted:PATTERN WHERE quoted.sentence IS NOT NULL]->()
CALL (quoted) { DELETE quoted } IN TRANSACTIONS OF 20000 ROWS
"""


def write_dump(graph: Graph, path: Path, sentences: bool = False) -> str:
    """Returns what the dump holds, in words."""
    if graph.connection.folder is None:
        raise InputError(
            "A dump is made from a network's folder. For another server, use its own neo4j-admin."
        )
    copy = withheld(graph, sentences)

    def redact(driver: neo4j.Driver) -> None:
        """Everything is added before anything is deleted, so that nothing new half overwrites what is private."""
        connection = Connection(driver, "neo4j")
        if copy.stand_in:
            connection.write(COPY_PATTERNS)
            add_arrays(connection, copy.manifest, Key.WITHHELD, copy.stand_in)
        write_manifest(connection, copy.manifest)
        if copy.stand_in:
            connection.write(DELETE_QUOTED)
            connection.write(DELETE_PRIVATE, terms=copy.terms, abbreviations=copy.abbreviations)
        delete_records(connection, copy.records)

    with (
        stage("Dumping"),
        naming_full_disk("Could not write the dump", path.parent, graph.connection.folder, cache_folder()),
    ):
        dump(
            graph.connection.store, path, redact if copy.stand_in or copy.manifest != graph.manifest else None
        )
    return in_words(graph, sentences)
