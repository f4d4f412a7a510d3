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
from ndsm_loader.io.inputs import as_list
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
@model_options()
def search(
    among: Annotated[
        Path, typer.Option("--in", help="The glossary: a phrase a line, a table or a SKOS file.")
    ],
    options: dict[str, Any],
    texts: Annotated[list[str] | None, typer.Argument(help="The texts to look for.")] = None,
    each: Annotated[
        Path | None, typer.Option("--for", help="A list or table of texts to look for. Prints CSV.")
    ] = None,
    network: NetworkOption = None,
    top: Annotated[int, typer.Option(help="How many candidates to give for each text.")] = 5,
    column: Annotated[str | None, typer.Option(help="The column of --for that has the texts.")] = None,
    label_column: Annotated[str | None, typer.Option(help="The column of --in that has the labels.")] = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Map texts to a glossary's entries, with a confidence, or find the near-duplicates in a list."""
    _check_files(among, each)
    if not (texts or each):
        raise InputError("There is no text to search for. Give some, or a list of them with --for.")
    if column and (texts or not each):
        raise InputError("--column names a column of --for. Give that table, and no other texts.")
    queries = [*(texts or ()), *as_list(each or (), encoding, keep_blank=True)] if texts or not each else each
    with ndsm.open(network) as net:
        found = net.search(
            queries, among, top=top, column=column, label_column=label_column, encoding=encoding, **options
        )
    if each or as_json:
        notice(text.labelled(found.facts.items()))
        show_rows(found.columns, found.rows, as_json)
    else:
        print(found)


def _check_files(*paths: Path | None) -> None:
    """A slip in a file's name is refused before a starter is built."""
    if sum(str(path) == "-" for path in paths) > 1:
        raise InputError("Only one of the two lists can be standard input.")
    for path in paths:
        if path and str(path) != "-" and not path.exists():
            raise InputError(f"There is no file {path}.")
