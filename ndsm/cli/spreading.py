"""The command that spreads activation."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ndsm
from ndsm.activation.cue_tables import open_cues, spread_rows
from ndsm.activation.dynamics import RETENTION, STEPS
from ndsm.activation.spreading import Spreader
from ndsm.cli.options import Encoding, Json, NetworkOption, Offensive, Replace, flag, show, show_rows
from ndsm.display import text
from ndsm_loader.errors import InputError, check_choice, need_extra
from ndsm_loader.io.files import draft_of
from ndsm_loader.io.inputs import check_encoding
from ndsm_loader.messages import notice, option

commands = typer.Typer()


def _check_plot(path: Path | None, replace: bool) -> None:
    if path:
        need_extra("plot", "matplotlib")
        check_choice("kind of picture", path.suffix.lower(), (".png", ".svg", ".pdf"))
        if path.exists() and not replace:
            raise InputError(f"{path} exists. Give {option('replace', True)} to overwrite it.")
    elif replace:
        raise InputError(f"{option('replace')} has no effect without {option('plot')}.")


@commands.command()
def spread(
    cues: Annotated[list[str] | None, Argument(help="The words that activation starts from.")] = None,
    table: Annotated[Path | None, Option(help="A table with cues in each row. Prints CSV.")] = None,
    network: NetworkOption = None,
    along: Annotated[
        list[str] | None,
        Option(
            help="Kinds of edge, with weights if wanted: compound, or definition=2,link. The others are antonym "
            "and each layer. Default: a mix that predicts free associates."
        ),
    ] = None,
    top: Annotated[int, Option(help="How many words to list.")] = 10,
    steps: Annotated[int, Option(help="How many times activation moves.")] = STEPS,
    retention: Annotated[float, Option(help="The share that a word keeps at each step.")] = RETENTION,
    decay: Annotated[float, Option(help="The share that is lost at each step.")] = 0,
    suppress: Annotated[float, Option(help="An activation below this becomes 0. A cue starts with 100.")] = 0,
    combine: Annotated[str, Option(help="product: several cues converge. sum: they add up.")] = "product",
    target: Annotated[
        list[str] | None, Option(help="A word to list in place of the most active. Repeatable.")
    ] = None,
    time_course: Annotated[
        bool, flag("--time-course", "Print the activations at each step, as CSV.")
    ] = False,
    plot: Annotated[Path | None, Option(help="Draw the time course in a .png, .svg or .pdf file.")] = None,
    columns: Annotated[str | None, Option(help="The table's columns of cues, by name or number.")] = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
    show_offensive: Offensive = False,
    replace: Replace = False,
) -> None:
    """Spread activation from some cues, and list the words that it reaches."""
    if bool(cues) == bool(table):
        raise InputError(f"Give either some cues or {option('table')}.")
    idle = {"target": target, "time_course": time_course, "plot": plot} if table else {"columns": columns}
    for name in (name for name, value in idle.items() if value):
        raise InputError(f"{option(name)} has no effect {'with' if table else 'without'} {option('table')}.")
    _check_plot(plot, replace)
    check_encoding(encoding, table)
    options: dict[str, Any] = {
        "along": along or None,
        "steps": steps,
        "retention": retention,
        "decay": decay,
        "suppress": suppress,
        "combine": combine,
    }
    if table:
        with open_cues(table, encoding) as opened, ndsm.open(network) as net:
            spreader = Spreader(net.graph, **options)
            notice(f"Model: {spreader.name}")
            show_rows(*spread_rows(spreader, opened, columns, top, show_offensive), as_json)
        return
    with ndsm.open(network) as net:
        found = net.spread(
            cues or (), top=top, targets=target or (), show_offensive=show_offensive, **options
        )
    if not found.cues:
        raise InputError(f"Nothing spreads: {found.note}.".replace("?.", "?"))
    if plot:
        with draft_of(plot) as draft:
            found.plot_time_course().savefig(draft, format=plot.suffix[1:].lower(), dpi=150)
    if time_course:
        notice(text.labelled(found.facts))
        course = found.time_course()
        show_rows(course.columns, course.rows, as_json)
    else:
        show(found, as_json)
