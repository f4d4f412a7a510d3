"""Commands that tell a word's senses apart."""

from typing import Any

import typer

import ndsm
from ndsm.cli.options import Json, NetworkOption, model_options, show

commands = typer.Typer()


@commands.command()
@model_options("layer")
def senses(word: str, options: dict[str, Any], network: NetworkOption = None, as_json: Json = False) -> None:
    """Group a word's neighbours into senses."""
    with ndsm.open(network) as net:
        show(net.senses(word, **options), as_json)
