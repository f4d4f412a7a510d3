"""What every method of a network needs: its connection and its words."""

import os
import time
from functools import lru_cache
from inspect import isfunction
from types import TracebackType
from typing import NamedTuple, Self

from ndsm.core.text.lexicon import Reading
from ndsm.core.threads import cached_property, working
from ndsm.graph.connection import Connection, Source, folder_of, rebuilt
from ndsm.graph.graph import Graph
from ndsm.reading import mentions
from ndsm.results.info import Info
from ndsm.starter import starter
from ndsm_loader.upgrade import upgrade_folder


class Origin(NamedTuple):
    """All that the pickle of a network holds."""

    source: str
    database: str | None
    id: str
    opened: int
    """When the original was opened. The copies of a later one must not share what was read before a change."""


def located(source: Source | None) -> Source:
    """The network that is named, or else the default one. A folder of an earlier format is upgraded."""
    source = source or os.environ.get("NDSM_NETWORK") or starter()
    if folder := folder_of(source):
        upgrade_folder(folder)
    return source


def _open_graph(source: Source, database: str | None = None) -> Graph:
    connection = Connection(source, database)
    try:
        connection.check_version()
        return Graph(connection)
    except BaseException:
        connection.close()
        raise


@lru_cache(4)
def _shared_graph(origin: Origin) -> Graph:
    """A worker gets a new copy of a network with each task. The copies share what has been fetched."""
    graph = _open_graph(origin.source, origin.database)
    if graph.manifest["id"] != origin.id:
        graph.connection.close()
        raise rebuilt(origin.source)
    return graph


class NetworkBase:
    _origin: Origin | None = None
    """Set only in an unpickled copy."""

    def __init_subclass__(cls) -> None:
        """Every public method counts as work that a fork in another thread must not interrupt."""
        for name, method in list(vars(cls).items()):
            if isfunction(method) and not name.startswith("_"):
                setattr(cls, name, working()(method))

    @working()
    def __init__(self, source: Source | None = None) -> None:
        self.graph, self._opened = _open_graph(located(source)), time.time_ns()

    @cached_property
    def graph(self) -> Graph:
        """A copy connects on first use, since an error while a task is unpickled would hang its pool."""
        assert self._origin
        return _shared_graph(self._origin)

    def __getstate__(self) -> dict[str, Origin]:
        if self._origin:
            return {"_origin": self._origin}
        connection = self.graph.connection
        return {
            "_origin": Origin(connection.source, connection.database, self.graph.manifest["id"], self._opened)
        }

    @working()
    def read(self, text: str) -> Reading:
        """Show how the network reads a text. In a network with senses, WordNet's words are known too.

        Parameters
        ----------
        text : str
            A word, a phrase or a sentence.

        Returns
        -------
        Reading
            Its `tokens`, the network's `words` for them, and those that are out of vocabulary (`unknown`).

        Examples
        --------
        >>> reading = wiki.read("Guide dogs and wombats")
        >>> reading.words, reading.unknown
        (('guide dog',), ('wombats',))
        """
        return mentions.read(self.graph, text)

    @working()
    def info(self) -> Info:
        """Describe the network.

        Returns
        -------
        Info
            Its size, layers, small-world figures, hubs, sources with their hashes, settings and notes. Print it
            to read them.

        Examples
        --------
        >>> wiki.info().layers["association"]["measure"]
        'google'
        """
        return Info(self.graph.connection.name, self.graph.description)

    @property
    def words(self) -> list[str]:
        """The vocabulary, in the order of the words' ids.

        Examples
        --------
        >>> len(net.words), net.words[0]
        (4000, 'the')
        """
        return list(self.graph.lexicon.names)

    def __contains__(self, word: str) -> bool:
        """Whether a text is read as one word or term that the network knows.

        Examples
        --------
        >>> "dogs" in wiki, "wombat" in wiki
        (True, False)
        """
        return [token.word is not None for token in self.read(word).tokens] == [True]

    def close(self) -> None:
        """Close the connection and free the network's memory, as the end of a `with` block does.

        The server stays up for others, until it is idle or stopped. The unpickled copies in a process share
        one connection, which stays open.

        Examples
        --------
        >>> other = ndsm.open(wiki.info().network)
        >>> other.close()
        >>> other.query("RETURN 1")
        Traceback (most recent call last):
        ndsm.core.errors.InputError: This network has been closed. Open it again.
        """
        if not self._origin:
            self.graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def __repr__(self) -> str:
        info = Info(self.graph.connection.name, self.graph.manifest)
        return f"<ndsm.Network {info.network}: {info.words:,} words; {', '.join(info.layers)}>"
