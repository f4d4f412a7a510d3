"""Exports a sheet's accepted rows as SKOS."""

from pathlib import Path
from urllib.parse import quote

from ndsm.apps.thesaurus.sheet import Entry, first_id, read_entries
from ndsm.core.errors import InputError, check_choice, need_extra
from ndsm.core.io.files import write_whole
from ndsm.core.messages import first_few, option
from ndsm.io import sheets
from ndsm.results.report import Report

FORMATS = {".ttl": "turtle", ".rdf": "xml", ".xml": "xml", ".nt": "nt", ".jsonld": "json-ld"}
BASE = "urn:thesaurus:"
Links = set[tuple[str, str]]


def export_skos(sheet: Path, target: Path, language: str, base: str, replace: bool, encoding: str) -> Report:
    need_extra("skos", "rdflib")
    from rdflib import RDF, SKOS, Graph, Literal, URIRef

    check_choice("SKOS format", target.suffix.lower(), FORMATS)
    prefix = _prefix(base)
    sheets.free(target, replace)
    entries = read_entries(sheet, encoding)
    rows = [entry for entry in entries if entry.decision]
    preferred = _preferred_labels(rows)
    broader, narrower, related = (
        {(preferred[row.term], preferred[row.other]) for row in rows if row.relation == relation}
        for relation in ("broader", "narrower", "related")
    )
    broader |= {(narrow, broad) for broad, narrow in narrower}
    clashing = _along_hierarchy(related, broader)
    related -= clashing
    ids = _ids(entries, preferred)
    uris = {concept: URIRef(_uri(ids.get(concept), concept, prefix)) for concept in preferred.values()}
    skos, scheme = Graph(), URIRef(base)
    skos.add((scheme, RDF.type, SKOS.ConceptScheme))
    for label, concept in preferred.items():
        skos.add(
            (uris[concept], SKOS.prefLabel if label == concept else SKOS.altLabel, Literal(label, language))
        )
    for entry in entries:
        comment = entry.comment if entry.decision or not entry.other else ""
        for kind, text in ((SKOS.definition, entry.definition), (SKOS.note, comment)):
            if text and entry.term in preferred:
                skos.add((uris[preferred[entry.term]], kind, Literal(text, language)))
    for kind, converse, links in (
        (SKOS.broader, SKOS.narrower, broader),
        (SKOS.related, SKOS.related, related),
    ):
        for a, b in sorted(links):
            skos.add((uris[a], kind, uris[b])).add((uris[b], converse, uris[a]))
    for uri in uris.values():
        skos.add((uri, RDF.type, SKOS.Concept)).add((uri, SKOS.inScheme, scheme))
        if (uri, SKOS.broader, None) not in skos:
            skos.add((scheme, SKOS.hasTopConcept, uri))
    write_whole(target, skos.serialize(format=FORMATS[target.suffix.lower()]))
    left_out = "; ".join(map(", ".join, sorted(clashing)))
    unused = first_few([entry.term for entry in entries if entry.definition and entry.term not in preferred])
    unnumbered = first_few([label for label in uris if label not in ids])
    facts = {
        "Wrote": str(target),
        "Left out": left_out and f"SKOS forbids `related` inside a concept or along a hierarchy: {left_out}",
        "Not accepted": unused and f"These have a definition but no accepted row: {unused}.",
        "No ID": unnumbered and f"With nothing under `id`, a URI changes with its label: {unnumbered}.",
    }
    counts = len(uris), len(preferred) - len(uris), len(broader), len(related)
    return Report(("concepts", "synonyms", "broader", "related"), [counts], facts)


def _ids(entries: list[Entry], preferred: dict[str, str]) -> dict[str, str]:
    """Each concept's ID: the first in the sheet that belongs to one of its labels.

    An ID that stands beside several terms, as it does after a row is copied or edited, belongs to the one that it
    was made for, or else to the first. A label that was given an ID elsewhere keeps that.
    """
    given = [entry for entry in entries if entry.id and entry.term in preferred]
    made_for = {first_id(label): label for label in preferred}
    owners = {entry.id: made_for.get(entry.id, entry.term) for entry in reversed(given)}
    ids: dict[str, str] = {}
    for entry in sorted(given, key=lambda entry: bool(entry.other) and entry.id != first_id(entry.term)):
        if preferred[owners[entry.id]] == preferred[entry.term]:
            ids.setdefault(preferred[entry.term], entry.id)
    taken = [concept for concept in set(preferred.values()) - ids.keys() if concept in ids.values()]
    if taken:
        raise InputError(
            f"The ID {min(taken)!r} is also the label of a concept that has no ID. Give that one an ID."
        )
    return ids


def _uri(given: str | None, label: str, prefix: str) -> str:
    """An ID that is a whole URI stands as it is."""
    if given and ("://" in given or given.startswith("urn:")):
        return quote(given, safe=":/#%?=&")
    return prefix + quote(given or label, safe="")


def _prefix(base: str) -> str:
    """What each concept's URI starts with: the base, and a separator if it ends in none."""
    if ":" not in base or quote(base, safe=":/#%") != base:
        raise InputError(f"{option('base')} must be a URI, such as {BASE}, and not {base!r}.")
    separator = ":" if base.lower().startswith("urn:") else "/"
    return base + separator if base[-1].isalnum() else base


def _preferred_labels(rows: list[Entry]) -> dict[str, str]:
    """Each label's concept. Synonyms make one, whose preferred label is the first that stands under `term`."""
    import networkx as nx

    synonyms = nx.Graph((row.term, row.other) for row in rows if row.relation == "synonym")
    synonyms.add_nodes_from(label for row in rows for label in (row.term, row.other) if label)
    alternatives = {row.other for row in rows if row.relation == "synonym"}
    order = {label: (label in alternatives, index) for index, label in enumerate(synonyms)}
    groups = nx.connected_components(synonyms)
    return {label: min(group, key=order.__getitem__) for group in groups for label in group}


def _along_hierarchy(related: Links, broader: Links) -> Links:
    """The related links that join a concept to itself or to one above it. A cycle is an error."""
    import networkx as nx

    hierarchy = nx.DiGraph(sorted(broader))
    if not nx.is_directed_acyclic_graph(hierarchy):
        cycle = [narrow for narrow, _ in nx.find_cycle(hierarchy)]
        chain = " < ".join([*cycle, cycle[0]])
        raise InputError(f"The accepted rows make a term broader than itself: {chain}. Reject one of them.")
    above = nx.transitive_closure_dag(hierarchy).to_undirected()
    return {(a, b) for a, b in related if a == b or above.has_edge(a, b)}
