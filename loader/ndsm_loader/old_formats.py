"""Moves what formats 1 and 2 kept in records into the graph. No other code knows how those formats lay it out.

Every step may be taken again after an interruption, since the old records are deleted only at the very end.
"""

import base64
import json
import zlib
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any, cast

import numpy as np
import zstandard
from ndsm_queries import query

from ndsm.core.encoder.files import ENGLISH, take_note
from ndsm.core.errors import NdsmError
from ndsm.core.measures import topology
from ndsm.core.measures.nearest import nearest
from ndsm.core.messages import command
from ndsm.core.store import codecs
from ndsm.core.store.cache import Cache
from ndsm.core.store.manifest import CREDIT, Source, StoredManifest, unpack_manifest
from ndsm.core.store.schema import FORMAT, LAYERS, LEXICAL_KINDS, Key, layer_arrays
from ndsm.core.store.senses import SenseIndex, Use
from ndsm.core.store.terms import TermCandidates
from ndsm.core.store.text import STARTS_SENTENCE, TextIndex, TextRow, pack_json, unpack_json
from ndsm.core.text.languages import Rules, rules_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.threads import blocks
from ndsm.core.wordnet.database import read_wordnet, wordnet_folder
from ndsm.core.wordnet.dictionary import NAME_WEIGHT, Dictionary
from ndsm.graph.connection import Connection
from ndsm.graph.graph import Graph
from ndsm.graph.records import Records, decoding
from ndsm.graph.text import StoredText
from ndsm.graph.texts import padded
from ndsm.graph.topology import links_of
from ndsm.graph.updates import OWN_RECORDS, WRITE_RECORDS, add_arrays, write_rows
from ndsm.similarity.fused.weights import current_name
from ndsm_loader.layers import facts
from ndsm_loader.layers.bolt_writer import BoltWriter
from ndsm_loader.layers.draft import store_ranked_edges
from ndsm_loader.layers.forms import store_forms
from ndsm_loader.layers.senses import describe_senses, sense_keys
from ndsm_loader.layers.writer import vector_column

RECORDS_PER_TRANSACTION = 50
OLD_RECORDS = (
    *("lexicon", "usage", "patterns", "terms", "abbreviations", "senses", "quotes"),
    *("context", "vectors", "encoder", "apsyn", "response"),
    *map(layer_arrays, ("context", "vectors", "apsyn", "response")),
    *(f"{kind}.{copy}" for kind in (*LAYERS, *LEXICAL_KINDS) for copy in ("edges", "links")),
)
OLD_RULES = (
    "This network was built without its language's rules for case, elision and stop words, so some words may be "
    "wrongly merged or split, as German Reis and Reise are. A rebuild with {} mends them."
)


def old_manifest(connection: Connection, properties: dict[str, Any], version: int) -> StoredManifest:
    entries = {name: value for name, value in properties.items() if name not in ("format", "upgrading")}
    with decoding(connection, "manifest"):
        if version > 1:
            return unpack_manifest(entries | {"format": FORMAT})
        return cast(
            StoredManifest,
            {name: json.loads(text) for name, text in entries.items()} | {"format": FORMAT, "credit": CREDIT},
        )


def move_into_graph(connection: Connection, manifest: StoredManifest, version: int, cache: Cache) -> None:
    """Write the new nodes, properties and edges. The manifest is brought up to date, but is not stored."""
    records, writer = (
        Records(connection, manifest, lambda: manifest["words"]),
        BoltWriter(connection, manifest),
    )
    if version == 1:
        _add_checksums(connection)
        _keep_quotes_as_text(records)
        connection.write("MATCH (:Word)-[edge:BROADER|OPPOSITE]->(:Word) SET edge.source = 'corpus'")
    writer.adopt("Word", manifest["words"])
    lexicon = _lexicon(records)
    _move_profiles(records, writer, lexicon)
    store_forms(writer, lexicon, _move_senses(records, writer) if "senses" in manifest else None)
    if manifest["corpus"]:
        _move_corpus(records, writer)
    samples = records.arrays(Key.CALIBRATION)
    add_arrays(
        connection,
        manifest,
        Key.CALIBRATION,
        {current_name(name): samples[name] for name in samples} | samples,
    )
    manifest["blobs"] = {name: parts for name, parts in manifest["blobs"].items() if name not in OLD_RECORDS}
    if version == 1:
        _describe(Graph(connection, cache, manifest))


