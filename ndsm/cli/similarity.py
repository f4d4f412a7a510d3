"""Commands that say how alike texts are."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import (
    Columns,
    Encoding,
    Json,
    NetworkOption,
    Offensive,
    model_options,
    show,
    show_extended,
)
from ndsm_loader.errors import InputError
from ndsm_loader.io.inputs import check_encoding, open_table

commands = typer.Typer()


@commands.command()
@model_options()
def compare(
    first: str,
    second: str,
    options: dict[str, Any],
    network: NetworkOption = None,
    as_json: Json = False,
    show_offensive: Offensive = False,
    details: Annotated[
        bool, Option("--details", help="Also list the model's features, and what each adds.")
    ] = False,
) -> None:
    """Say how alike two words, phrases or sentences are, and why."""
    if details and as_json:
        raise InputError("--details has no effect with --json, which always has the parts.")
    with ndsm.open(network) as net:
        result = net.compare(first, second, show_offensive=show_offensive, **options)
    show(result.details() if details else result, as_json)


@commands.command()
@model_options()
def score(
    pairs: Annotated[Path, typer.Argument(help="A table with two columns of texts; - is standard input.")],
    options: dict[str, Any],
    network: NetworkOption = None,
    columns: Columns = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Print a table of pairs again as CSV, with a score, any unknown words and a note on each row."""
    check_encoding(encoding, pairs)
    with (
        open_table(pairs, encoding=encoding) as table,  # A faulty table is refused before a starter is built.
        ndsm.open(network) as net,
        net.score_rows(table, columns=columns, **options) as scored,
    ):
        show_extended(scored, as_json)


@commands.command()
def modifiers(
    words: Annotated[list[str] | None, Argument(help="Default: those with the most examples.")] = None,
    network: NetworkOption = None,
    top: Annotated[int | None, Option(help="How many to list when no words are given. Default: 60.")] = None,
    as_json: Json = False,
) -> None:
    """List modifiers by their transformative degree."""
    with ndsm.open(network) as net:
        show(net.modifiers(words or (), top=top), as_json)
