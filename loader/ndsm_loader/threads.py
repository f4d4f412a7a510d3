"""Spreads work that releases the interpreter's lock over this machine's cores."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

T = TypeVar("T")
Item = TypeVar("Item")
CORES = os.cpu_count() or 1
SWITCH_SECONDS = 0.0005


class _Shared:
    """A setting of the whole process, held from the first caller's start to the last one's end."""

    def __init__(self, setting: Callable[[], Iterator[None]]) -> None:
        self._setting = contextmanager(setting)
        self._lock, self._callers, self._held = threading.Lock(), 0, ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._callers:
                self._held.enter_context(self._setting())
            self._callers += 1
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1
                if not self._callers:
                    self._held.close()


@_Shared
def without_collector() -> Iterator[None]:
    """For work that makes many objects and no cycles. The cycle collector would take a fifth of its time."""
    enabled = gc.isenabled()
    gc.disable()
    yield
    if enabled:
        gc.enable()


@_Shared
def bulk_work() -> Iterator[None]:
    """BLAS starts no threads to spin against ours, and a thread back from NumPy soon gets the interpreter."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    with _thread_pools().limit(limits=1, user_api="blas"), without_collector():
        yield
    sys.setswitchinterval(interval)


@cache
def _thread_pools() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def in_threads(work: Callable[[Item], T], items: Sequence[Item], threads: int = CORES) -> list[T]:
    """Calls `work` on each item. An error or Ctrl-C cancels the items that have not begun."""
    if min(len(items), threads) < 2:
        return list(map(work, items))
    with bulk_work(), ThreadPoolExecutor(min(threads, CORES)) as pool:
        return list(pool.map(work, items))


def in_blocks(work: Callable[..., T], rows: int, *arguments: Any, step: int = 256) -> list[T]:
    """Calls work(first, last, *arguments) for each block of rows. The blocks do not depend on the cores."""
    return in_threads(lambda start: work(start, min(start + step, rows), *arguments), range(0, rows, step))
