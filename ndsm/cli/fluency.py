"""The command that scores verbal fluency."""

from pathlib import Path
from typing import Any

from ndsm.cli.adapter import Session, command
from ndsm.network import Network


@command(
    Network.fluency,
    lists="One row a response (id, listnum, category, item), or one row a list.",
    summary="Print a row for each list, not for each response.",
    category="A category such as foods, or a letter. Default: the table's `category`.",
    subcategories="A file with rows of a subcategory and an item, which then decide clusters and intrusions.",
    cluster_type="With --subcategories: fluid, by neighbours, or static, by the whole cluster.",
    spellings="A file with rows of a correct spelling and a misspelling, as SNAFU has them.",
    correct="Correct other misspellings, and split words that were run together.",
    columns="The column or columns of responses, by name or number.",
    by="The columns that tell one list from another. Default: id,listnum.",
)
def fluency(session: Session, lists: Path, *, summary: bool = False, **options: Any) -> None:
    """Score verbal fluency lists: clusters, switches, repeats and intrusions. Prints CSV."""
    scored = session.net.fluency(lists, **options)
    (session.show if session.as_json else session.show_table)(scored.summary if summary else scored)
