"""The `ndsm` command. Each module holds the commands of one topic."""

import io
import logging
import os
import sys
from importlib import import_module


def main() -> None:
    """Bad input exits with 2, and any other known failure with 1, each with one plain message."""
    _import_driver_quickly()
    from ndsm.cli.app import app
    from ndsm_loader.errors import InputError, NdsmError
    from ndsm_loader.messages import at_shell

    # A lost connection is retried, or explained.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with at_shell():
            app(prog_name="ndsm")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (NdsmError, OSError) as error:
        print(f"ndsm: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)


def _import_driver_quickly() -> None:
    """The driver imports pandas if it can, for features that no command uses. That takes 0.3 s."""
    hidden = {"pandas", "pyarrow"} - set(sys.modules)
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import_module("neo4j")
    for name in hidden:
        del sys.modules[name]
