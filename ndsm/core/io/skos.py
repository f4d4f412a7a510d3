"""Reads a SKOS file as a table with a row for each concept."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ndsm.core.errors import InputError, need_extra
from ndsm.core.io.cells import SAMPLE_LINES, Row
from ndsm.core.io.columns import Table
from ndsm.core.io.files import plain_suffix, text_lines
from ndsm.core.io.plain_text import FORMATS_READ
from ndsm.core.messages import first_few, notice

if TYPE_CHECKING:
    from rdflib import Graph

FORMATS = {".ttl": "turtle", ".rdf": "xml", ".xml": "xml", ".nt": "nt", ".jsonld": "json-ld"}
HEADER = ("label", "id", "synonyms", "definition", "notation", "broader")


def is_skos(path: Path) -> bool:
    return plain_suffix(path) in FORMATS


def read_skos(path: Path, encoding: str = "utf-8", language: str | None = None) -> Table:
    """The concepts in the order of their URIs. Several values in a cell are separated by bars.

    The labels are those in `language`, or else in the file's commonest. A concept with none there keeps another's.
    Of several preferred labels, such as a British and an American one, the rest become synonyms.
    """
    need_extra("skos", "rdflib")
    from rdflib import OWL, RDF, SKOS, Literal, Namespace

    graph, extended = _parsed(path, encoding), Namespace("http://www.w3.org/2008/05/skos-xl#")

    def labels(concept: Any, *kinds: str) -> list[Any]:
        paths = (SKOS[kind] | extended[kind] / extended.literalForm for kind in kinds)
        return [label for route in paths for label in graph.objects(concept, route)]

    def notes(concept: Any, kind: Any) -> list[Any]:
        """A note is a text, or a resource that has one as its value."""
        return [note for note in graph.objects(concept, kind | kind / RDF.value) if isinstance(note, Literal)]

    schemes = {
        subject
        for kind in (SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection)
        for subject in graph.subjects(None, kind)
    }
    labelled = {*graph.subjects(SKOS.prefLabel), *graph.subjects(extended.prefLabel)} - schemes
    retired = {concept for concept, value in graph.subject_objects(OWL.deprecated) if str(value) == "true"}
    preferred = {concept: labels(concept, "prefLabel") for concept in sorted(labelled - retired, key=str)}
    tags = Counter(sorted(_language(label) for names in preferred.values() for label in names))
    if not tags:
        raise InputError(f"{path} has no SKOS concept with a preferred label. {FORMATS_READ}")
    if left_out := sorted(map(str, labelled & retired)):
        notice(f"{path}: deprecated concepts are left out ({first_few(left_out)}).")
    chosen = (
        _language_code(language)
        if language and _language_code(language) in tags
        else tags.most_common(1)[0][0]
    )
    rows: list[Row] = []
    linked = []
    for concept, names in preferred.items():
        if not names:
            continue
        if (concept, SKOS.definition, None) in graph and not notes(concept, SKOS.definition):
            linked.append(str(concept))
        label = min(names, key=partial(_preference, chosen))
        wanted = ("", chosen, _language(label))
        others = (
            name
            for name in labels(concept, "prefLabel", "altLabel", "hiddenLabel")
            if str(name) != str(label)
        )
        cells = (
            _joined(others, wanted),
            _joined(notes(concept, SKOS.definition), wanted)
            or _joined(notes(concept, SKOS.scopeNote), wanted),
            _joined(graph.objects(concept, SKOS.notation), wanted),
            _joined(graph.objects(concept, SKOS.broader | ~SKOS.narrower), wanted),
        )
        rows.append(Row(len(rows) + 1, [str(label), str(concept), *cells]))
    if linked:
        notice(f"{path}: definitions that are links with no text are left out ({first_few(linked)}).")
    kept = [index for index in range(len(HEADER)) if any(row.cells[index] for row in rows)]
    rows = [Row(line, [cells[index] for index in kept]) for line, cells in rows]
    return Table(str(path), [HEADER[index] for index in kept], True, rows[:SAMPLE_LINES], iter(rows))


def _parsed(path: Path, encoding: str) -> "Graph":
    from rdflib import Graph

    text, kind = "".join(text_lines(path, encoding)), FORMATS[plain_suffix(path)]
    try:
        if kind == "json-ld":
            json.loads(text, object_hook=_refuse_remote_context)
        return Graph().parse(data=_expanded(text) if kind == "xml" else text, format=kind)
    except Exception as error:  # rdflib's parsers share no narrower class.
        cause = " ".join(str(error).split())[:300].rstrip(".")
        raise InputError(f"{path} cannot be read as SKOS ({kind}): {cause}. {FORMATS_READ}") from error


def _expanded(xml: str) -> str:
    """XML with its entities written out. libxml2 refuses those that multiply, which would stall rdflib."""
    from lxml import etree

    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal")
    return etree.tostring(etree.fromstring(xml.encode(), parser), encoding="unicode")


def _refuse_remote_context(node: dict[str, Any]) -> dict[str, Any]:
    """Refuse a JSON-LD context that is given by its address, which rdflib would fetch."""
    context = node.get("@context")
    if "@import" in node or any(isinstance(item, str) for item in _flat(context)):
        raise ValueError("its context is in another file, which ndsm does not fetch. Save it as Turtle.")
    return node


def _flat(value: Any) -> list[Any]:
    return [leaf for item in value for leaf in _flat(item)] if isinstance(value, list) else [value]


def _preference(language: str, label: Any) -> tuple[bool, str, bool, str]:
    """A label in the chosen language comes first, and one for no region before a regional one."""
    is_regional = "-" in (getattr(label, "language", None) or "")
    return _language(label) != language, _language(label), is_regional, str(label)


def _language(value: Any) -> str:
    return _language_code(getattr(value, "language", None) or "")


@cache
def _language_code(tag: str) -> str:
    """A tag's language: `en` for en-GB, and for eng."""
    from langcodes import Language, tag_is_valid

    first = tag.partition("-")[0].lower()
    return (Language.get(first).language or "") if tag_is_valid(first) else first


def _joined(values: Iterable[Any], languages: Iterable[str]) -> str:
    return " | ".join(sorted({str(value) for value in values if _language(value) in languages}))
