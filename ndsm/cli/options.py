"""The options and the output that commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from ndsm.io import sheets
from ndsm.similarity.options import CHOOSING, ModelOptions
from ndsm_loader.messages import notice

if TYPE_CHECKING:
    from ndsm.io.extended import Extended

Command = Callable[..., None]


def flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


NetworkOption = Annotated[
    str | None,
    typer.Option(
        "--network", "-n", help="A network's folder or address. Default: NDSM_NETWORK, or the starter."
    ),
]
Json = Annotated[bool, flag("--json", "Print JSON.")]
Offensive = Annotated[bool, flag("--show-offensive", "List offensive words too.")]
Columns = Annotated[
    str | None, typer.Option(help="The two columns of texts, by name or number: prime,target.")
]
Rating = Annotated[
    str | None,
    typer.Option(help="The column of ratings, by name or number; or one for each rater: ann,bo,cy."),
]
Encoding = Annotated[str, typer.Option(help="The encoding of the files, such as cp1252 or utf-16.")]
Replace = Annotated[bool, flag("--replace", "Overwrite what is there.")]


def model_options(*names: str) -> Callable[[Command], Command]:
    """Give a command these options of `ModelOptions`, or all. It receives those set as one dict, `options`."""
    chosen = names or tuple(dict.fromkeys([*CHOOSING, *ModelOptions.__annotations__]))
    added = []
    for name in chosen:
        kind, help = get_args(ModelOptions.__annotations__[name])
        default = typer.Option(None, help=help)
        annotation = (kind if kind in (int, float) else str) | None
        added.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        )

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            options = {name: value for name in chosen if (value := given.pop(name)) is not None}
            command(options=options, **given)

        own = [item for item in inspect.signature(command).parameters.values() if item.name != "options"]
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        run.__annotations__ = {item.name: item.annotation for item in [*own, *added]}
        return run

    return decorate


def print_json(value: Any) -> None:
    print(json.dumps(sheets.plain(value), ensure_ascii=False, indent=1))


def show(result: Any, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)


def show_rows(header: Sequence[str], rows: Iterable[Sequence[Any]], as_json: bool) -> None:
    (sheets.write_json if as_json else sheets.write_csv)(sys.stdout, header, rows)


def show_extended(table: "Extended", as_json: bool) -> None:
    """A user's table with its new columns, after notices that say what made them."""
    for name, value in table.facts.items():
        notice(f"{name}: {value}")
    show_rows(table.columns, table.rows, as_json)
