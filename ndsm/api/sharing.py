"""Querying a network, looking at it, and taking it elsewhere."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ndsm.api.base import NetworkBase
from ndsm.browser.guide import Login, start_browser
from ndsm.io.export import export
from ndsm.results.report import frame
from ndsm_loader.errors import need_extra

if TYPE_CHECKING:
    import pandas as pd


class SharingMethods(NetworkBase):
    def query(self, cypher: str, /, **parameters: Any) -> "pd.DataFrame":
        """Run your own Cypher, for reading only. A node or an edge comes back as a dict of its properties."""
        names, records = self.graph.connection.records(cypher, parameters)
        return frame(names, [list(record.data().values()) for record in records])

    def py2neo(self) -> Any:
        """A py2neo Graph, connected to the same server, for inspection."""
        need_extra("py2neo", "py2neo")
        from py2neo import Graph as Py2neoGraph

        address, auth = self.graph.connection.login()
        return Py2neoGraph(address, auth=auth, name=self.graph.connection.database)

    def browser(self, text: str | None = None) -> Login:
        """Serve Neo4j Browser on the network. Print the result for its address and login."""
        return start_browser(self.graph, text)

    def export(
        self,
        path: str | os.PathLike,
        *,
        layer: str | None = None,
        top: int | None = None,
        replace: bool = False,
    ) -> str:
        """Write a .dump, .graphml, .csv of edges, or .txt, .vec or .bin of vectors. Says what it holds."""
        return export(self.graph, Path(path), layer, top, replace)
