"""Commands that say how alike texts are."""

from pathlib import Path
from typing import Any

from ndsm.cli.adapter import Session, command
from ndsm.core.io.inputs import open_table
from ndsm.network import Network


@command(Network.compare, details="Also list the model's features, and what each adds.")
def compare(session: Session, first: str, second: str, *, details: bool = False, **options: Any) -> None:
    """Say how alike two words, phrases or sentences are, and why."""
    result = session.net.compare(first, second, **options)
    session.show(result, result.details() if details else None)


@command(Network.score, pairs="A table with two columns of texts; - is standard input.")
def score(session: Session, pairs: Path, **options: Any) -> None:
    """Print a table of pairs again as CSV, with a score, any unknown words and a note on each row."""
    # The table opens first, so that a faulty one is refused before a starter is built.
    with (
        open_table(pairs, encoding=options.pop("encoding")) as table,
        session.net.score_rows(table, **options) as scored,
    ):
        session.show_table(scored)


@command(
    Network.modifiers,
    words="Default: those with the most examples.",
    top="How many to list when no words are given.",
)
def modifiers(session: Session, words: list[str] | None = None, **options: Any) -> None:
    """List modifiers by their transformative degree."""
    session.show(session.net.modifiers(words or (), **options))
