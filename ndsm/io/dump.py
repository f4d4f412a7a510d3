"""Exports a network as a Neo4j dump, by default without anything that gives its corpus away."""

from copy import deepcopy
from pathlib import Path

import neo4j
import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.files import cache_folder
from ndsm.core.messages import first_few, option
from ndsm.core.progress import stage
from ndsm.core.server.diagnosis import naming_full_disk
from ndsm.core.server.dump import dump
from ndsm.core.store import privacy
from ndsm.core.store.manifest import CREDIT
from ndsm.core.store.schema import Key
from ndsm.graph.connection import Connection
from ndsm.graph.graph import Graph
from ndsm.graph.sentences import capitalised_terms
from ndsm.graph.terms import stored_abbreviations, stored_terms
from ndsm.graph.updates import add_arrays, delete_records, write_manifest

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
    withhold = bool(graph.manifest["corpus"]) and not sentences
    private = _private_nodes(graph) if withhold else {}
    stand_in = {"capitalised_terms": capitalised_terms(graph)} if withhold else {}
    manifest = deepcopy(graph.manifest)
    manifest["credit"] = CREDIT
    if not sentences:
        manifest["sources"] = privacy.without_file_names(manifest["sources"])
        manifest["notes"] = []  # They name files, and words that were left out.
        manifest["blobs"].pop(Key.TEXT, None)

    def redact(driver: neo4j.Driver) -> None:
        """Everything is added before anything is deleted, so that nothing new half overwrites what is private."""
        copy = Connection(driver, "neo4j")
        if withhold:
            copy.write(COPY_PATTERNS)
            add_arrays(copy, manifest, Key.WITHHELD, stand_in)
        write_manifest(copy, manifest)
        if withhold:
            copy.write(DELETE_QUOTED)
            copy.write(DELETE_PRIVATE, **private)
            delete_records(copy, [Key.TEXT])

    with (
        stage("Dumping"),
        naming_full_disk("Could not write the dump", path.parent, graph.connection.folder, cache_folder()),
    ):
        dump(graph.connection.store, path, redact if withhold or manifest != graph.manifest else None)
    if withhold:
        return f"the network without its corpus's sentences or its files' names; {option('sentences', True)} keeps them"
    return "the whole network, with its files' names and any sentences" if sentences else "the whole network"


def _private_nodes(graph: Graph) -> dict[str, list]:
    """The terms and the abbreviations that have a word outside the vocabulary."""
    lexicon = graph.lexicon
    counts = graph.layer("association").arrays["sentences"]
    if rare := np.flatnonzero((counts > 0) & (counts < privacy.MIN_SHARED_SENTENCES)).tolist():
        raise InputError(
            f"A word of under {privacy.MIN_SHARED_SENTENCES} sentences gives them away by its edges, and this network "
            f"has such words: {first_few([lexicon.names[word] for word in rare])}. Build it again with "
            f"{option('sentences', False)}, which leaves them out. If the corpus may be shared, "
            f"export with {option('sentences', True)}."
        )
    return {
        "terms": [name for name in stored_terms(graph).names if not privacy.is_shareable(lexicon, name)],
        "abbreviations": [
            forms for forms in stored_abbreviations(graph) if not privacy.is_shareable(lexicon, *forms)
        ],
    }
