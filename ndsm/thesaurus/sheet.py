"""The sheet of proposals that a terminologist decides on, and its export as SKOS."""

from collections import Counter
from pathlib import Path
from urllib.parse import quote

from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.thesaurus.proposals import Proposal, proposals
from ndsm_loader.errors import InputError, check_choice, need_extra
from ndsm_loader.io.files import write_whole
from ndsm_loader.io.tables import Row, read_table
from ndsm_loader.text.tokens import fold

COLUMNS = ("term", "relation", "other", "decision", "comment", "evidence")
RELATIONS = ("synonym", "broader", "narrower", "related")
ACCEPTED, REJECTED = (
    ("accept", "accepted", "yes", "y", "x", "ok", "1", "true"),
    ("reject", "rejected", "no", "n", "0", "false", "", "?"),
)
FORMATS = {".ttl": "turtle", ".rdf": "xml", ".xml": "xml", ".nt": "nt", ".jsonld": "json-ld"}


def _read(path: Path, encoding: str) -> tuple[list[str], list[Row]]:
    """The sheet, with its columns in the usual order and then the user's own."""
    with read_table(path, encoding, ["decision"]) as table:
        places = [table.find(name) for name in COLUMNS]
        if None in places[:4]:
            raise InputError(
                f"{path} is not a thesaurus sheet, with columns {', '.join(COLUMNS[:4])}. It is left alone."
            )
        own = [place for place in range(len(table.header)) if place not in places]
        rows = [
            Row(row.line, ["" if place is None else row.cells[place] for place in (*places, *own)])
            for row in table.rows
        ]
        return [*COLUMNS, *(table.header[place] for place in own)], rows


def _pair(term: str, other: str) -> frozenset[str]:
    return frozenset((fold(term.strip()), fold(other.strip())))


def draft(graph: Graph, path: Path, top: int = 300, encoding: str = "utf-8") -> Report:
    """Write the sheet, or bring it up to date. Every row that the user has written in, or added, stays."""
    header, rows = _read(path, encoding) if path.exists() else (list(COLUMNS), [])
    kept = [
        row.cells
        for row in rows
        if any(map(str.strip, [*row.cells[3:5], *row.cells[6:]])) or not row.cells[5].strip()
    ]
    settled = {_pair(cells[0], cells[2]) for cells in kept}
    new = [own for own in proposals(graph, top) if _pair(own.term, own.other) not in settled]
    written = [
        *kept,
        *([*own[:3], "", "", own.evidence, *[""] * (len(header) - len(COLUMNS))] for own in new),
    ]
    sheets.save(path, header, written)
    facts = {
        "Sheet": f"{path}: {len(kept):,} rows of yours kept, and {len(new):,} proposals to decide on.",
        "Next": f"Under `decision`, write accept, reject, or the right relation ({', '.join(RELATIONS)}).",
        "Note": "Build with --encoder and --find-terms for better proposals."
        * ("encoder" not in graph.layers or not graph.lexicon.terms),
    }
    return Report(("relation", "proposals"), Counter(own.relation for own in new).most_common(), facts)


def accepted(path: Path, encoding: str = "utf-8") -> list[Proposal]:
    found = []
    for row in _read(path, encoding)[1]:
        term, relation, other, decision = (cell.strip() for cell in row.cells[:4])
        relation = (relation if decision.lower() in ACCEPTED else decision).lower()
        if decision.lower() in REJECTED:
            continue
        if relation not in RELATIONS or not (term and other):
            raise InputError(
                f"{path}, line {row.line}: a row needs two terms, and accept, reject or one of "
                f"{', '.join(RELATIONS)}; it has {relation!r}."
            )
        found.append(
            Proposal(other, "broader", term, "")
            if relation == "narrower"
            else Proposal(term, relation, other, "")
        )
    if not found:
        raise InputError(f"{path} has no accepted row. Write `accept` under `decision`.")
    return found


def export_skos(
    sheet: Path, target: Path, language: str, base: str, replace: bool = False, encoding: str = "utf-8"
) -> Report:
    """Synonyms make one concept, whose preferred label is the first that stands under `term`."""
    need_extra("skos", "rdflib")
    import networkx as nx
    import rdflib
    from rdflib.namespace import RDF, SKOS

    check_choice("SKOS format", target.suffix.lower(), FORMATS)
    if ":" not in base or quote(base, safe=":/#%") != base:
        raise InputError(f"--base must be a URI, such as urn:thesaurus:, and not {base!r}.")
    sheets.free(target, replace)
    rows = accepted(sheet, encoding)
    synonyms = nx.Graph((row.term, row.other) for row in rows if row.relation == "synonym")
    alternatives = {row.other for row in rows if row.relation == "synonym"}
    synonyms.add_nodes_from(label for row in rows for label in (row.term, row.other))
    order = {label: (label in alternatives, place) for place, label in enumerate(synonyms)}
    preferred = {
        label: min(group, key=order.__getitem__)
        for group in nx.connected_components(synonyms)
        for label in group
    }
    links = {
        kind: sorted({(preferred[row.term], preferred[row.other]) for row in rows if row.relation == kind})
        for kind in ("broader", "related")
    }
    hierarchy = nx.DiGraph(links["broader"])
    hierarchy.add_nodes_from(preferred.values())
    if not nx.is_directed_acyclic_graph(hierarchy):
        cycle = [narrow for narrow, _ in nx.find_cycle(hierarchy)]
        raise InputError(
            f"The accepted rows make a term broader than itself: {' < '.join([*cycle, cycle[0]])}. Reject one of them."
        )
    clashing = [
        (a, b) for a, b in links["related"] if nx.has_path(hierarchy, a, b) or nx.has_path(hierarchy, b, a)
    ]
    skos, scheme = rdflib.Graph(), rdflib.URIRef(base)
    uris = {label: rdflib.URIRef(base + quote(label, safe="")) for label in preferred.values()}
    skos.add((scheme, RDF.type, SKOS.ConceptScheme))
    for label, concept in preferred.items():
        skos.add(
            (
                uris[concept],
                SKOS.prefLabel if label == concept else SKOS.altLabel,
                rdflib.Literal(label, lang=language),
            )
        )
    for concept, uri in uris.items():
        skos.add((uri, RDF.type, SKOS.Concept)).add((uri, SKOS.inScheme, scheme))
        if not hierarchy.out_degree(concept):
            skos.add((scheme, SKOS.hasTopConcept, uri))
    for kind, converse in (("broader", "narrower"), ("related", "related")):
        for a, b in (link for link in links[kind] if kind == "broader" or link not in clashing):
            skos.add((uris[a], SKOS[kind], uris[b])).add((uris[b], SKOS[converse], uris[a]))
    write_whole(target, skos.serialize(format=FORMATS[target.suffix.lower()]))
    left_out = "SKOS forbids `related` inside a concept or along a hierarchy: " + "; ".join(
        map(", ".join, clashing)
    )
    counts = (
        len(uris),
        len(preferred) - len(uris),
        len(links["broader"]),
        len(links["related"]) - len(clashing),
    )
    return Report(
        ("concepts", "synonyms", "broader", "related"),
        [counts],
        {"Wrote": str(target), "Left out": left_out * bool(clashing)},
    )
