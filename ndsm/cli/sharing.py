"""Commands that show a network, or take it elsewhere."""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from ndsm.api.base import located
from ndsm.cli.adapter import Session, command
from ndsm.core.errors import check_range, need_extra
from ndsm.core.server import lifecycle
from ndsm.core.store.folder import current_store
from ndsm.graph.connection import folder_of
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
    file=".dump for Neo4j, .graphml for Gephi, .csv of edges, .txt, .vec or .bin of vectors.",
    layer="Default: the preferred layer, or in CSV every layer.",
    top="Edges for each word. Default: 10 in GraphML, 50 in CSV.",
    sentences="Keep the corpus's sentences, rare words and file names in a dump.",
)
def export(session: Session, file: Path, **options: Any) -> None:
    """Write a network, or a layer of it, in the format that the file's suffix names."""
    print(session.net.export(file, **options))
