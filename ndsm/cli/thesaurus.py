"""Commands that draft a thesaurus."""

import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import (
    Encoding,
    Json,
    NetworkOption,
    Replace,
    flag,
    show,
    show_rows,
)
from ndsm.display.text import cell, labelled
from ndsm.graph.text import Place
from ndsm.thesaurus.concordance import Use, summary, uses
from ndsm.thesaurus.sheet import TOP
from ndsm.thesaurus.skos import BASE
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice

commands = typer.Typer()


LEAST_CONTEXT, PLACE_WIDTH = 25, 40
Top = Annotated[int, Option(help="How many to list.")]


@commands.command()
def terms(network: NetworkOption = None, top: Top = 100, as_json: Json = False) -> None:
    """Print the words and terms that are typical of the corpus, as CSV, with examples and abbreviations."""
    with ndsm.open(network) as net:
        found = net.terms(top=top)
    notice(labelled(found.facts.items()))
    show_rows(found.columns, found.rows, as_json)


@commands.command()
def concordance(
    term: str,
    network: NetworkOption = None,
    top: Annotated[int | None, Option(help="Show only the first uses. Default: all.")] = None,
    as_csv: Annotated[bool, flag("--csv", "Print CSV, with whole sentences.")] = False,
    as_json: Json = False,
) -> None:
    """Show every use of a word or a phrase in its context, with its file and its page or line."""
    if as_csv and as_json:
        raise InputError("Give --csv or --json, not both.")
    with ndsm.open(network) as net:
        shown = count()
        found = (use for use, _ in zip(uses(net.graph, term, top), shown, strict=False))
        if as_csv or as_json:
            show_rows(Use._fields, found, as_json)
        else:
            _print_aligned(found, len(term))
        notice(labelled([("Uses", summary(net.graph, term, next(shown), top))]))


def _print_aligned(found: Iterable[Use], size: int) -> None:
    """Keyword in context: each use on a line, under the others, with as much of its sentence as fits."""
    side = max(LEAST_CONTEXT, (shutil.get_terminal_size((130, 24)).columns - size - PLACE_WIDTH) // 2)
    for use in found:
        left, right = cell(use.left), cell(use.match + use.right)
        room = max(side + size, len(use.match) + 1)
        left = left if len(left) <= side else f"…{left[1 - side :]}"
        right = right if len(right) <= room else f"{right[: room - 1]}…"
        print(f"{left:>{side}}{right:<{room}}  {cell(Place(use.file, use.page, use.line))}")


@commands.command()
def contrast(
    first: str, second: str, network: NetworkOption = None, top: Top = 12, as_json: Json = False
) -> None:
    """Show the contexts and neighbours that two terms share, and those that set them apart."""
    with ndsm.open(network) as net:
        show(net.contrast(first, second, top=top), as_json)


@commands.command()
def thesaurus(
    sheet: Annotated[Path, Argument(help="The sheet to write or bring up to date: .csv or .xlsx.")] = Path(
        "thesaurus.csv"
    ),
    network: NetworkOption = None,
    top: Annotated[int | None, Option(help=f"How many terms to make proposals for. Default: {TOP}.")] = None,
    skos: Annotated[
        Path | None, Option(help="Instead, export the accepted rows: .ttl, .rdf, .nt or .jsonld.")
    ] = None,
    base: Annotated[str | None, Option(help=f"What the concepts' URIs start with. Default: {BASE}")] = None,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Propose synonyms, broader and related terms in a sheet. A later run only adds rows."""
    if skos and top is not None:
        raise InputError("--top has no effect with --skos, which exports every accepted row.")
    if not skos and (base is not None or replace):
        raise InputError("--base and --replace apply only to --skos. A sheet is only ever added to.")
    with ndsm.open(network) as net:
        if skos:
            report = net.skos(
                sheet, skos, base=BASE if base is None else base, replace=replace, encoding=encoding
            )
        else:
            report = net.thesaurus(sheet, top=TOP if top is None else top, encoding=encoding)
    show(report, as_json)
