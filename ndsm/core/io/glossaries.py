"""Reads a glossary, be it a list, a table or an ontology, as concepts with IDs, synonyms and definitions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ndsm.core.errors import InputError
from ndsm.core.io.cells import cell_at
from ndsm.core.io.columns import Role
from ndsm.core.io.headers import LIST_NAMES, plain_name
from ndsm.core.io.inputs import ListLike, open_list
from ndsm.core.io.tables import Table
from ndsm.core.messages import first_few, notice

LABEL_NAMES = (
    *LIST_NAMES,
    "preflabel",
    "preferredlabel",
    "preferredterm",
    "preferredname",
    "name",
    "concept",
)
TEXT_NAMES = ("query", "queries", "q", "trait", *LABEL_NAMES)
ID_NAMES = ("id", "uri", "iri", "curie", "code", "identifier", "classid", "conceptid", "termid")
DEFINITION_NAMES = ("definition", "definitions", "description", "gloss", "meaning", "scopenote", "def")
_SYNONYM_NAME = (
    r"((has)?(exact)?synonym|syn|alt(ernat(iv)?e)?(label|name|term)|hiddenlabel|alias(es)?|abbr(ev(iation)?)?"
    r"|acronym|variant|usedfor|alsoknownas|aka)s?\d*"
)
LABELS = Role("labels", LABEL_NAMES, option="label_column", example="term")
QUERIES = Role("texts", TEXT_NAMES, option="column")
IDS = Role("IDs", ID_NAMES, required=False)
DEFINITIONS = Role("definitions", DEFINITION_NAMES, required=False)
SYNONYMS = Role("synonyms", [_SYNONYM_NAME], width=None, required=False)


class Concept(NamedTuple):
    """One entry of a glossary. `cells` holds the row's other cells, under the glossary's `columns`."""

    label: str
    id: str = ""
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    cells: tuple[str, ...] = ()


@dataclass(frozen=True)
class Glossary:
    """`columns` name every column but the labels', so they include the IDs', synonyms' and definitions'."""

    concepts: list[Concept]
    columns: Sequence[str] = ()

    @property
    def labels(self) -> list[str]:
        return [concept.label for concept in self.concepts]


def read_glossary(
    source: ListLike,
    encoding: str = "utf-8",
    column: str | None = None,
    language: str | None = None,
) -> Glossary:
    """Any list, table or ontology. `column` holds the labels, and `language` chooses among an ontology's.

    Rows with the same label and ID are one concept, with the synonyms and the definitions of them all.

    >>> table = {"code": ["I21"], "term": ["heart attack"], "synonyms": ["MI | cardiac infarction"]}
    >>> read_glossary(table).concepts[0][:3]
    ('heart attack', 'I21', ('MI', 'cardiac infarction'))
    """
    with open_list(source, encoding, [column] if column else LABEL_NAMES, language) as table:
        [label_index], *details = table.columns_for(
            LABELS.at(column), IDS, DEFINITIONS, SYNONYMS, passed_through=True
        )
        rows = defaultdict(list)
        for concept in _concepts(table, label_index, *details):
            rows[concept.label, concept.id].append(concept)
    concepts = [_merged(same) if same[1:] else same[0] for same in rows.values()]
    if not concepts:
        raise InputError(f"There is no entry in {table.name}.")
    return Glossary(concepts, _others(table.header, label_index))


def read_texts(
    source: ListLike, encoding: str = "utf-8", column: str | None = None, language: str | None = None
) -> Glossary:
    """Texts to look up, with their other columns. Unlike a glossary's, every row stays, even an empty one."""
    with open_list(source, encoding, [column] if column else TEXT_NAMES, language) as table:
        [label_index], ids = table.columns_for(QUERIES.at(column), IDS, passed_through=True)
        rows = table.rows_with_empty()
    texts = [
        Concept(cells[label_index], cell_at(cells, ids), cells=_others(cells, label_index))
        for _, cells in rows
    ]
    return Glossary(texts, _others(table.header, label_index))


def _others(cells: list[str], index: int) -> tuple[str, ...]:
    return (*cells[:index], *cells[index + 1 :])


def _concepts(
    table: Table, label_index: int, ids: list[int], definitions: list[int], synonyms: list[int]
) -> Iterator[Concept]:
    separators = {index: _separator(table, index) for index in synonyms}
    unlabelled = []
    for line, cells in table.rows:
        label = cells[label_index].strip()
        if label:
            parts = (
                part.strip() for index, mark in separators.items() for part in re.split(mark, cells[index])
            )
            yield Concept(
                label,
                cell_at(cells, ids),
                tuple(part for part in dict.fromkeys(parts) if part and part != label),
                cell_at(cells, definitions),
                _others(cells, label_index),
            )
        elif any(map(str.strip, cells)):
            unlabelled.append(line)
    if unlabelled:
        notice(
            f"{table.name}: rows with no {table.header[label_index]} are left out ({first_few(unlabelled)})."
        )


def _separator(table: Table, index: int) -> str:
    """A pattern that splits a cell's synonyms: the first of a bar, a semicolon and a comma that the column has."""
    if table.layout is None and table.frame is None:  # An ontology.
        return r" \| "
    sample = "".join(row.cells[index] for row in table.sample)
    plural = plain_name(table.header[index]).endswith("s")
    return r"[|\n]" if "|" in sample else r"[|;\n]" if ";" in sample or not plural else r"[|;\n]|,\s|,(?=\D)"


def _merged(rows: Sequence[Concept]) -> Concept:
    def distinct(values: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, values)))

    columns = zip(*(row.cells for row in rows), strict=True)
    return rows[0]._replace(
        synonyms=distinct(synonym for row in rows for synonym in row.synonyms),
        definition=" ".join(distinct(row.definition for row in rows)),
        cells=tuple(" | ".join(distinct(" | ".join(column).split(" | "))) for column in columns),
    )
