"""What every method of a network needs: its connection and its words."""

import os
from types import TracebackType
from typing import TYPE_CHECKING, Self

from ndsm.building import starter
from ndsm.graph.connection import Connection, Source
from ndsm.graph.graph import Graph
from ndsm.results.info import Info
from ndsm_loader.text.lexicon import Reading

if TYPE_CHECKING:
    pass


class NetworkBase:
    def __init__(self, source: Source | None = None) -> None:
        connection = Connection(source or os.environ.get("NDSM_NETWORK") or starter())
        try:
            self.graph = Graph(connection)
        except BaseException:
            connection.close()
            raise

    def read(self, text: str) -> Reading:
        """How the network reads a text."""
        return self.graph.lexicon.read(text)

    def info(self) -> Info:
        return Info(self.graph.connection.name, dict(self.graph.manifest))

    @property
    def words(self) -> list[str]:
        """Every word, by its id."""
        return list(self.graph.lexicon.names)

    def __contains__(self, word: str) -> bool:
        """Whether a text is read as one known word."""
        return [token.word is not None for token in self.read(word).tokens] == [True]

    def close(self) -> None:
        """Close the connection. The server stays up for others, until it is idle or stopped."""
        self.graph.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def __repr__(self) -> str:
        info = self.info()
        return f"<ndsm.Network {info.network}: {info.words:,} words; {', '.join(info.layers)}>"
