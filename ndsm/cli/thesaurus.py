"""Commands that draft a thesaurus."""

import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from ndsm.apps.thesaurus.concordance import Use, summary, uses
from ndsm.apps.thesaurus.sheet import TOP
from ndsm.cli.adapter import Session, command
from ndsm.core.errors import InputError
from ndsm.core.messages import notice
from ndsm.core.store.text import Place
from ndsm.display.text import cell, labelled
from ndsm.network import Network


@command(Network.terms)
def terms(session: Session, **options: Any) -> None:
    """Print the words and terms that are typical of the corpus, as CSV, with examples and abbreviations."""
    session.show_table(session.net.terms(**options))


@command(top="Show only the first uses. Default: all.", csv="Print CSV, with whole sentences.")
def concordance(session: Session, term: str, *, top: int | None = None, csv: bool = False) -> None:
    """Show every use of a word or a phrase in its context, with its file and its page or line."""
    if csv and session.as_json:
        raise InputError("Give --csv or --json, not both.")
    graph, shown = session.net.graph, count()
    rows = (use for use, _ in zip(uses(graph, term, top), shown, strict=False))
    if csv or session.as_json:
        session.show_rows(Use._fields, rows)
    else:
        _print_aligned(rows, len(term))
    notice(labelled([("Uses", summary(graph, term, next(shown), top))]))


def _print_aligned(rows: Iterable[Use], size: int) -> None:
    """Print a keyword-in-context listing: one use a line, with as much of its sentence as fits."""
    side = (
        shutil.get_terminal_size((130, 24)).columns // 3
    )  # The left context, the right one, and the source.
    for use in rows:
        left, right = cell(use.left), cell(use.match + use.right)
        room = max(side + size, len(use.match) + 1)
        left = left if len(left) <= side else f"…{left[1 - side :]}"
        right = right if len(right) <= room else f"{right[: room - 1]}…"
        print(f"{left:>{side}}{right:<{room}}  {cell(Place(use.file, use.page, use.line))}")


@command(Network.contrast)
def contrast(session: Session, first: str, second: str, **options: Any) -> None:
    """Show the contexts and neighbours that two terms share, and those that set them apart."""
    session.show(session.net.contrast(first, second, **options))


@command(
    Network.skos,
    sheet="The sheet to write or bring up to date: .csv or .xlsx.",
    top=f"How many terms to make proposals for. Default: {TOP}.",
    skos="Instead, export the accepted rows: .ttl, .rdf, .nt or .jsonld.",
    base="With --skos: what the concepts' URIs start with.",
)
def thesaurus(
    session: Session,
    sheet: Path = Path("thesaurus.csv"),
    *,
    top: int | None = None,
    skos: Path | None = None,
    **options: Any,
) -> None:
    """Propose synonyms, broader and related terms in a sheet. A later run only adds rows."""
    if skos and top is not None:
        raise InputError("--top has no effect with --skos, which exports every accepted row.")
    if skos:
        session.show(session.net.skos(sheet, skos, **options))
    elif options["replace"]:
        raise InputError("--replace applies only to --skos. A sheet is only ever added to.")
    else:
        session.show(
            session.net.thesaurus(sheet, top=TOP if top is None else top, encoding=options["encoding"])
        )
