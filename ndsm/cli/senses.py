"""The command that tells a word's senses apart."""

from typing import Annotated, Any

import typer

import ndsm
from ndsm.cli.options import Json, NetworkOption, Offensive, model_options, show

commands = typer.Typer()


@commands.command()
@model_options("layer")
def senses(
    word: Annotated[str, typer.Argument(help="A word or a phrase. book/v asks for the verb.")],
    options: dict[str, Any],
    context: Annotated[
        str | None, typer.Option("--in", "--context", help="A text that has the word.")
    ] = None,
    network: NetworkOption = None,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """List a word's senses, or name the one that it has in a text.

    With --layer, or on a network without senses, the word's neighbours are grouped instead.
    """
    with ndsm.open(network) as net:
        show(net.senses(word, context=context, show_offensive=show_offensive, **options), as_json)
