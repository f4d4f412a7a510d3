"""The sheet of proposals that a terminologist decides on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.thesaurus.proposals import RELATIONS, Proposal, proposals
from ndsm_loader.errors import InputError
from ndsm_loader.io.editing import append_rows, check_editable
from ndsm_loader.io.inputs import check_encoding
from ndsm_loader.io.tables import Row, Table, plain_name, read_table
from ndsm_loader.messages import CONTROLS, notice, option, printable
from ndsm_loader.text.tokens import fold

COLUMNS = ("term", "relation", "other", "decision", "comment", "evidence")
NEEDED = COLUMNS[:4]
TOP = 300
ACCEPTED = ("accept", "accepted", "yes", "y", "x", "ok", "1", "true")
REJECTED = ("reject", "rejected", "no", "n", "0", "false", "", "?")


@contextmanager
def _opened(path: Path, encoding: str) -> Iterator[Table]:
    with read_table(path, encoding, ["decision"], spaced=False, headerless=True) as table:
        if not set(NEEDED) <= set(map(plain_name, table.header)):
            raise InputError(
                f"{path} is not a thesaurus sheet, with columns {', '.join(NEEDED)}. It is left alone."
            )
        yield table


def _named_cells(table: Table, names: Sequence[str]) -> Iterator[Row]:
    places = [table.find(name) for name in names]
    for row in table.rows:
        yield Row(row.line, ["" if place is None else " ".join(row.cells[place].split()) for place in places])


def _pair(proposal: Proposal) -> frozenset[str]:
    return frozenset((fold(proposal.term), fold(proposal.other)))


def _unseen(proposed: list[Proposal], written: list[Proposal]) -> list[Proposal]:
    """The proposals that no row stands for. A row with one term edited is known by the other and its evidence."""
    written_pairs, proposed_pairs = set(map(_pair, written)), set(map(_pair, proposed))
    edited = {
        (term, row.evidence) for row in written if _pair(row) not in proposed_pairs for term in _pair(row)
    }
    return [
        own
        for own in proposed
        if _pair(own) not in written_pairs and edited.isdisjoint((term, own.evidence) for term in _pair(own))
    ]


def draft(graph: Graph, path: Path, top: int, encoding: str = "utf-8") -> Report:
    """Write a new sheet, or add the new proposals under an old one's rows."""
    check_editable(path)
    sheets.free(path, replace=True)
    check_encoding(encoding, path)
    if path.exists() and path.stat().st_size:
        with _opened(path, encoding) as table:
            table.uncomputed.clear()  # Whatever such a row says, it stays.
            written = [Proposal(*row.cells) for row in _named_cells(table, Proposal._fields)]
        new = _unseen(_encodable(proposals(graph, top), encoding), written)
        append_rows(path, table, (own._asdict() for own in new))
    else:
        written = []
        new = _encodable(proposals(graph, top), encoding)
        sheets.save(path, COLUMNS, ([getattr(own, name, "") for name in COLUMNS] for own in new), encoding)
    advice = f"Build with {option('encoder', True)} and {option('find_terms', True)} for better proposals."
    facts = {
        "Sheet": f"{path}: {len(written):,} rows kept as they were, and {len(new):,} proposals added.",
        "Next": f"Under `decision`, write accept, reject, or the right relation ({', '.join(RELATIONS)}).",
        "Note": "" if "encoder" in graph.layers and graph.lexicon.terms else advice,
    }
    return Report(("relation", "proposals"), Counter(own.relation for own in new).most_common(), facts)


def _encodable(proposed: list[Proposal], encoding: str) -> list[Proposal]:
    """A quoted sentence may have a character that the sheet's encoding lacks. That is spelled out."""
    return [
        own._replace(evidence=printable(own.evidence).encode(encoding, "backslashreplace").decode(encoding))
        for own in proposed
    ]


def accepted(path: Path, encoding: str = "utf-8") -> list[Proposal]:
    found = []
    check_encoding(encoding, path)
    with _opened(path, encoding) as table:
        rows = list(_named_cells(table, NEEDED))
    for row in rows:
        term, relation, other, decision = (CONTROLS.sub(" ", cell).strip() for cell in row.cells)
        if any(map(CONTROLS.search, row.cells)):
            notice(f"{table.where(row)}: a control character is read as a space.")
        relation = (relation if decision.lower() in ACCEPTED else decision).lower()
        if decision.lower() in REJECTED:
            continue
        if relation not in RELATIONS or not (term and other):
            raise InputError(
                f"{path}, line {row.line}: a row needs two terms, and accept, reject or one of "
                f"{', '.join(RELATIONS)}; it has {relation!r}."
            )
        if relation == "narrower":
            term, relation, other = other, "broader", term
        found.append(Proposal(term, relation, other, ""))
    if not found:
        raise InputError(f"{path} has no accepted row. Write `accept` under `decision`.")
    return found
