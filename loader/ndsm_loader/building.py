"""Directs a build from recipe to sealed folder."""

import dataclasses
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ndsm_queries import query

from ndsm.core.errors import InputError
from ndsm.core.io.files import cache_folder
from ndsm.core.messages import command
from ndsm.core.progress import stage
from ndsm.core.server import java, lifecycle
from ndsm.core.server.diagnosis import full_disk, is_full_disk
from ndsm.core.store import folder as folders
from ndsm.core.store.cache import Cache
from ndsm.core.store.schema import Key
from ndsm.core.threads import blocks, working
from ndsm.graph.connection import Connection, is_address, rebuilt
from ndsm.graph.graph import Graph
from ndsm.graph.updates import ROWS_PER_TRANSACTION, add_arrays, add_indexes, write_manifest
from ndsm.reading.inventory import has_senses
from ndsm.relations import standardisation
from ndsm.relations.edges import add_relations
from ndsm.results.info import Info
from ndsm.similarity.fused import calibration
from ndsm_loader.config import Recipe

if TYPE_CHECKING:
    from ndsm_loader.earlier import Earlier


@working()
def build(
    target: str | Path,
    recipe: Recipe,
    replace: bool = False,
    spare_served: bool = False,
    earlier: "Earlier | None" = None,
) -> Info:
    """Build a network, all or nothing. With `spare_served`, the old one stays for those who have it open.

    `earlier` is the old one, if its sources go into the new.
    """
    from ndsm_loader.pipeline import load

    if is_address(target):
        raise InputError(
            f"A network is built into a folder. To move it to a server, use {command('export')}."
        )
    folder = Path(target).expanduser().resolve()
    folders.check_free(folder, replace)
    try:
        with folders.staging(folder) as store:
            java.jars()  # First, so that no work is lost if they cannot be fetched.
            if earlier and earlier.graph.connection.store != folders.current_store(folder):
                raise rebuilt(str(target))
            info = _finish(store, load(recipe, store, earlier), earlier)
            folders.check_free(folder, replace)
            folders.seal(store, folder)
            remove_outdated(folder, spare_served)
    except OSError as error:
        cause = full_disk(folder.parent, cache_folder()) if is_full_disk(error) else f"{error}."
        raise InputError(
            f"Could not build {target}. {cause} Any network that was there is unchanged."
        ) from error
    return dataclasses.replace(info, network=str(target))


def remove_outdated(folder: Path, spare_served: bool) -> None:
    """Delete a folder's stores, all but the current one."""
    for store in folders.stores(folder):
        if store.name != folders.current_store(folder).name:
            lifecycle.remove(store, unless_served=spare_served)


def _finish(store: Path, removed: list[tuple[int, int]], earlier: "Earlier | None") -> Info:
    """Add what needs a running graph, and delete the edges between the `removed` pairs."""
    with ExitStack() as stack:
        with stage("Indexing"):
            connection = Connection(stack.enter_context(lifecycle.writable(store)), "neo4j")
            add_indexes(connection)
        graph = Graph(connection, cache := Cache.of_build(store))
        add_arrays(connection, graph.manifest, Key.CALIBRATION, calibration.measure_samples(graph))
        if graph.manifest["corpus"] or has_senses(graph):
            with stage("Finding broader words and opposites"):
                if graph.manifest["corpus"]:
                    add_arrays(
                        connection, graph.manifest, Key.STANDARDS, standardisation.measure_standards(graph)
                    )
                add_relations(graph)
        for block in blocks(len(removed), ROWS_PER_TRANSACTION):
            connection.write(query("remove-edges"), pairs=removed[block])
        if removed:
            shutil.rmtree(cache.folder, ignore_errors=True)  # It has copies of those edges.
        write_manifest(connection, graph.description)
        changes = earlier.changes(graph) if earlier else (None, ())
    cache.hand_over(store)
    return Info(str(store), graph.description, *changes)
