"""Links from a server's home to folders that lie elsewhere."""

import sys
from pathlib import Path, PurePath

from ndsm.core.errors import InputError


def on_network_drive(target: PurePath) -> bool:
    r"""Whether a resolved Windows path is remote. Resolving turns a mapped letter into \\server\share."""
    return target.drive.startswith("\\\\") and not target.drive.endswith(":")


def link(path: Path, target: Path) -> None:
    """Make `path` lead to a folder.

    Windows lets anyone make a junction, but only to a local disk. A symbolic link there needs a privilege.
    """
    target = target.resolve()
    if sys.platform == "win32" and not on_network_drive(target):
        from _winapi import CreateJunction  # The standard library has no public way to make one.

        CreateJunction(str(target), str(path))
        return
    try:
        path.symlink_to(target, target_is_directory=True)
    except OSError as error:
        if not on_network_drive(target):
            raise
        raise InputError(
            f"{target} is on a network drive, which Neo4j can use here only if Windows's Developer Mode is on. "
            "Use a folder on a local disk."
        ) from error