def _add_checksums(connection: Connection) -> None:
    keys = connection.one(f"{OWN_RECORDS} RETURN collect(record.key)")[0]
    for block in blocks(len(keys), RECORDS_PER_TRANSACTION):
        unchecked = []
        for key, text in zip(keys[block], connection.one(query("records"), keys=keys[block])[0], strict=True):
            try:
                codecs.unpack_record(key, text)
            except ValueError:
                unchecked.append({"key": key, "data": codecs.pack_record(key, base64.b64decode(text))})
        connection.write(WRITE_RECORDS, records=unchecked)


def _keep_quotes_as_text(records: Records) -> None:
    """Format 1 has only its example sentences, in rows of lines. Each becomes a form, and a sentence of one token."""
    connection = records.connection
    count = connection.one("RETURN COUNT { (record:Record WHERE record.key STARTS WITH 'quotes/') }")[0]
    rows = [zstandard.decompress(row) + b"\n" for row in records.rows("quotes", range(count))]
    bounds = np.cumsum([0, *(row.count(b"\n") for row in rows)])
    for number, tokens in enumerate(map(np.arange, bounds, bounds[1:])):
        row = TextRow(tokens, np.full(len(tokens), STARTS_SENTENCE, np.uint8), np.zeros((1, 4)))
        write_rows(connection, Key.TEXT, [(number, row.pack())])
    index = TextIndex(bounds[:-1], np.frombuffer(b"".join(rows), np.uint8), np.zeros(0), pack_json([""]))
    add_arrays(connection, records.manifest, Key.TEXT, index._asdict())


def _lexicon(records: Records) -> Lexicon:
    """Format 1 stored no rules and no inflections, and its nouns are in lower case."""
    stored = json.loads(records.blob("lexicon"))
    settings, rules, packed = (stored.pop(name, None) for name in ("normaliser", "rules", "packed_lemmas"))
    plain = replace(rules_of(settings["language"]), noun_capitals=False, nouns=frozenset())
    normaliser = Normaliser(**settings, own_rules=Rules.from_dict(rules) if rules else plain)
    return Lexicon(
        normaliser, **stored, lemmas=packed and json.loads(zlib.decompress(base64.b64decode(packed)))
    )


def _move_profiles(records: Records, writer: BoltWriter, lexicon: Lexicon) -> None:
    for layer, entry in records.manifest["layers"].items():
        present = np.flatnonzero(records.arrays(layer_arrays(layer))["present"]).tolist()
        profiles = zip(present, records.rows(layer, present), strict=True)
        if entry["kind"] == "vectors":
            vectors = np.zeros((len(lexicon), entry["dimensions"]), np.float32)
            for word, data in profiles:
                vectors[word] = codecs.unpack_vector(data)
            writer.properties(0, vector_column(layer, vectors))
        elif entry["kind"] == "ranks":
            stored = dict(profiles)
            tops = (codecs.unpack_ids(stored.get(word, b"")).tolist() for word in range(len(lexicon)))
            facts.store_top_contexts(writer, padded(tops))
        elif (
            entry["kind"] == "strengths" and entry["cut"]
        ):  # Only the records had the responses past the depth.
            stored = dict(profiles)
            rows = [codecs.unpack_sparse(stored.get(word, b"")) for word in range(len(lexicon))]
            ids, weights, _ = nearest(rows, lexicon.alphabetical, max(len(row[0]) for row in rows))
            records.connection.write(
                "MATCH (:Word)-[edge:RESPONSE|RESPONSE_FAR WHERE edge.rank > $depth]->() DELETE edge",
                depth=entry["depth"],
            )
            store_ranked_edges(writer, layer, ids, weights, entry["depth"])
            entry |= {"depth": ids.shape[1], "cut": False, "edges": int((ids >= 0).sum())}


