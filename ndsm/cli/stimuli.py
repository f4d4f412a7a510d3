"""Commands that prepare an experiment."""

from pathlib import Path
from typing import Any

from ndsm.cli.adapter import Session, command
from ndsm.core.messages import notice
from ndsm.network import Network


@command(
    Network.norms,
    table="A list of words, or a table of pairs.",
    columns="The column of words, or the two of a pair: prime,target.",
)
def norms(session: Session, table: Path, **options: Any) -> None:
    """Print a table again as CSV, with norms for its words or its pairs."""
    with session.net.norm_rows(table, **options) as extended:
        session.show_table(extended)


@command(
    Network.stimuli,
    targets="A table with a `target` column. It may be an earlier output, with rows locked.",
    out="Write the table here, as .csv or .xlsx, and the two lists beside it.",
    band="A prime's lowest and highest score. Default: 0.4 0.95.",
    kind="The primes: related, associated, similar or mediated.",
    pool="A file that lists the only words to use. Required except in English.",
    avoid="A file that lists words not to use.",
    norms="A file of your own norms: a `word` column, and columns of numbers.",
    match="The columns of --norms to match on. Default: all.",
    seed="It breaks ties and orders the lists.",
)
def stimuli(
    session: Session,
    targets: Path,
    *,
    out: Path | None = None,
    band: tuple[float, float] | None = None,
    replace: bool = False,
    **options: Any,
) -> None:
    """Give each target a related prime and a matched, unrelated control."""
    design = session.net.stimuli(targets, band=band, **options)
    if out:
        notice(f"Wrote {', '.join(map(str, design.save(out, replace)))}.")
    if out or session.as_json:
        extras = {"balance": list(design.balance), "lists": list(map(list, design.lists))}
        session.show(design.to_dict() | extras, design.balance)
    else:
        session.show_rows(design.columns, design.rows)
        notice(str(design.balance))
