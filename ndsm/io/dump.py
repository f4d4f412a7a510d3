"""Exports a network as a Neo4j dump, by default without anything that gives its corpus away."""

from copy import deepcopy
from pathlib import Path

import neo4j
import numpy as np

from ndsm.core.encoder.files import shown_name
from ndsm.core.errors import InputError
from ndsm.core.io.files import cache_folder
from ndsm.core.messages import first_few, option
from ndsm.core.progress import stage
from ndsm.core.server.diagnosis import naming_full_disk
from ndsm.core.server.dump import dump
from ndsm.core.store import privacy
from ndsm.core.store.codecs import pack_abbreviations, pack_arrays, unpack_abbreviations
from ndsm.core.store.manifest import CREDIT
from ndsm.core.store.schema import Key, parts_table
from ndsm.core.store.terms import TermCandidates
from ndsm.core.store.updates import add_blob, delete_rows, write_manifest
from ndsm.graph.graph import Graph
from ndsm.graph.sentences import capitalised_terms


def write_dump(graph: Graph, path: Path, sentences: bool = False) -> str:
    """Returns what the dump holds, in words."""
    if graph.connection.folder is None:
        raise InputError(
            "A dump is made from a network's folder. For another server, use its own neo4j-admin."
        )
    withhold = bool(graph.manifest["corpus"]) and not sentences
    blobs = _shareable_blobs(graph) if withhold else {}
    manifest = deepcopy(graph.manifest)
    manifest["credit"] = CREDIT
    for source in manifest["sources"]:
        source["name"] = shown_name(source)
    if not sentences:
        manifest["sources"] = privacy.without_file_names(manifest["sources"])
        manifest["notes"] = []  # They name files, and words that were left out.
        manifest["blobs"].pop(Key.TEXT, None)

    def redact(driver: neo4j.Driver) -> None:
        for table in (
            (Key.TEXT, parts_table(Key.TEXT), Key.QUOTES, *map(parts_table, blobs)) if withhold else ()
        ):
            delete_rows(driver, table)
        for name, data in blobs.items():
            add_blob(driver, manifest, name, data)
        write_manifest(driver, manifest)

    with (
        stage("Dumping"),
        naming_full_disk("Could not write the dump", path.parent, graph.connection.folder, cache_folder()),
    ):
        dump(graph.connection.store, path, redact if withhold or manifest != graph.manifest else None)
    if withhold:
        return f"the network without its corpus's sentences or its files' names; {option('sentences', True)} keeps them"
    return "the whole network, with its files' names and any sentences" if sentences else "the whole network"


def _shareable_blobs(graph: Graph) -> dict[str, bytes]:
    """The records that take the place of those with rare words, or that stand in for the sentences."""
    lexicon, records = graph.lexicon, graph.records
    counts = graph.layer("association").arrays["sentences"]
    if rare := np.flatnonzero((counts > 0) & (counts < privacy.MIN_SHARED_SENTENCES)).tolist():
        raise InputError(
            f"A word of under {privacy.MIN_SHARED_SENTENCES} sentences gives them away by its edges, and this network "
            f"has such words: {first_few([lexicon.names[word] for word in rare], 5)}. Build it again with "
            f"{option('sentences', False)}, which leaves them out. If the corpus may be shared, "
            f"export with {option('sentences', True)}."
        )
    blobs: dict[str, bytes] = {Key.WITHHELD: pack_arrays({"capitalised_terms": capitalised_terms(graph)})}
    if records.has(Key.TERMS):
        terms = TermCandidates.unpack(records.arrays(Key.TERMS))
        blobs[Key.TERMS] = pack_arrays(privacy.shareable_terms(lexicon, terms).pack())
    if records.has(Key.ABBREVIATIONS):
        defined = unpack_abbreviations(records.blob(Key.ABBREVIATIONS))
        blobs[Key.ABBREVIATIONS] = pack_abbreviations(privacy.shareable_abbreviations(lexicon, defined))
    return blobs