def _move_senses(records: Records, writer: BoltWriter) -> tuple[Dictionary, int]:
    old = records.arrays("senses")
    entries = np.repeat(np.array(unpack_json(old["entries"]), object), np.diff(old["offsets"]))
    priors = old["priors"] * np.where(old["capitalised"], NAME_WEIGHT, 1)
    uses = map(
        Use,
        entries,
        range(len(entries)),
        *(array.tolist() for array in (old["senses"], priors, old["capitalised"])),
    )
    dictionary = Dictionary(
        SenseIndex.of(
            uses,
            **{name: old[name] for name in ("pos", "categories", "marks")},
            **{name: unpack_json(old[name]) for name in ("irregular", "cues")},
        )
    )
    # A record has the profiles of 16 senses, or after them of 16 words. Each is a vector, and 80 bytes of walks.
    count, dimensions = len(old["pos"]), records.manifest["senses"]["dimensions"]
    profiles = b"".join(records.rows("senses", range(len(blocks(count + records.manifest["words"], 16)))))
    vectors = np.frombuffer(profiles, np.int8).reshape(-1, dimensions + 80)[:, :dimensions].copy()
    first = writer.adopt("Sense", count)
    definitions = dict(
        map(tuple, records.connection.write("MATCH (sense:Sense) RETURN sense.id, sense.definition"))
    )
    defined = [definitions.get(sense) or "" for sense in range(count)]
    describe_senses(writer, first, dictionary, defined, vectors[:count])
    writer.properties(0, vector_column("gloss", vectors[count:]))
    try:
        writer.properties(first, sense_keys(read_wordnet(wordnet_folder()), count))
    except NdsmError as error:
        records.manifest["notes"].append(
            f"The senses have no keys, as the upgrade could not add them. {error}"
        )
    return dictionary, first


def _move_corpus(records: Records, writer: BoltWriter) -> None:
    facts.store_usage(writer, records.arrays("usage"))
    facts.store_abbreviations(writer, json.loads(records.blob("abbreviations")))
    patterns = records.arrays("patterns")
    cited = None if records.has(Key.WITHHELD) else StoredText(records).sentences(patterns["quote"].tolist())
    facts.store_patterns(writer, patterns, cited)
    if records.has("terms"):
        terms = records.arrays("terms")
        columns = (terms[name] for name in TermCandidates._fields[1:])
        records.manifest["terms"] = facts.store_terms(
            writer, TermCandidates(unpack_json(terms["names"]), *columns)
        )


def _describe(graph: Graph) -> None:
    """Add what the manifest of format 1 lacks: the small-world figures, hashes, and a note on the language's rules."""
    lexicon, manifest = graph.lexicon, graph.manifest
    for layer in graph.layers.values():
        layer.entry["shape"].update(
            topology.small_world(links_of(graph, layer), lexicon.names, lexicon.offensive)
        )
    for source in manifest["sources"]:
        _modernise(source)
    if lexicon.normaliser.language != "en" and (manifest["corpus"] or "vectors" not in graph.layers):
        manifest["notes"].append(OLD_RULES.format(command("build")))


def _modernise(source: Source) -> None:
    """Format 1 has no hash of MiniLM's tokenizer, and names any other encoder by the whole path of its folder."""
    if (source["name"], source["sha256"]) == (ENGLISH["name"], ENGLISH["sha256"]):
        source.update(ENGLISH)
    elif (path := PureWindowsPath(source["name"])).root:
        take_note(source, source["name"])
        source["name"] = path.name
