"""The command that tells a word's senses apart."""

from typing import Annotated, Any

from typer import Argument, Option

from ndsm.cli.adapter import Session, command
from ndsm.network import Network


@command(Network.senses, word="A word or a phrase. book/v asks for the verb.")
def senses(
    session: Session,
    word: Annotated[str | None, Argument()] = None,
    *,
    context: Annotated[str | None, Option("--in", "--context", help="A text that has the word.")] = None,
    **options: Any,
) -> None:
    """List a word's senses, or name the one that it has in a text. With only --in, name every word's.

    With --layer, or on a network without senses, the word's neighbours are grouped instead.
    """
    session.show(session.net.senses(word, context=context, **options))
