"""The command that spreads activation."""

from pathlib import Path
from typing import Any

from ndsm.activation.cue_tables import open_cues, spread_rows
from ndsm.activation.dynamics import RETENTION, START, STEPS
from ndsm.activation.spreading import Spreader
from ndsm.cli.adapter import Session, check_picture, command, save_picture
from ndsm.core.errors import InputError
from ndsm.core.io.cells import is_number
from ndsm.core.messages import notice
from ndsm.display.text import labelled
from ndsm.network import Network


@command(
    Network.spread_table,
    cues="The words that activation starts from. Each has 100, or its own amount, as in beach=20.",
    table="A table with cues in each row. Prints CSV.",
    along="Kinds of edge, with weights if wanted: compound, or definition=2,link. The others are antonym "
    "and each layer. Default: a mix that predicts free associates.",
    target="A word to list in place of the most active. Repeatable.",
    time_course="Print the activations at each step, as CSV.",
    plot="Draw the time course in a .png, .svg or .pdf file.",
    top="How many words to list.",
    columns="The table's columns of cues, by name or number.",
    steps=f"How many times activation moves. Default: {STEPS}.",
    retention=f"The share that a word keeps at each step. Default: {RETENTION}.",
    decay="The share that is lost at each step. Default: 0.",
    suppress="An activation below this becomes 0. Default: 0.",
    combine="product, the default: several cues converge. sum: they add up.",
)
def spread(
    session: Session,
    cues: list[str] | None = None,
    *,
    table: Path | None = None,
    along: list[str] | None = None,
    target: list[str] | None = None,
    time_course: bool = False,
    plot: Path | None = None,
    replace: bool = False,
    **options: Any,
) -> None:
    """Spread activation from some cues, and list the words that it reaches."""
    if bool(cues) == bool(table):
        raise InputError("Give either some cues or --table.")
    options["along"] = along or None
    columns, encoding = options.pop("columns", None), options.pop("encoding")
    if table:
        if target or time_course or plot:
            raise InputError("--target, --time-course and --plot cannot be used with --table. Give the cues.")
        top, show_offensive = options.pop("top"), options.pop("show_offensive")
        with open_cues(table, encoding) as opened:
            spreader = Spreader(session.net.graph, **options)
            notice(f"Model: {spreader.name}")
            session.show_rows(*spread_rows(spreader, opened, columns, top, show_offensive))
        return
    check_picture(plot, replace)
    result = session.net.spread(_with_starts(session.net, cues or []), targets=target or (), **options)
    if not result.cues:
        raise InputError(f"Nothing spreads: {result.note}.".replace("?.", "?"))
    if plot:
        save_picture(result.plot_time_course(), plot)
    if time_course:
        notice(labelled(result.facts))
        course = result.time_course()
        session.show_rows(course.columns, course.rows)
    else:
        session.show(result)


def _with_starts(net: Network, cues: list[str]) -> list[str] | dict[str, float]:
    """Read `beach=20` as a cue and its starting activation, unless that is a node's name."""
    parts = [(cue, *cue.rpartition("=")[::2]) for cue in cues]
    given = {
        cue: (text, float(amount.replace(",", ".").replace("−", "-")))
        for cue, text, amount in parts
        if text and is_number(amount) and cue not in net.graph.lexicon.ids
    }
    return dict(given.get(cue, (cue, START)) for cue in cues) if given else cues
