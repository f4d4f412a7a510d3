"""Commands that test models against people's judgements."""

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
    Rating,
    Replace,
    model_options,
    show,
)
from ndsm.evaluation.rated import RATED_NAMES
from ndsm.evaluation.sets import NAMES
from ndsm.io import sheets
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice

commands = typer.Typer()


SetPath = Annotated[Path, Argument(help="The set's file or folder, as it is distributed.")]


@commands.command()
@model_options()
def evaluate(
    name: Annotated[str, Argument(help=f"One of: {', '.join(NAMES)}. `pairs` is a rated table of your own.")],
    path: SetPath,
    options: dict[str, Any],
    network: NetworkOption = None,
    against: Annotated[
        list[str] | None,
        Option(
            help="A rival model, for a paired test: a name, a file, or layer=context,metric=Q. Repeatable."
        ),
    ] = None,
    scores: Annotated[Path | None, Option(help="Write each item's score to this CSV file.")] = None,
    along: Annotated[str | None, Option(help="For associates: the kinds of edge, as in `spread`.")] = None,
    columns: Columns = None,
    rating: Rating = None,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Test a model on a rated or labelled set."""
    if replace and not scores:
        raise InputError("--replace has no effect without --scores.")
    target = scores and sheets.free(scores, replace)
    with ndsm.open(network) as net:
        result = net.evaluate(
            name,
            path,
            against=against or None,
            along=along,
            columns=columns,
            rating=rating,
            encoding=encoding,
            **options,
        )
    if target and result.items:
        sheets.save(target, result.items.columns, result.items.rows)
    show(result, as_json)


@commands.command()
@model_options("layer")
def sweep(
    name: Annotated[str, Argument(help=f"One of: {', '.join(RATED_NAMES)}.")],
    path: SetPath,
    options: dict[str, Any],
    network: NetworkOption = None,
    out: Annotated[Path, Option(help="The folder for grid.csv and the plots.")] = Path("sweep"),
    columns: Columns = None,
    rating: Rating = None,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Run the thesis's grid of schemes, sizes, metrics and weights on a rated set."""
    from ndsm.evaluation.sweep import Sweep

    Sweep.targets(out, replace)
    with ndsm.open(network) as net:
        result = net.sweep(name, path, columns=columns, rating=rating, encoding=encoding, **options)
    notice(f"Wrote {', '.join(map(str, result.save(out, replace)))}.")
    show(result, as_json)


@commands.command()
def fit(
    rated: Annotated[Path, Argument(help="A table with two columns of texts and one of ratings.")],
    network: NetworkOption = None,
    out: Annotated[Path, Option(help="The model file to write, for --model.")] = Path("model.toml"),
    base: Annotated[str, Option(help="The preset to start from: fused or network.")] = "fused",
    columns: Columns = None,
    rating: Rating = None,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Fit the default model to your own ratings."""
    sheets.free(out, replace)
    with ndsm.open(network) as net:
        result = net.fit(rated, base=base, columns=columns, rating=rating, encoding=encoding)
    result.save(out, replace)
    notice(f"Wrote {out}. Use it with --model {out}.")
    show(result, as_json)
