"""Writes a store as a Neo4j dump, which any other Neo4j can load."""

import shutil
import tempfile
from pathlib import Path

from ndsm_loader.server import java, lifecycle
from ndsm_loader.server.links import link


def dump(store: Path, target: Path) -> None:
    """The store's server is stopped meanwhile. Its clients wait, and then start it again."""
    with (
        lifecycle.paused(store) as home,
        tempfile.TemporaryDirectory(dir=target.parent, prefix=".ndsm-") as scratch,
    ):
        home.mkdir(mode=0o700)
        link(home / "data", store)  # The dump would not follow a link any deeper.
        java.run_admin(home, "database", "dump", "neo4j", f"--to-path={Path(scratch).absolute()}")
        shutil.move(Path(scratch) / "neo4j.dump", target)
