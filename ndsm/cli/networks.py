"""Commands that make, describe and stop networks."""

import inspect
from typing import Annotated, Any, get_args

import typer
from typer import Option

import ndsm
from ndsm.cli.options import Command, Json, NetworkOption, print_json, show
from ndsm_loader.config import SETTINGS, Recipe

commands = typer.Typer()


def _recipe_options(command: Command) -> Command:
    """Give a command, in place of its `**recipe`, an option for each of a recipe's fields."""
    options = []
    for name, keyword in inspect.signature(Recipe).parameters.items():
        setting = SETTINGS[name]
        kind = setting.shell_type or get_args(keyword.annotation)[0]
        flag = name.replace("_", "-")
        declared = Option(
            f"--{flag}/--no-{flag}" if keyword.default is True else f"--{flag}", help=setting.help
        )
        options.append(keyword.replace(annotation=Annotated[kind, declared]))
    *own, _ = inspect.signature(command).parameters.values()
    command.__signature__ = inspect.Signature([*own, *options])  # type: ignore[attr-defined]
    return command


@commands.command()
@_recipe_options
def build(
    folder: Annotated[str, typer.Argument(help="The folder to make.")], as_json: Json = False, **recipe: Any
) -> None:
    """Build a network from a corpus, word vectors, an encoder, or several of them."""
    if recipe["window"].isdecimal():
        recipe["window"] = int(recipe["window"])
    built = ndsm.build(folder, **recipe)
    if as_json:
        print_json(built.to_dict())
    else:
        print(built.summary())


@commands.command()
def info(network: NetworkOption = None, as_json: Json = False) -> None:
    """Show a network's size, layers, sources and settings."""
    with ndsm.open(network) as net:
        show(net.info(), as_json)


@commands.command()
def stop(
    network: Annotated[str | None, Option("--network", "-n", help="Stop only this network's.")] = None,
    as_json: Json = False,
) -> None:
    """Stop the Neo4j servers that ndsm has started for you."""
    stopped = ndsm.stop(network)
    if as_json:
        print_json({"stopped": stopped})
    else:
        print("\n".join(f"Stopped the server of {folder}." for folder in stopped) or "No server was running.")
