"""Reads TermBase eXchange files, in either version and either style."""

from collections.abc import Iterator
from typing import Any

from ndsm.core.io.ontologies import statements as fields
from ndsm.core.io.ontologies.statements import Statement

ROOTS = ("tbx", "martif")
STATUSES = ("preferred", "admitted", "", "superseded", "deprecated")
"""How the values of a term's status begin, from the best down."""
LINKS = dict.fromkeys(("superordinateConceptGeneric", "broaderConceptGeneric"), fields.BROADER)
_LANGUAGE = "string(ancestor-or-self::*[@xml:lang][1]/@xml:lang)"


def tbx_statements(root: Any) -> Iterator[Statement]:
    """In each language, the first term of the best status is the label. An entry with no ID goes by its number."""
    for number, entry in enumerate(root.iter("{*}conceptEntry", "{*}termEntry"), 1):
        concept = entry.get("id") or str(number)
        for section in entry.iter("{*}langSec", "{*}langSet"):
            for rank, term in enumerate(sorted(section.iter("{*}term"), key=_status)):
                yield Statement(
                    concept, fields.SYNONYM if rank else fields.LABEL, _text(term), term.xpath(_LANGUAGE)
                )
        for element in entry.iter("{*}*"):
            if (kind := _category(element)) == "definition":
                yield Statement(concept, fields.DEFINITION, _text(element), element.xpath(_LANGUAGE))
            elif kind in LINKS:
                yield Statement(concept, LINKS[kind], element.get("target") or _text(element))


def _category(element: Any) -> str:
    """One style has `<descrip type="definition">`, and the other `<basic:definition>`."""
    return element.get("type") or element.tag.rpartition("}")[2]


def _text(element: Any) -> str:
    return "".join(element.itertext()).strip()


def _status(term: Any) -> int:
    notes = term.getparent().iter("{*}*")
    said = [
        _text(note) for note in notes if _category(note) in ("administrativeStatus", "normativeAuthorization")
    ]
    ranks = (rank for rank, status in enumerate(STATUSES) if status and "".join(said).startswith(status))
    return next(ranks, STATUSES.index(""))
