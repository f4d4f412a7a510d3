"""Commands that work on whole lists."""

import sys
from pathlib import Path
from typing import Annotated, Any, cast

import typer

import ndsm
from ndsm.cli.options import (
    Encoding,
    Json,
    NetworkOption,
    Offensive,
    Replace,
    flag,
    model_options,
    print_json,
    show,
    show_rows,
)
from ndsm.display import text
from ndsm.io import sheets
from ndsm.lists.matrix import odd_one_out
from ndsm.similarity.specs import LayerName
from ndsm_loader.errors import InputError, check_choice, need_extra
from ndsm_loader.io.files import draft_of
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


@commands.command()
@model_options()
def matrix(
    first: Annotated[Path, typer.Argument(help="The rows' texts: one a line, or a table.")],
    options: dict[str, Any],
    second: Annotated[Path | None, typer.Argument(help="The columns' texts. Default: the same.")] = None,
    network: NetworkOption = None,
    clusters: Annotated[
        bool, flag("--clusters", "Print each entry's group and its name. A number after it sets how many.")
    ] = False,
    odd: Annotated[bool, flag("--odd-one-out", "Print the entry that is least like the others.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Draw a heat map too, as .png, .svg or .pdf.")] = None,
    replace: Replace = False,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Score every pair of one list or of two, as CSV; or group a list's entries."""
    groups: bool | int = clusters
    if clusters and str(second).isdecimal():
        groups, second = int(str(second)), None
    _check_files(first, second)
    if odd and (clusters or second):
        raise InputError("--odd-one-out takes one list, and no --clusters.")
    if plot:
        need_extra("plot", "matplotlib")
        check_choice("picture format", sheets.free(plot, replace).suffix.lower(), (".png", ".svg", ".pdf"))
    elif replace:
        raise InputError("--replace applies only to --plot. Leave it out.")
    with ndsm.open(network) as net:
        found = net.matrix(first, second, clusters=groups, encoding=encoding, **options)
    if plot:
        with draft_of(plot) as draft:
            found.plot().savefig(draft, format=plot.suffix[1:].lower(), dpi=150)
    notice(text.labelled(found.facts.items()))
    if odd:
        (print_json if as_json else print)(odd_one_out(found))
    elif found.clusters:
        show_rows(found.clusters.columns, found.clusters.rows, as_json)
    elif as_json:
        print_json(found.to_dict())
    else:
        sheets.write_matrix(sys.stdout, found.rows, found.columns, found.values)


@commands.command()
def change(
    against: Annotated[str, typer.Option(help="The other network's folder or address.")],
    network: NetworkOption = None,
    top: Annotated[int | None, typer.Option(help="How many to list. Default: those that stand out.")] = None,
    layer: Annotated[str | None, typer.Option(help="context, or vectors.")] = None,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """Rank the words whose meaning differs most between two corpora, with the neighbours gained and lost."""
    with ndsm.open(against) as other, ndsm.open(network) as net:
        show(
            net.change(other, top=top, layer=cast("LayerName", layer), show_offensive=show_offensive), as_json
        )


def _check_files(*paths: Path | None) -> None:
    """A slip in a file's name is refused before a starter is built."""
    if sum(str(path) == "-" for path in paths) > 1:
        raise InputError("Only one of the two lists can be standard input.")
    for path in paths:
        if path and str(path) != "-" and not path.exists():
            raise InputError(f"There is no file {path}.")
