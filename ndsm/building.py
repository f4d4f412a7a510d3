"""Directs a build from recipe to sealed folder, and builds the starter network on first use."""

import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from filelock import FileLock

from ndsm.graph.connection import Connection, is_address
from ndsm.graph.graph import Graph
from ndsm.relations import standardisation
from ndsm.relations.edges import add_relations
from ndsm.results.info import Info
from ndsm.similarity.ensemble import calibration
from ndsm_loader.config import Recipe
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import cache_folder
from ndsm_loader.messages import notice
from ndsm_loader.progress import stage
from ndsm_loader.server import java, lifecycle
from ndsm_loader.server.home import home_of
from ndsm_loader.store import folder as folders
from ndsm_loader.store.schema import Key
from ndsm_loader.store.session import run_query
from ndsm_loader.store.updates import add_arrays


def build(target: str | Path, recipe: Recipe, replace: bool = False) -> Info:
    """Build a network, all or nothing."""
    from ndsm_loader.pipeline import load

    if is_address(target):
        raise InputError("A network is built into a folder. To move it to a server, use `ndsm export`.")
    folder = Path(target).expanduser().resolve()
    folders.check_free(folder, replace)
    try:
        with folders.staging(folder) as store, ThreadPoolExecutor(1) as background:
            background.submit(java.jars)  # The importer waits for this, and reports any failure.
            load(recipe, store)
            manifest = _finish(store)
            folders.check_free(folder, replace)
            for outdated in folders.seal(store, folder):
                lifecycle.stop(home_of(outdated))
                shutil.rmtree(outdated, ignore_errors=True)
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else error
        raise InputError(
            f"Could not build {target}: {cause}. Any network that was there is unchanged."
        ) from error
    return Info(str(target), manifest)


def _finish(store: Path) -> dict[str, Any]:
    """Add what needs a running graph. Returns the manifest."""
    from ndsm_loader.layers.writer import CONSTRAINTS

    with ExitStack() as stack:
        with stage("Indexing"):
            driver = stack.enter_context(lifecycle.writable(store))
            for constraint in CONSTRAINTS:
                run_query(driver, constraint)
        graph = Graph(Connection(driver, "neo4j"))
        add_arrays(driver, graph.manifest, Key.CALIBRATION, calibration.measure_samples(graph))
        if graph.manifest["corpus"]:
            with stage("Finding broader words and opposites"):
                add_arrays(driver, graph.manifest, Key.STANDARDS, standardisation.measure_standards(graph))
                add_relations(graph, driver)
    return dict(graph.manifest)


def starter() -> Path:
    """The starter network's folder. The first call builds it."""
    folder = cache_folder() / "starter"
    if not folders.is_network(folder):
        with FileLock(cache_folder() / "starter.lock"):
            if not folders.is_network(folder):
                notice("Building the starter network. This happens once, and takes a minute or two.")
                build(folder, Recipe(encoder=True))
    return folder
