"""The starter network, which is built on first use and renews itself."""

import json
import re
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ndsm.core.errors import NdsmError
from ndsm.core.io.files import cache_folder, write_whole
from ndsm.core.messages import notice
from ndsm.core.store import folder as folders
from ndsm.core.store.schema import FORMAT
from ndsm_loader.building import build, remove_outdated
from ndsm_loader.config import Recipe

STARTER: dict[str, Any] = {"encoder": True, "senses": True}
EDITION = "edition.json"
FAILED = "renewal-failed"
SLOW_FAILURE_SECONDS = 10
RETRY_SECONDS = 3600
"""A renewal that was slow to fail, as behind a firewall, is not tried again with every command."""


def starter() -> Path:
    """The starter network's folder. It is built on first use, and again when it is out of date.

    Processes that have the old one open keep it. If the new one cannot be built, the old one serves.
    """
    folder, recipe = cache_folder() / "starter", Recipe(**STARTER)
    edition = {"release": version("ndsm"), "format": FORMAT, "settings": recipe.settings()}
    if _is_current(folder, edition) and len(folders.stores(folder)) == 1:
        return folder
    lock = FileLock(cache_folder() / "starter.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notice("Waiting for another process, which is building the starter network.")
        lock.acquire()
    try:
        if _is_current(folder, edition):
            remove_outdated(folder, spare_served=True)
        elif _renew(folder, recipe):
            write_whole(folder / EDITION, json.dumps(edition))
    finally:
        lock.release()
    return folder


def _is_current(folder: Path, edition: dict[str, Any]) -> bool:
    """A later release's starter is left alone, so that two releases with one cache do not take turns."""
    try:
        folders.current_store(folder)
        built = json.loads((folder / EDITION).read_bytes())
        theirs, ours = ([*map(int, re.findall(r"\d+", each["release"])[:3])] for each in (built, edition))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return False
    return theirs > ours or built == json.loads(json.dumps(edition))


def _renew(folder: Path, recipe: Recipe) -> bool:
    """Build the starter. Return whether that was done. It raises only if there is no older one to serve."""
    if not folders.is_network(folder):
        notice("Building the starter network. This happens once, and takes a few minutes.")
        build(folder, recipe, replace=False)
        return True
    failed, started = folder / FAILED, time.time()
    if failed.exists() and started - failed.stat().st_mtime < RETRY_SECONDS:
        notice(f"The starter network is out of date, and is used as it is. To renew it now, delete {failed}.")
        return False
    notice("The starter network is out of date. Building it again, which takes a few minutes.")
    try:
        build(folder, recipe, replace=True, spare_served=True)
    except NdsmError as error:
        notice(f"The old starter network is used, since a new one could not be built. {error}")
        if time.time() - started > SLOW_FAILURE_SECONDS:
            with suppress(OSError):
                failed.touch()
        return False
    failed.unlink(missing_ok=True)
    return True
