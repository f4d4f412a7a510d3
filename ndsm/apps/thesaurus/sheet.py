"""The sheet of proposals that a terminologist decides on."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ndsm.apps.thesaurus.proposals import RELATIONS, SOURCE_MARK, Proposal, proposals
from ndsm.core.errors import InputError
from ndsm.core.io.editing import append_rows, check_editable
from ndsm.core.io.inputs import check_encoding
from ndsm.core.io.tables import Table, plain_name, read_table
from ndsm.core.messages import CONTROLS, notice, option, printable
from ndsm.core.text.tokens import fold
from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.results.report import Report

TOP = 300
ACCEPTED = "accept accepted yes y x ok 1 true".split()
REJECTED = "reject rejected no n 0 false".split()
UNDECIDED = ("", "?")
ALONE = ("", "term", "none")
"""What may stand for the relation of a term that is accepted with none."""


class Entry(NamedTuple):
    """A row of the sheet. `definition`, `comment` and `id` belong to its `term`."""

    term: str
    relation: str
    other: str
    decision: str = ""
    comment: str = ""
    evidence: str = ""
    definition: str = ""
    id: str = ""


COLUMNS = Entry._fields
NEEDED = COLUMNS[:4]


def first_id(label: str) -> str:
    """The ID that a draft gives to a label. It shows nothing of the label, which may change.

    >>> first_id("guide dog") == first_id("Guide dog") != first_id("dog")
    True
    """
    return f"c{hashlib.sha256(fold(label).encode()).hexdigest()[:10]}"


def _read(path: Path, encoding: str, computed: bool = True) -> tuple[Table, dict[int, Entry]]:
    """The sheet, and its rows by line. If it must be `computed`, a formula with no stored value is refused."""
    with read_table(path, encoding, ["decision"], spaced=False, headerless=True) as table:
        if not set(NEEDED) <= set(map(plain_name, table.header)):
            raise InputError(
                f"{path} is not a thesaurus sheet, with columns {', '.join(NEEDED)}. It is left alone."
            )
        if not computed:
            table.uncomputed.clear()
        indexes = list(map(table.find, COLUMNS))
        return table, {
            line: Entry(*("" if index is None else " ".join(cells[index].split()) for index in indexes))
            for line, cells in table.rows
        }


def _renamings(entries: Sequence[Entry]) -> dict[str, str]:
    """The new label for each ID whose own row, the one with no relation, has had its term changed."""
    term_rows = [
        entry for entry in entries if entry.term and entry.relation.lower() in ALONE and not entry.other
    ]
    unchanged = {first_id(entry.term) for entry in term_rows}
    return {entry.id: entry.term for entry in reversed(term_rows) if entry.id and entry.id not in unchanged}


def _unseen(proposed: list[Proposal], written: list[Entry]) -> list[Proposal]:
    """The proposals that no row stands for. A row with one term edited is known by the other and its evidence."""
    renamed = _renamings(written)

    def pair(row: Proposal | Entry) -> frozenset[str]:
        return frozenset(
            fold(renamed.get(first_id(label), label)) for label in (row.term, row.other) if label
        )

    def clues(row: Proposal | Entry) -> set[tuple[str, str]]:
        return {(term if row.other else "", row.evidence.partition(SOURCE_MARK)[0]) for term in pair(row)}

    written_pairs, proposed_pairs = set(map(pair, written)), set(map(pair, proposed))
    edited = {clue for row in written if pair(row) not in proposed_pairs for clue in clues(row)}
    return [row for row in proposed if pair(row) not in written_pairs and edited.isdisjoint(clues(row))]


def draft(graph: Graph, path: Path, top: int, encoding: str = "utf-8") -> Report:
    """Write a new sheet, or add the new proposals under an old one's rows."""
    check_editable(path)
    sheets.free(path, replace=True)
    check_encoding(encoding, path)
    table, written = (
        _read(path, encoding, computed=False) if path.exists() and path.stat().st_size else (None, {})
    )
    proposed = [row._replace(evidence=_encodable(row.evidence, encoding)) for row in proposals(graph, top)]
    new = [
        Entry(term, relation, other, evidence=evidence, id=first_id(term))
        for term, relation, other, evidence in _unseen(proposed, list(written.values()))
    ]
    if table:
        append_rows(path, table, map(Entry._asdict, new))
    else:
        sheets.save(path, COLUMNS, new, encoding)
    advice = f"Build with {option('encoder', True)} and {option('find_terms', True)} for better proposals."
    facts = {
        "Sheet": f"{path}: {len(written):,} rows kept as they were, and {len(new):,} proposals added.",
        "Next": f"Under `decision`, write accept, reject, or the right relation ({', '.join(RELATIONS)}). "
        "A row with no relation is for the term itself.",
        "Note": "" if "encoder" in graph.layers and graph.lexicon.terms else advice,
    }
    return Report(
        ("relation", "proposals"), Counter(row.relation or "term" for row in new).most_common(), facts
    )


