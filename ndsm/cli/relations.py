"""The command that says how words are related."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import Columns, Encoding, Json, NetworkOption, Offensive, Replace, show, show_rows
from ndsm.io import sheets
from ndsm.relations.classifier import choose_classifier
from ndsm.relations.relating import COLUMNS, related_rows
from ndsm_loader.errors import InputError
from ndsm_loader.io.tables import read_table
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
def relate(
    words: Annotated[
        list[str] | None, Argument(help="Two words; or one, to list its stored relations.")
    ] = None,
    pairs: Annotated[
        Path | None, Option(help="A table of pairs. Prints it as CSV, with the relation and each measure.")
    ] = None,
    train: Annotated[
        Path | None, Option(help="A table of pairs with a `relation` column, to fit the classifier to.")
    ] = None,
    out: Annotated[Path, Option(help="Where --train writes its model.")] = Path("relations.toml"),
    model: Annotated[Path | None, Option(help="A model file from --train.")] = None,
    network: NetworkOption = None,
    columns: Columns = None,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """Say how two words are related.

    The answer is synonym, antonym, hypernym (the second is broader), hyponym, co-hyponym, related,
    unrelated, or unsure.
    """
    if sum(map(bool, (words, pairs, train))) != 1 or len(words or ()) > 2:
        raise InputError("Give one or two words, or --pairs, or --train. Put a term in quotation marks.")
    with ndsm.open(network) as net:
        net.graph.need_corpus("Telling how words are related")
        if words:
            show(
                net.relate(words[0], words[1], model=model)
                if words[1:]
                else net.relations(words[0], show_offensive=show_offensive),
                as_json,
            )
        elif train:
            sheets.free(out, replace)
            trained = net.train_relations(train, columns=columns, encoding=encoding)
            trained.save(out, replace)
            notice(f"Wrote {out}. Use it with --model {out}.")
            show(trained, as_json)
        elif pairs:
            with read_table(pairs, encoding) as table:
                rows = related_rows(
                    net.graph,
                    choose_classifier(net.graph, model),
                    (row.cells for row in table.rows),
                    table.text_columns(columns),
                )
                show_rows([*table.header, *sheets.added_names(table.header, COLUMNS)], rows, as_json)
