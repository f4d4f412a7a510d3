"""Opens a driver, and runs one query in a way that Ctrl-C can interrupt."""

from asyncio import CancelledError
from typing import Any

import neo4j


def open_driver(address: str, login: tuple[str, str] | None, **settings: Any) -> neo4j.Driver:
    """A driver that reports nothing to the server, and asks it for no advice."""
    return neo4j.GraphDatabase.driver(
        address, auth=login, notifications_min_severity="OFF", telemetry_disabled=True, **settings
    )


def run_query(
    driver: neo4j.Driver, query: str, parameters: dict[str, Any] | None = None, **settings: Any
) -> tuple[list[str], list[neo4j.Record]]:
    """A query's column names and its rows. `settings` are the session's."""
    try:
        with driver.session(**settings) as session:
            try:
                result = session.run(query, parameters)
                return list(result.keys()), list(result)
            except KeyboardInterrupt:
                # A cancelled session drops its connection. Any other would read on, and fail or wait.
                raise CancelledError from None
    except CancelledError:
        raise KeyboardInterrupt from None
