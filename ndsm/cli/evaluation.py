"""Commands that test models against people's judgements."""

from pathlib import Path
from typing import Any

from ndsm.cli.adapter import Session, command
from ndsm.core.messages import notice
from ndsm.evaluation.rated import RATED_NAMES
from ndsm.evaluation.sets import NAMES
from ndsm.io import sheets
from ndsm.network import Network

SET_HELP = "The set's file or folder, as it is distributed."


@command(
    Network.evaluate,
    name=f"One of: {', '.join(NAMES)}. `pairs` is a rated table of your own.",
    path=SET_HELP,
    against="A rival model, for a paired test: a name, a file, or layer=context,metric=Q. Repeatable.",
    scores="Write each item's score to this CSV file.",
    along="For associates: the kinds of edge, as in `spread`.",
)
def evaluate(
    session: Session,
    name: str,
    path: Path,
    *,
    against: list[str] | None = None,
    scores: Path | None = None,
    replace: bool = False,
    **options: Any,
) -> None:
    """Test a model on a rated or labelled set."""
    target = scores and sheets.free(scores, replace)
    result = session.net.evaluate(name, path, against=against or None, **options)
    if target and result.items:
        sheets.save(target, result.items.columns, result.items.rows)
    session.show(result)


@command(
    Network.sweep,
    name=f"One of: {', '.join(RATED_NAMES)}.",
    path=SET_HELP,
    out="The folder for grid.csv and the plots.",
)
def sweep(
    session: Session,
    name: str,
    path: Path,
    *,
    out: Path = Path("sweep"),
    replace: bool = False,
    **options: Any,
) -> None:
    """Run the thesis's grid of schemes, sizes, metrics and weights on a rated set."""
    from ndsm.evaluation.sweep import Sweep

    Sweep.targets(out, replace)
    result = session.net.sweep(name, path, **options)
    notice(f"Wrote {', '.join(map(str, result.save(out, replace)))}.")
    session.show(result)


@command(
    Network.fit,
    rated="A table with two columns of texts and one of ratings.",
    out="The model file to write, for --model.",
    base="The preset to start from: fused or network.",
)
def fit(
    session: Session, rated: Path, *, out: Path = Path("model.toml"), replace: bool = False, **options: Any
) -> None:
    """Fit the default model to your own ratings."""
    sheets.free(out, replace)
    result = session.net.fit(rated, **options)
    result.save(out, replace)
    notice(f"Wrote {out}. Use it with --model {out}.")
    session.show(result)
