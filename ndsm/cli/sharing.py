"""Commands that show a network, or take it elsewhere."""

import os
import sys
import webbrowser
from contextlib import suppress
from typing import Any

from ndsm.api.base import located
from ndsm.cli.adapter import Session, command
from ndsm.core.errors import InputError, check_range, need_extra
from ndsm.core.server import lifecycle
from ndsm.core.store.folder import current_store
from ndsm.graph.connection import folder_of
from ndsm.io.export import remove_merged
from ndsm.network import Network


def _open(url: str, no_open: bool) -> None:
    if not no_open and sys.stdout.isatty():
        webbrowser.open(url)


@command(text="A text to draw. Default: capital market.")
def browser(session: Session, text: str | None = None, *, no_open: bool = False) -> None:
    """Open Neo4j Browser on a network, with a guide, and show the login."""
    # Opening the network would start its server without Browser.
    if folder := folder_of(located(session.network)):
        lifecycle.serve(current_store(folder), browser=True)
    login = session.net.browser(text)
    session.show(login)
    _open(login.url, no_open)


@command(
    omit=["json"],
    port="Default: the same one each time for a network, if it is free.",
    host="Change this only in a container: the page has no login.",
)
def explore(session: Session, *, port: int = 0, host: str = "127.0.0.1", no_open: bool = False) -> None:
    """Serve a page on which to compare texts, explore words and watch activation spread."""
    check_range("--port", port, 0, 65535)
    need_extra("explore", "flask")
    from ndsm.apps.explorer.app import start

    page = start(session.net, port, host)
    url = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{page.port}/"
    with suppress(KeyboardInterrupt):
        print(f"The explorer is at {url} until you press Ctrl-C.", flush=True)
        _open(url, no_open)
        page.serve_forever()


@command(
    Network.export,
    omit=["json"],
    file=".dump for Neo4j, .graphml for Gephi, .csv of edges, .txt, .vec or .bin of vectors, or bolt://ADDRESS.",
    layer="Default: the preferred layer, or in CSV every layer.",
    top="Edges for each word. Default: 10 in GraphML, 50 in CSV, all on a server.",
    sentences="Keep the corpus's sentences, rare words and file names in a dump or on a server.",
    remove="Take the network out of the server again.",
)
def export(session: Session, file: str, **options: Any) -> None:
    """Write a network or a layer to a file, or merge the network into your own Neo4j."""
    if options["remove"]:  # This needs no network of one's own, so no starter is built for it.
        print(
            remove_merged(
                file,
                layer=options.get("layer"),
                top=options.get("top"),
                sentences=options["sentences"] or None,
            )
        )
    else:
        print(session.net.export(file, **options))


@command(
    label="Your nodes' label, such as Film.",
    property="Their property that holds the text.",
    network="The address of your Neo4j, into which a network has been merged.",
)
def link(session: Session, label: str, property: str) -> None:
    """Join your own nodes to the senses in their text, with MENTIONS edges."""
    if not (session.network or os.environ.get("NDSM_NETWORK")):
        raise InputError("Give your server's address, with --network.")
    session.show(session.net.link(label, property))
