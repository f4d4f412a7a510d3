"""Spreads work that releases the interpreter's lock over this machine's cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
CORES = os.cpu_count() or 1


def in_blocks(work: Callable[..., T], rows: int, *arguments: Any, step: int = 256) -> list[T]:
    """Calls work(first, last, *arguments) for each block of rows. The blocks do not depend on the cores."""
    starts = range(0, rows, step)
    if len(starts) < 2:
        return [work(start, rows, *arguments) for start in starts]
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(lambda start: work(start, min(start + step, rows), *arguments), starts))
