"""Turns a function into a command that takes the keywords of a Python method as its options.

An option's name, type and default are thus declared once, in the Python API.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from inspect import Parameter, Signature, signature
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import typer

from ndsm.core.errors import check_choice, need_extra
from ndsm.core.io.files import draft_of
from ndsm.core.messages import notice
from ndsm.core.threads import cached_property
from ndsm.display.text import labelled
from ndsm.io import sheets
from ndsm.io.extended import Extended
from ndsm.network import Network
from ndsm.results.report import Report

Command = Callable[..., None]
COMMANDS: list[Command] = []
SHARED_HELP = {
    "network": "A network's folder or address. Default: NDSM_NETWORK, or the starter.",
    "json": "Print JSON.",
    "layer": "The layer: association, context, vectors or encoder.",
    "top": "How many to list.",
    "show_offensive": "List offensive words too.",
    "columns": "The two columns of texts, by name or number: prime,target.",
    "rating": "The column of ratings, by name or number; or one for each rater: ann,bo,cy.",
    "encoding": "The encoding of the files, such as cp1252 or utf-16.",
    "no_open": "Only print the address.",
    "replace": "Overwrite what is there.",
}


class Session(ExitStack):
    """One run of a command: its network, and the ways to print a result. It closes what it has opened."""

    def __init__(self, network: str | None, as_json: bool) -> None:
        super().__init__()
        self.network, self.as_json = network, as_json

    @cached_property
    def net(self) -> Network:
        """The network opens on first use, so that a command can refuse bad input before a starter is built."""
        return self.enter_context(Network(self.network))

    def show(self, result: Any, as_text: object = None) -> None:
        """Print a result as JSON or as text. `as_text` is printed in place of the result's own text."""
        if self.as_json:
            data = result.to_dict() if hasattr(result, "to_dict") else result
            print(json.dumps(sheets.plain(data), ensure_ascii=False, indent=1))
        else:
            print(result if as_text is None else as_text)

    def show_rows(self, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Print rows as CSV or as JSON."""
        (sheets.write_json if self.as_json else sheets.write_csv)(sys.stdout, header, rows)

    def show_table(self, table: Report | Extended) -> None:
        """Print a table's rows. Its facts, such as the model's name, go to standard error."""
        if isinstance(table, Extended):
            notice("\n".join(f"{name}: {value}" for name, value in table.facts.items()))
        else:
            notice(labelled(table.facts.items()))
        self.show_rows(table.columns, table.rows)


def command(
    method: Callable[..., Any] | None = None, omit: Sequence[str] = (), **helps: str
) -> Callable[[Command], Command]:
    """Register a function of `(session, ..., **options)` as a command.

    The function's positional parameters are the command's arguments, and its keyword-only ones are options. So are
    the other keywords of `method`, and `--network` and `--json`, less those that `omit` names. The function receives
    those that have a value. `helps` has the help texts that neither an annotation nor SHARED_HELP gives.
    """
    helps = SHARED_HELP | helps

    def register(function: Command) -> Command:
        def run(network: str | None = None, json: bool = False, **given: Any) -> None:
            with Session(network, json) as session:
                function(session, **{name: value for name, value in given.items() if value is not None})

        _, *declared = signature(function).parameters.values()
        parameters = {item.name: item for item in declared if item.kind is not item.VAR_KEYWORD}
        for keyword in (*_keywords(method or run), *_keywords(run)):
            if keyword.name not in omit:
                parameters.setdefault(keyword.name, _from_python(keyword, helps))
        described = [_described(item, helps.get(name)) for name, item in parameters.items()]
        run.__signature__ = Signature(described)  # type: ignore[attr-defined]
        run.__annotations__ = {}  # Typer would prefer these to the signature's.
        run.__name__, run.__doc__, run.__module__ = function.__name__, function.__doc__, function.__module__
        COMMANDS.append(run)
        return function

    return register


def _keywords(function: Callable[..., Any]) -> Iterator[Parameter]:
    """A function's optional parameters, including those of any `**options: Unpack[SomeTypedDict]`."""
    for item in signature(function).parameters.values():
        if item.default is not item.empty:
            yield item
        elif item.kind is item.VAR_KEYWORD and item.annotation is not Any:
            for name, hint in get_args(item.annotation)[0].__annotations__.items():
                yield Parameter(name, item.KEYWORD_ONLY, default=None, annotation=hint)


def _from_python(keyword: Parameter, helps: dict[str, str]) -> Parameter:
    """A method's keyword as an option. Numbers and flags keep their types, and anything else is text.

    An annotation may carry a help text, or a build's `Setting`, which has a help text and may have a type.
    """
    kind, note = keyword.annotation, None
    if get_origin(kind) is Annotated:
        kind, note = get_args(kind)
        helps[keyword.name] = getattr(note, "help", note)
    if not {*(get_args(kind) or [kind])} <= {int, float, bool, NoneType}:
        kind = str
    default = None if keyword.default == () else keyword.default
    kind = getattr(note, "shell_type", None) or kind
    return Parameter(keyword.name, keyword.KEYWORD_ONLY, default=default, annotation=kind)


def _described(item: Parameter, help: str | None) -> Parameter:
    """Annotate a parameter for Typer, unless the command has done that itself."""
    if get_origin(item.annotation) is Annotated:
        return item
    name = item.name.replace("_", "-")
    flags = [f"--{name}/--no-{name}" if item.default is True else f"--{name}", *["-n"] * (name == "network")]
    info = typer.Option(*flags, help=help) if item.kind is item.KEYWORD_ONLY else typer.Argument(help=help)
    return item.replace(annotation=Annotated[item.annotation, info])


def check_picture(path: Path | None, replace: bool) -> None:
    """Refuse, before the work starts, a picture that could not be written."""
    if path:
        need_extra("plot", "matplotlib")
        check_choice("picture format", sheets.free(path, replace).suffix.lower(), (".png", ".svg", ".pdf"))


def save_picture(figure: Any, path: Path) -> None:
    with draft_of(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=150)
