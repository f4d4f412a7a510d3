"""Progress, on standard error. NDSM_QUIET=1 hides it."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

timings = logging.getLogger("ndsm.timings")
"""Receives a debug record, with the arguments (title, seconds), as each stage ends."""

_bar = threading.Lock()


@contextmanager
def stage(title: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    """Announce a stretch of long work. Yields a function that counts the steps done."""
    started = time.perf_counter()
    if os.environ.get("NDSM_QUIET"):
        yield lambda _steps: None
    elif sys.stderr.isatty() and _bar.acquire(blocking=False):
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

        columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
        try:
            with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
                task = bar.add_task(escape(title), total=total)
                yield lambda steps: bar.advance(task, steps)
                bar.update(task, total=1, completed=1)
        finally:
            _bar.release()
    else:
        print(f"{title}...", file=sys.stderr, flush=True)
        yield lambda _steps: None
    timings.debug("%s: %.1f s", title, time.perf_counter() - started)
