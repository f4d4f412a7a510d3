"""Commands that say how alike texts are, and which words are near them."""

from pathlib import Path
from typing import Annotated, Any

import typer

import ndsm
from ndsm import comparing, sheets
from ndsm.cli.shared import (
    Columns,
    Encoding,
    Json,
    NetworkOption,
    Offensive,
    model_options,
    print_json,
    show,
    show_rows,
)
from ndsm.views import reasons, text
from ndsm_loader.errors import InputError
from ndsm_loader.progress import notice
from ndsm_loader.tables import read_table

commands = typer.Typer()


@commands.command()
@model_options()
def compare(
    first: str,
    second: str,
    options: dict[str, Any],
    network: NetworkOption = None,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """Say how alike two words, phrases or sentences are, and why."""
    with ndsm.open(network) as net:
        show(net.compare(first, second, show_offensive=show_offensive, **options), as_json)


@commands.command()
@model_options()
def score(
    pairs: Annotated[Path, typer.Argument(help="A table with two columns of texts; - is standard input.")],
    options: dict[str, Any],
    network: NetworkOption = None,
    columns: Columns = None,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Print a table of pairs again as CSV, with a score, any unknown words and a note on each row."""
    with read_table(pairs, encoding) as table:
        places = table.text_columns(columns)
        with ndsm.open(network) as net:
            model = net.model(**options)
            rows = comparing.scored(model, (row.cells for row in table.rows), places)
            show_rows(
                [*table.header, *sheets.added_names(table.header, comparing.added(model))], rows, as_json
            )


@commands.command()
@model_options()
def search(
    among: Annotated[Path, typer.Option("--in", help="The list to search: a phrase a line, or a table.")],
    options: dict[str, Any],
    texts: Annotated[list[str] | None, typer.Argument(help="The texts to look for.")] = None,
    each: Annotated[
        Path | None, typer.Option("--for", help="A list of texts to look for. Prints CSV.")
    ] = None,
    network: NetworkOption = None,
    top: Annotated[int, typer.Option(help="How many matches to give for each text.")] = 5,
    encoding: Encoding = "utf-8",
    as_json: Json = False,
) -> None:
    """Rank a list of phrases, such as a glossary, against a text or against another list."""
    entries, queries = (sheets.as_list(path or (), encoding) for path in (among, each))
    with ndsm.open(network) as net:
        found = net.search([*(texts or ()), *queries], entries, top=top, **options)
    if each or as_json:
        notice(text.labelled(found.facts.items()))
        show_rows(found.columns, found.rows, as_json)
    else:
        print(found)


@commands.command()
@model_options("layer")
def neighbours(
    words: Annotated[list[str], typer.Argument(help="Words, or phrases in quotation marks.")],
    options: dict[str, Any],
    network: NetworkOption = None,
    top: Annotated[int, typer.Option(help="How many to list.")] = 10,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """List the words nearest to a word or a phrase."""
    with ndsm.open(network) as net:
        found = net.neighbours(words, top, show_offensive=show_offensive, **options)
    if all(result.note and not result for result in found.values()):
        raise InputError(f"There are no neighbours: {'; '.join(result.note for result in found.values())}.")
    if as_json:
        for result in found.values():
            notice(text.labelled(reasons.of_neighbourhood(result)))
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
