"""Commands that draft a thesaurus."""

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
    show,
    show_rows,
)
from ndsm.display.text import labelled
from ndsm.thesaurus.sheet import TOP
from ndsm.thesaurus.skos import BASE
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice

commands = typer.Typer()


Top = Annotated[int, Option(help="How many to list.")]


@commands.command()
def terms(network: NetworkOption = None, top: Top = 100, as_json: Json = False) -> None:
    """Print the words and terms that are typical of the corpus, as CSV, with examples and abbreviations."""
    with ndsm.open(network) as net:
        found = net.terms(top=top)
    notice(labelled(found.facts.items()))
    show_rows(found.columns, found.rows, as_json)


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
