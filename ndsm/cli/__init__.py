"""The `ndsm` command. Each module holds the commands of one topic."""

import gc
import io
import logging
import os
import sys
import warnings
from contextlib import closing, redirect_stdout
from importlib import import_module
from typing import NoReturn, TextIO

from ndsm.core.errors import InputError, NdsmError
from ndsm.core.messages import at_shell, printable

OBJECTS_PER_COLLECTION = 200_000
"""Scoring makes many objects and few cycles, so the garbage collector may run seldom."""
SWITCH_SECONDS = 0.0005
"""How long a thread that comes back from NumPy or the encoder waits for the interpreter."""
ENVIRONMENT = {
    "OPENBLAS_THREAD_TIMEOUT": "4",  # Idle BLAS threads sleep at once, and do not compete with ndsm's.
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_VERBOSITY": "error",
}


def main() -> None:
    """Run a command. Bad input exits with 2, and any other known failure with 1, each with one message."""
    _tune_process()
    _import_driver_quickly()
    from ndsm.cli.app import app

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with at_shell(), redirect_stdout(_Output(sys.stdout)), closing(sys.stdout):
            app(prog_name="ndsm", windows_expand_args=False)
    except (NdsmError, OSError) as error:
        print(f"ndsm: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)


def _tune_process() -> None:
    """The command owns its process, so it may change settings that the library leaves alone."""
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    sys.setswitchinterval(SWITCH_SECONDS)
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # ndsm retries or explains a lost connection, so the driver need not log it.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", module="openpyxl|distributed")


class _Output(io.TextIOBase):
    """Standard output. A terminal gets no control character, and a reader may stop early, as `head` does."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._terminal = stream.isatty()

    def write(self, text: str) -> int:
        try:
            return self._stream.write(printable(text) if self._terminal else text)
        except OSError as error:
            self._give_up(error)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> NoReturn:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())  # Python flushes again as it exits.
        if isinstance(error, BrokenPipeError):
            sys.exit(0)
        raise NdsmError(f"Cannot write to standard output: {error.strerror}.") from error


def _import_driver_quickly() -> None:
    """The driver imports pandas if it can, for features that no command uses. That takes 0.3 s."""
    hidden = {"pandas", "pyarrow"} - set(sys.modules)
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import_module("neo4j")
    for name in hidden:
        del sys.modules[name]
