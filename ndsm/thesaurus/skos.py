"""Exports a sheet's accepted rows as SKOS."""

from pathlib import Path
from urllib.parse import quote

from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.thesaurus.proposals import Proposal
from ndsm.thesaurus.sheet import accepted
from ndsm_loader.errors import InputError, check_choice, need_extra
from ndsm_loader.io.files import write_whole
from ndsm_loader.messages import option

BASE = "urn:thesaurus:"
FORMATS = {".ttl": "turtle", ".rdf": "xml", ".xml": "xml", ".nt": "nt", ".jsonld": "json-ld"}
Links = set[tuple[str, str]]


def export_skos(sheet: Path, target: Path, language: str, base: str, replace: bool, encoding: str) -> Report:
    need_extra("skos", "rdflib")
    from rdflib import RDF, SKOS, Graph, Literal, URIRef

    check_choice("SKOS format", target.suffix.lower(), FORMATS)
    prefix = _prefix(base)
    sheets.free(target, replace)
    rows = accepted(sheet, encoding)
    preferred = _preferred_labels(rows)
    broader, related = (
        {(preferred[row.term], preferred[row.other]) for row in rows if row.relation == relation}
        for relation in ("broader", "related")
    )
    clashing = _along_hierarchy(related, broader)
    related -= clashing
    uris = {concept: URIRef(prefix + quote(concept, safe="")) for concept in preferred.values()}
    skos = Graph().add((URIRef(base), RDF.type, SKOS.ConceptScheme))
    for label, concept in preferred.items():
        skos.add(
            (uris[concept], SKOS.prefLabel if label == concept else SKOS.altLabel, Literal(label, language))
        )
    for kind, converse, links in (
        (SKOS.broader, SKOS.narrower, broader),
        (SKOS.related, SKOS.related, related),
    ):
        for a, b in sorted(links):
            skos.add((uris[a], kind, uris[b])).add((uris[b], converse, uris[a]))
    for uri in uris.values():
        skos.add((uri, RDF.type, SKOS.Concept)).add((uri, SKOS.inScheme, URIRef(base)))
        if (uri, SKOS.broader, None) not in skos:
            skos.add((URIRef(base), SKOS.hasTopConcept, uri))
    write_whole(target, skos.serialize(format=FORMATS[target.suffix.lower()]))
    left_out = "; ".join(map(", ".join, sorted(clashing)))
    why = f"SKOS forbids `related` inside a concept or along a hierarchy: {left_out}" if clashing else ""
    counts = len(uris), len(preferred) - len(uris), len(broader), len(related)
    return Report(
        ("concepts", "synonyms", "broader", "related"), [counts], {"Wrote": str(target), "Left out": why}
    )


def _prefix(base: str) -> str:
    """What each concept's URI starts with: the base, and a separator if it ends in none."""
    if ":" not in base or quote(base, safe=":/#%") != base:
        raise InputError(f"{option('base')} must be a URI, such as {BASE}, and not {base!r}.")
    separator = ":" if base.lower().startswith("urn:") else "/"
    return base + separator if base[-1].isalnum() else base


def _preferred_labels(rows: list[Proposal]) -> dict[str, str]:
    """Each label's concept. Synonyms make one, whose preferred label is the first that stands under `term`."""
    import networkx as nx

    synonyms = nx.Graph((row.term, row.other) for row in rows if row.relation == "synonym")
    synonyms.add_nodes_from(label for row in rows for label in (row.term, row.other))
    alternatives = {row.other for row in rows if row.relation == "synonym"}
    order = {label: (label in alternatives, place) for place, label in enumerate(synonyms)}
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
