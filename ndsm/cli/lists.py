"""Commands that work on whole lists."""

from pathlib import Path
from typing import Annotated, Any

import typer

import ndsm
from ndsm.cli.options import (
    Encoding,
    Json,
    NetworkOption,
    model_options,
    show_rows,
)
from ndsm.display import text
from ndsm_loader.errors import InputError
from ndsm_loader.io.inputs import as_list, check_encoding
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
@model_options()
def search(
    among: Annotated[Path, typer.Option("--in", help="The list to search: a phrase a line, or a table.")],
    options: dict[str, Any],
    texts: Annotated[list[str] | None, typer.Argument(help="The texts to look for.")] = None,
    each: Annotated[
        Path | None, typer.Option("--for", help="A list of texts to look for. Prints CSV.")
    ] = None,
    network: NetworkOption = None,
    top: Annotated[int, typer.Option(help="How many matches to give for each text.")] = 5,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Rank a list of phrases, such as a glossary, against a text or against another list."""
    check_encoding(encoding, among, each)
    if str(among) == str(each) == "-":
        raise InputError("Only one of --in and --for can be standard input.")
    entries = as_list(among, encoding)
    queries = [*(texts or ()), *as_list(each or (), encoding, keep_blank=True)]
    with ndsm.open(network) as net:
        found = net.search(queries, entries, top=top, **options)
    if each or as_json:
        notice(text.labelled(found.facts.items()))
        show_rows(found.columns, found.rows, as_json)
    else:
        print(found)
