"""The options and the output that commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import wraps
from typing import Annotated, Any

import typer

from ndsm.activation.schemes import SCHEMES
from ndsm.io import sheets
from ndsm.similarity.composition.functions import COMPOSITIONS
from ndsm.similarity.composition.regression import REGRESSIONS
from ndsm.similarity.fusion import FUSIONS
from ndsm.similarity.metrics import METRICS
from ndsm.similarity.options import Options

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
Rating = Annotated[str | None, typer.Option(help="The column of ratings, by name or number.")]
Encoding = Annotated[str, typer.Option(help="The encoding of the files, such as cp1252 or utf-16.")]
Replace = Annotated[bool, flag("--replace", "Overwrite what is there.")]

MODEL_HELP = {
    "model": "fused (the default), network (it runs no encoder), a model file, or a baseline such as wu-palmer.",
    "layer": "The layer: association, context, vectors or encoder.",
    "scheme": f"The activation scheme: {', '.join(SCHEMES)}. Default: union.",
    "size": "The scheme's size, θ. Default: 20.",
    "metric": f"The metric: {', '.join(METRICS)}; M and P take a k, as in M5. Default: cosine.",
    "w_act": "The modifier's weight in ranking an activation, from 0 to 1. Default: 0.5.",
    "w_sim": "The modifier's weight in M, R, Q and E, from 0 to 1. Default: 0.5.",
    "composition": f"A vector model: {', '.join(COMPOSITIONS)}.",
    "regression": f"How a lexical function is trained: {', '.join(REGRESSIONS)}. Default: ridge.",
    "fusion": f"Fuse the lexical function with another model: {', '.join(FUSIONS)}.",
    "alpha": "The α of a fusion's weight. Default: 0.5.",
    "beta": "The β of a fusion's weight. Default: 0.",
    "wordnet": "The folder of the WordNet database, for its baselines.",
    "head": "A text's head: last, first or one of its words. Default: last.",
}


def model_options(*names: str) -> Callable[[Command], Command]:
    """Give a command these options of `Options`, or all. It receives those set as one dict, `options`."""
    types: dict[str, Any] = {item.name: item.type for item in fields(Options)} | dict.fromkeys(
        ("model", "wordnet"), str | None
    )
    chosen = names or tuple(types)
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=typer.Option(None, help=MODEL_HELP[name]),
            annotation=types[name],
        )
        for name in chosen
    ]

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
