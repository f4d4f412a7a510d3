"""Commands that prepare an experiment."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import (
    Encoding,
    Json,
    NetworkOption,
    Replace,
    model_options,
    print_json,
    show_extended,
    show_rows,
)
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
@model_options("layer")
def norms(
    table: Annotated[Path, Argument(help="A list of words, or a table of pairs.")],
    options: dict[str, Any],
    network: NetworkOption = None,
    columns: Annotated[
        str | None, Option(help="The column of words, or the two of a pair: prime,target.")
    ] = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Print a table again as CSV, with norms for its words or its pairs."""
    with (
        ndsm.open(network) as net,
        net.norm_rows(table, columns=columns, encoding=encoding, **options) as found,
    ):
        show_extended(found, as_json)


@commands.command()
def stimuli(
    targets: Annotated[
        Path, Argument(help="A table with a `target` column. It may be an earlier output, with rows locked.")
    ],
    network: NetworkOption = None,
    out: Annotated[
        Path | None, Option(help="Write the table here, as .csv or .xlsx, and the two lists beside it.")
    ] = None,
    kind: Annotated[str, Option(help="The primes: related, associated, similar or mediated.")] = "related",
    band: Annotated[
        tuple[float, float] | None, Option(help="A prime's least and greatest score. Default: 0.4 0.95.")
    ] = None,
    pool: Annotated[
        Path | None, Option(help="A list of the only words to use. Required except in English.")
    ] = None,
    avoid: Annotated[Path | None, Option(help="A list of words not to use.")] = None,
    norms: Annotated[
        Path | None, Option(help="Your own norms: a `word` column, and columns of numbers.")
    ] = None,
    match: Annotated[str | None, Option(help="The columns of --norms to match on. Default: all.")] = None,
    seed: int = 0,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Give each target a related prime and a matched, unrelated control."""
    if replace and not out:
        raise InputError("--replace has no effect without --out.")
    with ndsm.open(network) as net:
        found = net.stimuli(
            targets,
            kind=kind,
            band=band,
            pool=pool,
            avoid=avoid or (),
            norms=norms,
            match=match or (),
            seed=seed,
            encoding=encoding,
        )
    if out:
        notice(f"Wrote {', '.join(map(str, found.save(out, replace)))}.")
    if as_json:
        print_json(
            found.to_dict() | {"balance": list(found.balance), "lists": [list(own) for own in found.lists]}
        )
    elif out:
        print(found.balance)
    else:
        show_rows(found.columns, found.rows, as_json)
        notice(str(found.balance))
