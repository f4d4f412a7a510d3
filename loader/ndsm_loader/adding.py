"""Adds sources to a network, by building it again from those that it holds and the new ones."""

from contextlib import closing
from typing import Any

from ndsm.core.errors import InputError
from ndsm.core.messages import command, option
from ndsm.core.threads import working
from ndsm.graph.connection import Connection, folder_of
from ndsm.graph.graph import Graph
from ndsm.results.info import Info
from ndsm_loader.building import build
from ndsm_loader.config import Recipe
from ndsm_loader.upgrade import upgrade_folder

ADDED = ("corpus", "edges", "ontology", "wordnet")


@working()
def add(target: str, **new: Any) -> Info:
    """All or nothing. `new` has a `Recipe`'s keywords for the new sources."""
    from ndsm_loader.earlier import Earlier

    if all(new[name] is None for name in ADDED):
        raise InputError(f"Give something to add: {', '.join(map(option, ADDED))}.")
    Recipe(encoder=True, **new)  # It refuses an option with no effect.
    if not (folder := folder_of(target)):
        raise InputError(
            f"Add to a network's folder, and then move it to the server with {command('export')}."
        )
    upgrade_folder(folder)
    with closing(Connection(target)) as connection:
        earlier = Earlier.of(Graph(connection))
        return build(target, earlier.recipe(**new), replace=True, earlier=earlier)
