"""Commands that make, describe and stop networks."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

import ndsm
from ndsm.cli.options import Encoding, Json, NetworkOption, Replace, flag, print_json, show
from ndsm_loader.config import REDUCTIONS, Recipe
from ndsm_loader.encoder.model import DEFAULT_MODEL
from ndsm_loader.measures.association import MEASURES
from ndsm_loader.measures.weighting import WEIGHTINGS

commands = typer.Typer()


@commands.command()
def build(
    folder: Annotated[str, typer.Argument(help="The folder to make.")],
    corpus: Annotated[list[Path] | None, Option(help="A file or folder of text. May be repeated.")] = None,
    vectors: Annotated[Path | None, Option(help="A word2vec, GloVe or fastText .vec file.")] = None,
    encoder: Annotated[bool, flag("--encoder", "Add a layer from a sentence encoder.")] = False,
    encoder_model: Annotated[
        str | None, Option(help=f"An ONNX model or its folder. Default: {DEFAULT_MODEL}.")
    ] = None,
    language: Annotated[str, Option(help="The ISO 639 code, for lemmas and stop words.")] = Recipe.language,
    words: Annotated[int, Option(help="How many words to keep.")] = Recipe.words,
    min_count: Annotated[
        int | None, Option(help="A word's least count. Default: 5; 1 under 100,000 tokens.")
    ] = None,
    depth: Annotated[
        int | None, Option(help="Edges for each word. Default: 200; 500 for association.")
    ] = None,
    keep_case: Annotated[bool, flag("--keep-case", "Keep Apple and apple apart.")] = False,
    keep_forms: Annotated[bool, flag("--keep-forms", "Keep dogs and dog apart.")] = False,
    tokenised: Annotated[
        bool, flag("--tokenised", "Each line is a sentence, and spaces part its words.")
    ] = False,
    column: Annotated[str | None, Option(help="The column of text in CSV, JSON Lines or Parquet.")] = None,
    encoding: Encoding = Recipe.encoding,
    terms: Annotated[Path | None, Option(help="A glossary whose terms become words, however rare.")] = None,
    find_terms: Annotated[bool, flag("--find-terms", "Find terms of two to four words.")] = False,
    association: Annotated[
        str, Option(help=f"The association measure: {', '.join(MEASURES)}.")
    ] = Recipe.association,
    window: Annotated[str, Option(help="Content words on each side of a word, or `sentence`.")] = str(
        Recipe.window
    ),
    dimensions: Annotated[int, Option(help="The length of a context vector.")] = Recipe.dimensions,
    weighting: Annotated[
        str, Option(help=f"The weight of a context: {', '.join(WEIGHTINGS)}.")
    ] = Recipe.weighting,
    reduction: Annotated[
        str, Option(help=f"How contexts are reduced: {', '.join(REDUCTIONS)}.")
    ] = Recipe.reduction,
    apsyn: Annotated[bool, flag("--apsyn", "Add a layer whose similarity is APSyn.")] = False,
    esa: Annotated[
        bool, flag("--esa", "Add a layer by explicit semantic analysis of the documents.")
    ] = False,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler to count on.")] = None,
    workers: Annotated[
        int | None, Option(help="Threads that count here. Default: one a core, up to 8.")
    ] = None,
    shard_megabytes: Annotated[
        float, Option(help="How much text a worker takes at once.")
    ] = Recipe.shard_megabytes,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Build a network from a corpus, word vectors, an encoder, or several of them."""
    recipe = {name: value for name, value in locals().items() if name in Recipe.__dataclass_fields__}
    recipe |= {"window": int(window) if window.isdecimal() else window, "corpus": corpus or None}
    built = ndsm.build(folder, replace=replace, **recipe)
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
