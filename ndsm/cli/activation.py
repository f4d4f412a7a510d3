"""Commands that list the words near a text, and the chains between words."""

from typing import Annotated, Any

import typer
from typer import Option

import ndsm
from ndsm.cli.options import Json, NetworkOption, Offensive, model_options, print_json, show
from ndsm.display import text
from ndsm.results.neighbourhood import of_neighbourhood
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
@model_options("layer")
def neighbours(
    words: Annotated[
        list[str], typer.Argument(help='Words, phrases in quotation marks, or a sum: "king - man + woman".')
    ],
    options: dict[str, Any],
    network: NetworkOption = None,
    top: Annotated[int, typer.Option(help="How many to list.")] = 10,
    minus: Annotated[list[str] | None, Option(help="A word to subtract from each text. Repeatable.")] = None,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """List the words nearest to a word, a phrase or a sum of words."""
    if {"+", "-"} & set(words[1:-1]):  # A sum without its quotation marks.
        words = [" ".join(words)]
    with ndsm.open(network) as net:
        found = net.neighbours(words, top, minus=minus or (), show_offensive=show_offensive, **options)
    if all(result.note and not result for result in found.values()):
        raise InputError(f"There are no neighbours: {'; '.join(result.note for result in found.values())}.")
    if as_json:
        for result in found.values():
            notice(text.labelled(of_neighbourhood(result)))
        lists = {word: [member._asdict() for member in result] for word, result in found.items()}
        print_json(lists if len(words) > 1 else lists[words[0]])
    else:
        print(*found.values(), sep="\n\n")


@commands.command()
@model_options("layer", "scheme", "size", "w_act", "head")
def activate(
    text: str,
    options: dict[str, Any],
    network: NetworkOption = None,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """List the words that a text activates under a scheme."""
    with ndsm.open(network) as net:
        show(net.activate(text, show_offensive=show_offensive, **options), as_json)


@commands.command()
@model_options("layer", "size", "head")
def cypher(
    scheme: str,
    texts: list[str],
    options: dict[str, Any],
    network: NetworkOption = None,
    as_json: Json = False,
) -> None:
    """Print the Cypher that a scheme runs, for pasting into Neo4j Browser."""
    with ndsm.open(network) as net:
        show(net.cypher(scheme, *texts, **options), as_json)


@commands.command()
@model_options("layer")
def path(
    first: str,
    second: str,
    options: dict[str, Any],
    network: NetworkOption = None,
    top: Annotated[int, Option(help="How many chains to give.")] = 3,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """Give the strongest chains of neighbours between two words."""
    with ndsm.open(network) as net:
        show(net.path(first, second, top=top, show_offensive=show_offensive, **options), as_json)