def _encodable(text: str, encoding: str) -> str:
    """Spell out any character of a quoted sentence that the sheet's encoding lacks."""
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def read_entries(path: Path, encoding: str = "utf-8") -> list[Entry]:
    """The rows that are not rejected, under their terms' latest labels.

    An accepted row's decision is `accept` and its relation is the decided one, or empty. Any other's decision is empty.
    """
    check_encoding(encoding, path)
    _, rows = _read(path, encoding)
    entries = [Entry(*(CONTROLS.sub(" ", cell).strip() for cell in row)) for row in rows.values()]
    renamed, kept = _renamings(entries), []
    for line, entry in zip(rows, entries, strict=True):
        if entry.decision.lower() not in REJECTED:
            if entry != rows[line]:
                notice(f"{path}, line {line}: a control character is read as a space.")
            term, other = (renamed.get(first_id(label), label) for label in (entry.term, entry.other))
            kept.append(_decided(entry._replace(term=term, other=other), f"{path}, line {line}"))
    if not any(entry.decision for entry in kept):
        raise InputError(f"{path} has no accepted row. Write `accept` under `decision`.")
    return _with_former_labels(kept, _promoted_synonyms(entries, renamed))


def _promoted_synonyms(entries: Sequence[Entry], renamed: dict[str, str]) -> dict[str, str]:
    """Each label that has been changed to one of its own synonyms, with that synonym."""
    import networkx as nx

    synonyms = nx.Graph(
        (entry.term, entry.other)
        for entry in entries
        if "synonym" in (entry.relation.lower(), entry.decision.lower())
        and entry.decision.lower() not in REJECTED
    )
    return {
        label: renamed[first_id(label)]
        for group in nx.connected_components(synonyms)
        for label in sorted(group)
        if renamed.get(first_id(label)) in group
    }


def _with_former_labels(entries: list[Entry], promoted: dict[str, str]) -> list[Entry]:
    """A promoted synonym stands first in each of its rows, so it is preferred. Its former label is a synonym."""
    accepted = {label for entry in entries if entry.decision for label in (entry.term, entry.other)}
    rows = []
    for entry in entries:
        if entry.relation == "synonym" and entry.other in promoted.values():
            entry = entry._replace(term=entry.other, other=entry.term)
            entry = entry._replace(relation="", other="") if entry.term == entry.other else entry
        rows.append(entry)
    return rows + [Entry(new, "synonym", old, "accept") for old, new in promoted.items() if new in accepted]


def _decided(entry: Entry, where: str) -> Entry:
    decision = entry.decision.lower()
    if decision in UNDECIDED:
        return entry._replace(decision="")
    relation = entry.relation.lower() if decision in ACCEPTED else decision
    if entry.term and relation in ALONE and (relation or not entry.other):
        return entry._replace(relation="", other="", decision="accept")
    if relation not in RELATIONS:
        raise InputError(
            f"{where}: a row needs accept, reject, term or one of {', '.join(RELATIONS)}, "
            f"and a relation if it has two terms; it has {relation!r}."
        )
    if not (entry.term and entry.other):
        raise InputError(
            f"{where}: a row needs two terms for {relation!r}. For one term, leave the relation empty."
        )
    return entry._replace(relation=relation, decision="accept")
