"""Commands that test models against people's judgements."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ndsm.cli.adapter import Replace, Session, command
from ndsm.evaluation.rated import RATED_NAMES
from ndsm.evaluation.sets import NAMES
from ndsm.io import sheets
from ndsm.network import Network
from ndsm_loader.messages import notice

SetPath = Annotated[Path, Argument(help="The set's file or folder, as it is distributed.")]


@command(Network.evaluate, along="For associates: the kinds of edge, as in `spread`.")
def evaluate(
    session: Session,
    name: Annotated[str, Argument(help=f"One of: {', '.join(NAMES)}. `pairs` is a rated table of your own.")],
    path: SetPath,
    against: Annotated[
        list[str] | None,
        Option(
            help="A rival model, for a paired test: a name, a file, or layer=context,metric=Q. Repeatable."
        ),
    ] = None,
    scores: Annotated[Path | None, Option(help="Write each item's score to this CSV file.")] = None,
    replace: Replace = False,
    **options: Any,
) -> None:
    """Test a model on a rated or labelled set."""
    target = scores and sheets.free(scores, replace)
    result = session.net.evaluate(name, path, against=against or None, **options)
    if target and result.items:
        sheets.save(target, result.items.columns, result.items.rows)
    session.show(result)


@command(Network.sweep)
def sweep(
    session: Session,
    name: Annotated[str, Argument(help=f"One of: {', '.join(RATED_NAMES)}.")],
    path: SetPath,
    out: Annotated[Path, Option(help="The folder for grid.csv and the plots.")] = Path("sweep"),
    replace: Replace = False,
    **options: Any,
) -> None:
    """Run the thesis's grid of schemes, sizes, metrics and weights on a rated set."""
    from ndsm.evaluation.sweep import Sweep

    Sweep.targets(out, replace)
    result = session.net.sweep(name, path, **options)
    notice(f"Wrote {', '.join(map(str, result.save(out, replace)))}.")
    session.show(result)


@command(Network.fit, base="The preset to start from: fused or network.")
def fit(
    session: Session,
    rated: Annotated[Path, Argument(help="A table with two columns of texts and one of ratings.")],
    out: Annotated[Path, Option(help="The model file to write, for --model.")] = Path("model.toml"),
    replace: Replace = False,
    **options: Any,
) -> None:
    """Fit the default model to your own ratings."""
    sheets.free(out, replace)
    result = session.net.fit(rated, **options)
    result.save(out, replace)
    notice(f"Wrote {out}. Use it with --model {out}.")
    session.show(result)
