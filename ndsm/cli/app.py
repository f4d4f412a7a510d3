"""The list of commands."""

from collections import Counter
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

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
from ndsm_loader.errors import InputError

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
        """The parser would keep only the last value of an option that takes one."""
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
            own = [item for topic in topics for item in get_group(topic.commands).commands.items()]
            with formatter.section(job):
                formatter.write_dl(
                    [(name.ljust(width), command.get_short_help_str(200)) for name, command in own]
                )


app = typer.Typer(
    cls=CommandsByJob,
    help="How alike two words, phrases or sentences are, how they are related, and why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for topic in chain(*JOBS.values()):
    app.add_typer(topic.commands)


def _print_version(asked: bool) -> None:
    if asked:
        print(ndsm.__version__)
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None: ...
