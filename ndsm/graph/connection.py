"""Reaching the Neo4j that holds a network: a folder's private server, an address or a caller's driver."""

import os
import re
import threading
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import neo4j
from neo4j.exceptions import (
    AuthError,
    ClientError,
    ConfigurationError,
    DatabaseError,
    DriverError,
    Neo4jError,
)

from ndsm.core.errors import InputError, NdsmError, ServerError
from ndsm.core.server import lifecycle
from ndsm.core.server.home import USER
from ndsm.core.store.folder import current_store, damaged
from ndsm.core.store.session import open_driver, run_query

Source = str | os.PathLike | neo4j.Driver
MIN_VERSION = (5, 24)
VERSION_QUERY = (
    "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0] AS version"
)
START_QUERIES = (
    "CALL dbms.queryJmx('java.lang:type=Runtime') YIELD attributes RETURN attributes.StartTime.value",
    "SHOW DATABASES YIELD name, lastStartTime ORDER BY name",
)


def is_address(source: object) -> bool:
    return isinstance(source, str) and "://" in source


def folder_of(source: Source) -> Path | None:
    """The folder that a source names. An address and a driver have none."""
    if isinstance(source, neo4j.Driver) or is_address(source):
        return None
    return Path(source).expanduser().absolute()


def rebuilt(network: str) -> InputError:
    return InputError(f"The network {network} has been rebuilt since it was opened. Open it again.")


class Connection:
    """Runs queries. A read that loses its connection is tried again, and a folder's server is restarted.

    A forked process gets a driver of its own, since two processes on one socket read each other's answers.
    """

    def __init__(self, source: Source, database: str | None = None) -> None:
        self.folder = folder_of(source)
        self.database = database or os.environ.get("NEO4J_DATABASE")
        self._owned = not isinstance(source, neo4j.Driver)
        self._lock = threading.Lock()
        self._closed = False
        self._process = os.getpid()
        if isinstance(source, neo4j.Driver):
            self.name, self.driver = "the driver's server", source
            return
        self.name = str(source)
        if self.folder:
            self.database = "neo4j"
            self.store = current_store(self.folder)
        self.driver = self._new_driver()

    @property
    def source(self) -> str:
        """The folder or the address, by which another process can reach the network. It holds no login."""
        if not self._owned:
            raise InputError(
                "A network that was opened with a driver cannot go to another process. "
                "Open it by its folder or its address."
            )
        return str(self.folder or self.name)

    def records(self, query: str, parameters: dict[str, Any]) -> tuple[list[str], list[neo4j.Record]]:
        """A query's column names and its rows."""
        self.check_open()
        if self._process != os.getpid():
            self._lock = threading.Lock()
            self.driver = self._new_driver()
            self._process = os.getpid()
        for last in (False, False, True):
            driver = self.driver
            try:
                return run_query(
                    driver, query, parameters, database=self.database, default_access_mode=neo4j.READ_ACCESS
                )
            except (DriverError, Neo4jError, OSError) as error:
                lost = not isinstance(error, ClientError) or "Terminated" in (error.code or "")
                refused = lifecycle.refuses_login(error)
                if last or not (lost or (refused and self.folder)):
                    raise self._explained(error) from error
                if self.folder:  # Any other server's driver opens a new connection by itself.
                    self._reconnect(driver, check_login=refused)
        raise AssertionError("The last attempt returns or raises.")

    def one(self, query: str, /, **parameters: Any) -> neo4j.Record:
        """The single row of a query that answers a whole batch at once."""
        return self.records(query, parameters)[1][0]

    def write(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a query that changes the graph, as only a build, an upgrade, an export or `link` does."""
        try:
            return run_query(self.driver, query, parameters, database=self.database)[1]
        except (DriverError, Neo4jError, OSError) as error:
            raise self._explained(error) from error

    def check_open(self) -> None:
        if self._closed:
            raise InputError("This network has been closed. Open it again.")

    def state(self) -> object:
        """A value that changes whenever the database does.

        A bookmark names the last transaction. A database that is restored from a dump may come to the same one with
        other contents, but not without a restart. A server that hides its start gets a new value each time.
        """
        try:
            starts = [tuple(row) for query in START_QUERIES for row in self.records(query, {})[1]]
        except InputError:
            return uuid4()
        with self.driver.session(database=self.database, default_access_mode=neo4j.READ_ACCESS) as session:
            session.run("RETURN 1").consume()
            return starts, sorted(session.last_bookmarks().raw_values) or uuid4()

    def check_version(self) -> None:
        """Refuse a server that is too old for ndsm's Cypher. A folder's own server is never."""
        if self.folder is None:
            version = self.one(VERSION_QUERY)["version"]
            if tuple(map(int, re.findall(r"\d+", version)[:2])) < MIN_VERSION:
                raise InputError(
                    f"{self.name} runs Neo4j {version}, and ndsm needs {'.'.join(map(str, MIN_VERSION))} or later."
                )

    def login(self) -> tuple[str, tuple[str, str] | None]:
        """The server's address, and the user and password."""
        if self.folder:
            running = lifecycle.serve(self.store, check_login=True)
            return running.address, (USER, running.password)
        if not self._owned:
            raise InputError("ndsm does not know the login of a driver that it was given.")
        return self.name, _given_login()

    def close(self) -> None:
        self._closed = True
        if self._owned and self._process == os.getpid():
            self.driver.close()

    def _new_driver(self, check_login: bool = False) -> neo4j.Driver:
        if self.folder is None:
            return _remote_driver(self.source)
        try:
            return lifecycle.serve(self.store, check_login=check_login).driver()
        except (NdsmError, OSError):
            if current_store(self.folder) != self.store:
                raise rebuilt(self.name) from None
            raise

    def _reconnect(self, failed: neo4j.Driver, check_login: bool) -> None:
        with self._lock:
            if self.driver is failed:
                self.driver = self._new_driver(check_login)
                failed.close()

    def _explained(self, error: Exception) -> Exception:
        if isinstance(error, AuthError) and self.folder is None:
            return InputError(f"{self.name} refused the login. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
        if isinstance(error, ClientError):
            return InputError(f"Neo4j refused the query: {error.message}")
        if isinstance(error, DatabaseError) and re.search(
            "record|property chain", error.message or "", re.IGNORECASE
        ):
            return damaged(self.name, "Neo4j cannot read a part of its store")
        return ServerError(f"No answer from Neo4j for {self.name}: {str(error).splitlines()[0]}")


def _given_login() -> tuple[str, str] | None:
    password = os.environ.get("NEO4J_PASSWORD")
    return (os.environ.get("NEO4J_USERNAME", USER), password) if password else None


def _remote_driver(address: str) -> neo4j.Driver:
    if "@" in address:
        raise InputError("Leave the login out of the address, and set NEO4J_USERNAME and NEO4J_PASSWORD.")
    try:
        urlsplit(address).port  # noqa: B018  # Raises for a port that is not a number.
        return open_driver(address, _given_login(), connection_timeout=10)
    except (ConfigurationError, ValueError) as error:
        raise InputError(f"{address} is not an address such as bolt://localhost:7687.") from error
