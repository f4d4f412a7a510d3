"""Reads an ontology as concepts in one language, and as a table with a row for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ndsm.core.errors import InputError, need_extra
from ndsm.core.io.cells import SAMPLE_LINES, Row
from ndsm.core.io.columns import Table
from ndsm.core.io.files import open_text, plain_suffix
from ndsm.core.io.ontologies import statements as fields
from ndsm.core.io.ontologies import tbx
from ndsm.core.io.ontologies.obo import obo_statements
from ndsm.core.io.ontologies.rdf import Triples
from ndsm.core.io.ontologies.statements import INEXACT_SYNONYMS, Statement
from ndsm.core.io.plain_text import FORMATS_READ, ONTOLOGIES_READ, ONTOLOGY_SUFFIXES
from ndsm.core.messages import first_few, notice

HEADER = ("label", "id", "synonyms", "definition", "notation", "broader")
MAX_CHARACTERS = 200_000_000
_XML = re.compile(r"\s*<(\?xml|!|[\w:]+\s+[\w:]+\s*=|tbx>|martif>)")


class OntologyConcept(NamedTuple):
    """A link is its name and another concept's ID. An inexact synonym is its field and its text."""

    label: str
    synonyms: list[str]
    definition: str
    notation: str
    links: list[tuple[str, str]]
    inexact_synonyms: list[tuple[str, str]]


@dataclass(frozen=True)
class Ontology:
    """The concepts by ID, in order, and the IDs of the obsolete ones. `language` is empty if no label has a tag."""

    concepts: dict[str, OntologyConcept]
    obsolete: list[str]
    language: str
    notes: list[str]


def is_ontology(path: Path) -> bool:
    return plain_suffix(path) in ONTOLOGY_SUFFIXES


def read_ontology(path: Path, encoding: str = "utf-8", language: str | None = None) -> Ontology:
    """The labels are those in `language`, or else in the file's commonest. A concept with none there keeps another's.

    Of several preferred labels, such as a British and an American one, the rest become synonyms.
    """
    if not is_ontology(path):
        raise InputError(f"Cannot read {path} as an ontology. Give {ONTOLOGIES_READ}.")
    described: dict[str, dict[str, list[Statement]]] = defaultdict(lambda: defaultdict(list))
    for statement in _statements(path, encoding):
        described[statement.concept][statement.field].append(
            statement._replace(value=" ".join(statement.value.split()))
        )
    obsolete = [
        concept
        for concept, own in described.items()
        if any(said.value in ("true", "1") for said in own[fields.OBSOLETE])
    ]
    current = sorted(described.keys() - obsolete)
    labels = {
        concept: [label for label in described[concept][fields.LABEL] if label.value] for concept in current
    }
    tags = Counter(sorted(_language(label.language) for own in labels.values() for label in own))
    if not tags:
        raise InputError(f"{path} has no concept with a label. {FORMATS_READ}")
    chosen = _language(language or "")
    chosen = chosen if language and chosen in tags else tags.most_common(1)[0][0]
    # A comment is an editor's remark, unless the file has no other place for its definitions.
    has_definitions = any(own[fields.DEFINITION] for own in described.values())
    defining = fields.DEFINITION, fields.SCOPE_NOTE, *[fields.COMMENT] * (not has_definitions)
    concepts = {
        concept: _concept(described[concept], min(own, key=partial(_preference, chosen)), chosen, defining)
        for concept, own in labels.items()
        if own
    }
    left_out = {
        "obsolete concepts": sorted(obsolete),
        "concepts with no label": [concept for concept in current if not labels[concept]],
        "definitions that are links with no text": [
            concept
            for concept in concepts
            if {said.value for said in described[concept][fields.DEFINITION]} == {""}
        ],
    }
    notes = [
        f"{path.name}: {what} are left out ({first_few(ids, 3)})." for what, ids in left_out.items() if ids
    ]
    return Ontology(concepts, obsolete, chosen, notes)


def _concept(
    own: dict[str, list[Statement]], label: Statement, language: str, defining: Iterable[str]
) -> OntologyConcept:
    wanted = "", language, _language(label.language)

    def texts(*names: str) -> list[str]:
        return sorted(
            {said.value for name in names for said in own[name] if _language(said.language) in wanted} - {""}
        )

    links = sorted(own.keys() - {*fields.TEXTS, *INEXACT_SYNONYMS.values()})
    return OntologyConcept(
        label.value,
        [synonym for synonym in texts(fields.LABEL, fields.SYNONYM) if synonym != label.value],
        " | ".join(next(filter(None, map(texts, defining)), ())),
        " | ".join(texts(fields.NOTATION)),
        [(name, other) for name in links for other in texts(name)],
        [(name, text) for name in INEXACT_SYNONYMS.values() for text in texts(name)],
    )


def ontology_table(path: Path, encoding: str = "utf-8", language: str | None = None) -> Table:
    """Several values in a cell are separated by bars."""
    ontology, cells = read_ontology(path, encoding, language), []
    for name, concept in ontology.concepts.items():
        broader = (other for link, other in concept.links if link == fields.BROADER)
        synonyms = " | ".join(concept.synonyms)
        cells.append(
            (concept.label, name, synonyms, concept.definition, concept.notation, " | ".join(broader))
        )
    notice("\n".join(ontology.notes))
    if inexact := [text for concept in ontology.concepts.values() for _, text in concept.inexact_synonyms]:
        notice(f"{path.name}: synonyms that are not exact are left out ({first_few(inexact, 3)}).")
    kept = [index for index in range(len(HEADER)) if any(row[index] for row in cells)]
    rows = [Row(line, [row[index] for index in kept]) for line, row in enumerate(cells, 1)]
    return Table(str(path), [HEADER[index] for index in kept], True, rows[:SAMPLE_LINES], iter(rows))


def _statements(path: Path, encoding: str) -> Iterator[Statement]:
    need_extra("ontology", "obonet", "pyoxigraph")
    with open_text(path, encoding) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"An ontology may have {MAX_CHARACTERS:,} characters, and {path} has more.")
    try:
        if plain_suffix(path) == ".obo":
            yield from obo_statements(text)
        elif _XML.match(text):
            yield from _xml_statements(text)
        else:
            is_json = plain_suffix(path) == ".jsonld"
            yield from Triples(text, "application/ld+json" if is_json else "text/turtle").statements()
    except (SyntaxError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:300].rstrip(".")
        raise InputError(f"{path} cannot be read as an ontology: {cause}. {FORMATS_READ}") from error


def _xml_statements(text: str) -> Iterator[Statement]:
    """libxml2 writes the entities out, and refuses those that multiply."""
    from lxml import etree

    root = etree.fromstring(
        text.strip().encode(), etree.XMLParser(encoding="utf-8", resolve_entities="internal")
    )
    if (name := etree.QName(root).localname) in tbx.ROOTS:
        return tbx.tbx_statements(root)
    if name == "Ontology":
        raise ValueError("it is OWL/XML. Save it as RDF/XML or Turtle")
    return Triples(etree.tostring(root, encoding="unicode"), "application/rdf+xml").statements()


def _preference(language: str, label: Statement) -> tuple[bool, str, bool, str]:
    """A label in the chosen language comes first, and one for no region before a regional one."""
    return (
        _language(label.language) != language,
        _language(label.language),
        "-" in label.language,
        label.value,
    )


@cache
def _language(tag: str) -> str:
    """A tag's language: `en` for en-GB, and for eng."""
    from langcodes import Language, tag_is_valid

    first = tag.partition("-")[0].lower()
    return (Language.get(first).language or "") if tag_is_valid(first) else first
