"""The list of commands."""

from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import ndsm
from ndsm.cli import (
    activation,
    evaluation,
    fluency,
    lists,
    networks,
    relations,
    senses,
    sharing,
    similarity,
    spreading,
    stimuli,
    thesaurus,
)
from ndsm.cli.adapter import COMMANDS
from ndsm.core.errors import InputError

JOBS = {
    "Compare texts": (similarity, lists),
    "Look at words": (activation, spreading, senses, relations),
    "Build and manage networks": (networks,),
    "Test and fit models": (evaluation,),
    "Design and score experiments": (stimuli, fluency),
    "Build a thesaurus": (thesaurus,),
    "See and share": (sharing,),
}


class CommandsByJob(TyperGroup):
    """Lists each command, with the whole of its summary, under its job, and refuses a repeated option."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Refuse a repeated option, since the parser would silently keep only its last value."""
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            lenient = command.context_class(command, parent=ctx, resilient_parsing=True)
            _, _, given = command.make_parser(lenient).parse_args(list(rest))
            for parameter, times in Counter(given).items():
                if times > 1 and not (parameter.multiple or getattr(parameter, "is_flag", False)):
                    raise InputError(
                        f"{parameter.opts[0]} is given {times} times, and `ndsm {name}` takes one."
                    )
        return name, command, rest

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, topics in JOBS.items():
            names = [
                item.__name__ for topic in topics for item in COMMANDS if item.__module__ == topic.__name__
            ]
            with formatter.section(job):
                formatter.write_dl(
                    [(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names]
                )


app = typer.Typer(
    cls=CommandsByJob,
    help="How alike two words, phrases or sentences are, how they are related, and why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for function in COMMANDS:
    app.command()(function)


def _print_version(asked: bool) -> None:
    if asked:
        print(ndsm.__version__)
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None: ...
