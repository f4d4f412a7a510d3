"""Commands that show a network, or take it elsewhere."""

import os
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ndsm
from ndsm.cli.options import Json, NetworkOption, Replace, flag, show
from ndsm.graph.connection import is_address
from ndsm.starter import starter
from ndsm_loader.errors import check_range, need_extra
from ndsm_loader.server import lifecycle
from ndsm_loader.store.folder import current_store

commands = typer.Typer()


NoOpen = Annotated[bool, flag("--no-open", "Only print the address.")]


def _open(url: str, unwanted: bool) -> None:
    if not unwanted and sys.stdout.isatty():
        webbrowser.open(url)


@commands.command()
def browser(
    text: Annotated[str | None, Argument(help="A text to draw. Default: capital market.")] = None,
    network: NetworkOption = None,
    no_open: NoOpen = False,
    as_json: Json = False,
) -> None:
    """Open Neo4j Browser on a network, with a guide, and show the login."""
    source = network or os.environ.get("NDSM_NETWORK") or str(starter())
    if not is_address(source):  # Opening the network would start its server without Browser.
        lifecycle.serve(current_store(Path(source).expanduser().absolute()), browser=True)
    with ndsm.open(source) as net:
        login = net.browser(text)
    show(login, as_json)
    _open(login.url, no_open)


@commands.command()
def explore(
    network: NetworkOption = None,
    port: Annotated[int, Option(help="Default: the same one each time for a network, if it is free.")] = 0,
    host: Annotated[
        str, Option(help="Change this only in a container: the page has no login.")
    ] = "127.0.0.1",
    no_open: NoOpen = False,
) -> None:
    """Serve a page on which to compare texts, explore words and watch activation spread."""
    check_range("--port", port, 0, 65535)
    need_extra("explore", "flask")
    from ndsm.explorer.app import start

    with ndsm.open(network) as net, suppress(KeyboardInterrupt):
        page = start(net, port, host)
        url = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{page.port}/"
        print(f"The explorer is at {url} until you press Ctrl-C.", flush=True)
        _open(url, no_open)
        page.serve_forever()


@commands.command()
def export(
    file: Annotated[
        Path,
        Argument(help=".dump for Neo4j, .graphml for Gephi, .csv of edges, .txt, .vec or .bin of vectors."),
    ],
    network: NetworkOption = None,
    layer: Annotated[str | None, Option(help="Default: the preferred layer, or in CSV every layer.")] = None,
    top: Annotated[int | None, Option(help="Edges for each word. Default: 10 in GraphML, 50 in CSV.")] = None,
    sentences: Annotated[
        bool, flag("--sentences", "Keep the corpus's sentences, rare words and file names in a dump.")
    ] = False,
    replace: Replace = False,
) -> None:
    """Write a network, or a layer of it, in the format that the file's suffix names."""
    with ndsm.open(network) as net:
        print(net.export(file, layer=layer, top=top, sentences=sentences, replace=replace))
