"""The command that scores verbal fluency."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import Encoding, Json, NetworkOption, flag, show, show_rows
from ndsm.display import text
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
def fluency(
    lists: Annotated[
        Path, Argument(help="One row a response (id, listnum, category, item), or one row a list.")
    ],
    network: NetworkOption = None,
    category: Annotated[
        str | None, Option(help="A category such as foods, or a letter. Default: the table's `category`.")
    ] = None,
    subcategories: Annotated[
        Path | None,
        Option(help="Rows of a subcategory and an item, which then decide clusters and intrusions."),
    ] = None,
    cluster_type: Annotated[
        str, Option(help="With --subcategories: fluid, by neighbours, or static, by the whole cluster.")
    ] = "fluid",
    spellings: Annotated[
        Path | None, Option(help="Rows of a correct spelling and a misspelling, as SNAFU has them.")
    ] = None,
    correct: Annotated[bool, Option(help="Correct other misspellings, and part run-together words.")] = True,
    summary: Annotated[bool, flag("--summary", "Print a row for each list, not for each response.")] = False,
    columns: Annotated[
        str | None, Option(help="The column or columns of responses, by name or number.")
    ] = None,
    by: Annotated[
        str | None, Option(help="The columns that tell one list from another. Default: id,listnum.")
    ] = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Score verbal fluency lists: clusters, switches, repeats and intrusions. Prints CSV."""
    with ndsm.open(network) as net:
        scored = net.fluency(
            lists,
            category=category,
            subcategories=subcategories,
            cluster_type=cluster_type,
            spellings=spellings,
            correct=correct,
            columns=columns,
            by=by,
            encoding=encoding,
        )
    shown = scored.summary if summary else scored
    if as_json:
        show(shown, as_json)
    else:
        notice(text.labelled(shown.facts.items()))
        show_rows(shown.columns, shown.rows, as_json)
