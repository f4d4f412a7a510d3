"""Querying a network, looking at it, and taking it elsewhere."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.apps.browser.guide import Login, start_browser
from ndsm.core.errors import need_extra
from ndsm.io.export import export
from ndsm.results.report import frame

if TYPE_CHECKING:
    import pandas as pd
    import py2neo


class SharingMethods(NetworkBase):
    def query(self, cypher: str, /, **parameters: object) -> "pd.DataFrame":
        """Run your own Cypher, for reading only.

        Parameters
        ----------
        cypher : str
            A query on the graph that docs/graph.md describes.
        **parameters
            The values of its `$parameters`. Pass words this way, so that they stay text.

        Returns
        -------
        pandas.DataFrame
            A row for each record. A node or an edge is a dict of its properties.

        Examples
        --------
        >>> wiki.query("MATCH (:Word {name: $name})-[:BROADER]->(kind) RETURN kind.name AS kind", name="dog")
             kind
        0  animal
        """
        names, records = self.graph.connection.records(cypher, parameters)
        return frame(names, [list(record.data().values()) for record in records])

    def py2neo(self) -> "py2neo.Graph":
        """Connect py2neo to the same server, for inspection. It needs the `py2neo` extra.

        Returns
        -------
        py2neo.Graph

        Examples
        --------
        >>> net.py2neo().nodes.match("Word").count()
        4000
        """
        need_extra("py2neo", "py2neo")
        from py2neo import Graph as Py2neoGraph

        address, auth = self.graph.connection.login()
        return Py2neoGraph(address, auth=auth, name=self.graph.connection.database)

    def browser(self, text: str | None = None) -> Login:
        """Serve Neo4j Browser on the network, with a guide to the activation schemes.

        Parameters
        ----------
        text : str, optional
            A text whose activation the first query draws.

        Returns
        -------
        Login
            Print it for the address, the user and the password.

        Examples
        --------
        >>> net.browser("capital market").url
        'http://127.0.0.1:.../browser/...'
        """
        return start_browser(self.graph, text)

    def export(
        self,
        path: str | os.PathLike,
        *,
        layer: str | None = None,
        top: int | None = None,
        sentences: bool = False,
        replace: bool = False,
    ) -> str:
        """Write the network, or one layer, in the format that the file's suffix names.

        An option that has no effect on that format is refused.

        Parameters
        ----------
        path : str or path
            A `.dump` for Neo4j, `.graphml` for Gephi or networkx, a `.csv` of edges, or `.txt`, `.vec` or
            `.bin` for vectors in word2vec's formats.
        layer : str, optional
            By default the preferred layer, or in CSV every layer. A dump holds them all.
        top : int, optional
            The number of edges for each word: by default 10 in GraphML, and 50 in CSV.
        sentences : bool, default False
            Keep in a dump the corpus's sentences, its rare words and its files' names.
        replace : bool, default False
            Overwrite a file that exists.

        Returns
        -------
        str
            What the file holds, and the credit that should go with it.

        Examples
        --------
        >>> wiki.export("wiki.graphml", layer="association", top=5)
        "Wrote wiki.graphml: each word's 5 nearest in the association layer; ..."
        """
        return export(self.graph, Path(path), replace, layer=layer, top=top, sentences=sentences or None)
