"""Commands that work on whole lists."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ndsm.apps.matching.matrix import odd_one_out as least_alike
from ndsm.cli.adapter import Session, check_picture, command, save_picture
from ndsm.core.errors import InputError
from ndsm.core.io.inputs import as_list
from ndsm.core.messages import notice
from ndsm.display.text import labelled
from ndsm.io import sheets
from ndsm.network import Network


@command(
    Network.search,
    texts="The texts to look for.",
    top="How many candidates to give for each text.",
    column="The column of --for that has the texts.",
    label_column="The column of --in that has the labels.",
)
def search(
    session: Session,
    texts: list[str] | None = None,
    *,
    among: Annotated[Path, Option("--in", help="The glossary: a phrase a line, a table or a SKOS file.")],
    each: Annotated[
        Path | None, Option("--for", help="A list or table of texts to look for. Prints CSV.")
    ] = None,
    **options: Any,
) -> None:
    """Map texts to a glossary's entries, with a confidence, or find the near-duplicates in a list."""
    _check_files(among, each)
    if not (texts or each):
        raise InputError("There is no text to search for. Give some, or a list of them with --for.")
    if texts and "column" in options:
        raise InputError("--column names a column of --for. Give that table, and no other texts.")
    queries = [*texts, *as_list(each or (), options["encoding"], keep_blank=True)] if texts else each or ()
    matches = session.net.search(queries, among, **options)
    (session.show_table if each or session.as_json else print)(matches)


@command(
    Network.matrix,
    first="The rows' texts: one a line, or a table.",
    second="The columns' texts. Default: the same.",
    clusters="Print each entry's group and its name. A number after it sets how many.",
    odd_one_out="Print the entry that is least like the others.",
    plot="Draw a heat map too, as .png, .svg or .pdf.",
)
def matrix(
    session: Session,
    first: Path,
    second: Path | None = None,
    *,
    clusters: bool = False,
    odd_one_out: bool = False,
    plot: Path | None = None,
    replace: bool = False,
    **options: Any,
) -> None:
    """Score every pair of one list or of two, as CSV; or group a list's entries."""
    groups: bool | int = clusters
    if clusters and str(second).isdecimal():  # The parser takes the 5 of `--clusters 5` for the second list.
        groups, second = int(str(second)), None
    _check_files(first, second)
    if odd_one_out and (clusters or second):
        raise InputError("--odd-one-out takes one list, and no --clusters.")
    check_picture(plot, replace)
    result = session.net.matrix(first, second, clusters=groups, **options)
    if plot:
        save_picture(result.plot(), plot)
    notice(labelled(result.facts.items()))
    if odd_one_out:
        session.show(least_alike(result))
    elif result.clusters:
        session.show_rows(result.clusters.columns, result.clusters.rows)
    elif session.as_json:
        session.show(result)
    else:
        sheets.write_matrix(sys.stdout, result.rows, result.columns, result.values)


@command(
    Network.change,
    against="The other network's folder or address.",
    top="How many to list. Default: those that stand out.",
    layer="context, or vectors.",
)
def change(session: Session, *, against: str, **options: Any) -> None:
    """Rank the words whose meaning differs most between two corpora, with the neighbours gained and lost."""
    with Network(against) as other:
        session.show(session.net.change(other, **options))


def _check_files(*paths: Path | None) -> None:
    """Refuse a mistyped file name before a starter is built."""
    if sum(str(path) == "-" for path in paths) > 1:
        raise InputError("Only one of the two lists can be standard input.")
    for path in paths:
        if path and str(path) != "-" and not path.exists():
            raise InputError(f"There is no file {path}.")
