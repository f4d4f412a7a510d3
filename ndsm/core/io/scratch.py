"""Scratch folders that do not outlive their process, even if it is killed. They hold copies of users' text."""

import shutil
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

DETACHED: dict[str, Any] = {"start_new_session": True}
"""Keywords for a child process that Ctrl-C, or the end of its terminal, does not reach."""
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}

JANITOR = """
import shutil, sys, time
sys.stdin.read()  # This returns when the owner of the folder has died.
for _ in range(60):  # Its own children, such as Neo4j, may go on writing for a while.
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    time.sleep(1)
"""


@contextmanager
def scratch_folder(parent: Path, prefix: str = "") -> Iterator[Path]:
    """A new folder that only this user can read. If this process dies, a small one deletes the folder."""
    folder = parent.absolute() / f"{prefix}{uuid.uuid4().hex}"
    command, hidden = [sys.executable, "-I", "-S", "-c", JANITOR, str(folder)], subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=hidden, stderr=hidden, **DETACHED
    ) as janitor:
        try:
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            janitor.kill()
