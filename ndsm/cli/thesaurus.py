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
    top: Annotated[int, Option(help="How many terms to make proposals for.")] = 300,
    skos: Annotated[
        Path | None, Option(help="Instead, export the accepted rows: .ttl, .rdf, .nt or .jsonld.")
    ] = None,
    base: Annotated[str, Option(help="What the concepts' URIs start with.")] = "urn:thesaurus:",
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Propose synonyms, broader and related terms in a sheet, keeping your decisions."""
    with ndsm.open(network) as net:
        show(
            net.skos(sheet, skos, base=base, replace=replace, encoding=encoding)
            if skos
            else net.thesaurus(sheet, top=top, encoding=encoding),
            as_json,
        )
