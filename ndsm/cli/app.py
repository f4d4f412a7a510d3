"""The list of commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from ndsm.cli import (
    activation,
    evaluation,
    lists,
    networks,
    relations,
    senses,
    sharing,
    similarity,
    stimuli,
    thesaurus,
)

app = typer.Typer(
    help="How alike two words, phrases or sentences are, how they are related, and why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for topic in (
    similarity,
    activation,
    senses,
    relations,
    lists,
    networks,
    evaluation,
    sharing,
    stimuli,
    thesaurus,
):
    app.add_typer(topic.commands)


def _print_version(asked: bool) -> None:
    if asked:
        print(version("ndsm"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None: ...
