"""Querying a network, looking at it, and taking it elsewhere."""

from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.apps.browser.guide import Login, start_browser
from ndsm.core.errors import need_extra
from ndsm.graph.connection import Source
from ndsm.io.export import export, remove_merged
from ndsm.results.report import Report, frame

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
        path: Source,
        *,
        layer: str | None = None,
        top: int | None = None,
        sentences: bool = False,
        replace: bool = False,
        remove: bool = False,
    ) -> str:
        """Write the network or one layer to a file, or merge the network into your own Neo4j.

        An option that has no effect on the format is refused.

        Parameters
        ----------
        path : str, path or neo4j.Driver
            A `.dump` for Neo4j, `.graphml` for Gephi or networkx, a `.csv` of edges, or `.txt`, `.vec` or
            `.bin` for vectors in word2vec's formats. Or a server, by its `bolt://` address, whose own nodes stay
            as they are.
        layer : str, optional
            By default the preferred layer, or in CSV every layer. A dump and a server get them all.
        top : int, optional
            The number of edges for each word: by default 10 in GraphML, 50 in CSV, and all on a server.
        sentences : bool, default False
            Keep in a dump, or on a server, the corpus's sentences, its rare words and its files' names.
        replace : bool, default False
            Overwrite a file that exists, or a network that was merged into the server.
        remove : bool, default False
            Take the merged network out of the server again.

        Returns
        -------
        str
            What was written, and the credit that should go with it.

        Examples
        --------
        >>> wiki.export("wiki.graphml", layer="association", top=5)
        "Wrote wiki.graphml: each word's 5 nearest in the association layer; ..."
        """
        options = {"layer": layer, "top": top, "sentences": sentences or None}
        return remove_merged(path, **options) if remove else export(self.graph, path, replace, **options)

    def link(self, label: str, property: str) -> Report:
        """Join your own nodes to the senses in their text, on a server that holds both them and the network.

        Each gets `MENTIONS {weight, property}` edges, to a :Sense or else to a :Word. A second call replaces them.

        Parameters
        ----------
        label : str
            Your nodes' label, such as `Film`.
        property : str
            Their property that holds a text, or a list of texts.

        Returns
        -------
        Report
            One row, which counts the nodes and the edges. Its facts name the commonest unknown words.

        Examples
        --------
        >>> wiki.link("Film", "plot")
        Traceback (most recent call last):
        ndsm.core.errors.InputError: A network's folder holds no nodes of yours...
        """
        from ndsm.apps.linking.nodes import link  # SciPy loads only now.

        return link(self.graph, label, property)
