"""The command that says how words are related."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import Columns, Encoding, Json, NetworkOption, Offensive, Replace, show, show_extended
from ndsm.io import sheets
from ndsm_loader.errors import InputError
from ndsm_loader.messages import notice

commands = typer.Typer()


@commands.command()
def relate(
    words: Annotated[
        list[str] | None, Argument(help="Two words; or one, to list the words that it is related to.")
    ] = None,
    pairs: Annotated[
        Path | None, Option(help="A table of pairs. Prints it as CSV, with the relation and each measure.")
    ] = None,
    train: Annotated[
        Path | None, Option(help="A table of pairs with a `relation` column, to fit the classifier to.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="Where --train writes its model. Default: relations.toml.")
    ] = None,
    model: Annotated[Path | None, Option(help="A model file from --train, for two words or --pairs.")] = None,
    network: NetworkOption = None,
    columns: Columns = None,
    encoding: Encoding = "utf-8",
    replace: Replace = False,
    as_json: Json = False,
    show_offensive: Offensive = False,
) -> None:
    """Say how two words are related.

    The answer is synonym, antonym, hypernym (the second is broader), hyponym, co-hyponym, meronym (the second is a
    part), holonym, related, unrelated, or unsure.
    """
    if sum(map(bool, (words, pairs, train))) != 1 or len(words or ()) > 2:
        raise InputError("Give one or two words, or --pairs, or --train. Put a term in quotation marks.")
    first, second, *_ = [*(words or []), None, None]
    for flag, given, applies in (
        ("--out", out, train),
        ("--replace", replace, train),
        ("--model", model, pairs or second),
        ("--columns", columns, not words),
        ("--encoding", encoding != "utf-8", not words),
        ("--show-offensive", show_offensive, first and not second),
    ):
        if given and not applies:
            raise InputError(f"{flag} has no effect here. See `ndsm relate --help`.")
    with ndsm.open(network) as net:
        if train:
            out = sheets.free(out or Path("relations.toml"), replace)
            trained = net.train_relations(train, columns=columns, encoding=encoding)
            trained.save(out, replace)
            notice(f"Wrote {out}. Use it with --model {out}.")
            show(trained, as_json)
        elif pairs:
            with net.relate_rows(pairs, columns=columns, model=model, encoding=encoding) as related:
                show_extended(related, as_json)
        elif second is None:
            show(net.relations(str(first), show_offensive=show_offensive), as_json)
        else:
            show(net.relate(str(first), second, model=model), as_json)
