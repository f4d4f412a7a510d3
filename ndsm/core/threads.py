"""Thread pools for ndsm's work, and a guard that lets the host process fork safely while they run.

Nothing here changes a setting of the process, such as the garbage collector or BLAS's number of threads.
"""

import functools
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

T = TypeVar("T")
Item = TypeVar("Item")
MAX_FORK_WAIT_SECONDS = 30
BLOCK_CELLS = 2**22
"""The most cells that a temporary matrix should have."""

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        """A cached property with no lock, as in Python 3.12.

        Python 3.11 has one lock for all instances of a class. That makes threads take turns, and can hang a forked
        child.
        """

        def __init__(self, function: Callable[..., Any]) -> None:
            super().__init__(function)
            self.lock = nullcontext()


class _ForkGate:
    """Delays `os.fork()` until every other ndsm thread is between two items of work.

    Forking during a matrix product deadlocks OpenBLAS, even in the parent. Forking during an import or a run of the
    encoder leaves the child with a lock that no thread will release.
    """

    def __init__(self) -> None:
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._before_fork, after_in_parent=self._after_fork, after_in_child=self._reset
            )

    def _reset(self) -> None:
        self._changed = threading.Condition()
        self._working: set[int] = set()
        self._forking: set[int] = set()

    def _before_fork(self) -> None:
        with self._changed:
            self._forking.add(threading.get_ident())
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._working <= self._forking, MAX_FORK_WAIT_SECONDS)

    def _after_fork(self) -> None:
        with self._changed:
            self._forking.discard(threading.get_ident())
            self._changed.notify_all()

    def _set_working(self, working: bool) -> None:
        """Record this thread's state. A thread that wants to start work waits for any pending fork."""
        with self._changed:
            if working:
                self._changed.wait_for(lambda: not self._forking or threading.get_ident() in self._working)
                self._working.add(threading.get_ident())
            else:
                self._working.discard(threading.get_ident())
                self._changed.notify_all()

    @contextmanager
    def __call__(self, working: bool) -> Iterator[None]:
        was_working = threading.get_ident() in self._working
        try:
            self._set_working(working)
            yield
        finally:
            self._set_working(was_working)


_gate = _ForkGate()
working = functools.partial(_gate, True)
"""Marks work that a fork in another thread must wait for. Use it as a context manager or a decorator."""
paused = functools.partial(_gate, False)
"""Allows a fork inside `working`. The code that it wraps must hold no lock that the child will need."""


class _Pool(NamedTuple):
    executor: ThreadPoolExecutor
    stopped: threading.Event


_pool: ContextVar[_Pool | None] = ContextVar("pool", default=None)


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(work: Callable[[Item], T], items: Sequence[Item], parallel: bool = True) -> list[T]:
    """Call `work` on each item in a thread pool, and return the results in order.

    Nested calls share the outermost call's pool. An error or Ctrl-C cancels every item that has not started, at any
    depth.
    """
    if not parallel or min(len(items), cores()) < 2:
        return [_run(work, item) for item in items]
    if pool := _pool.get():
        futures = _submit(pool, work, items)
        # Every thread of the pool may be waiting like this one, so it runs the items that are still queued.
        done_here = {
            index: _run(work, items[index]) for index, future in enumerate(futures) if future.cancel()
        }
        return [
            done_here[index] if index in done_here else _result(future)
            for index, future in enumerate(futures)
        ]
    pool = _Pool(ThreadPoolExecutor(cores()), threading.Event())
    token = _pool.set(pool)
    try:
        return list(map(_result, _submit(pool, work, items)))
    finally:
        _pool.reset(token)
        pool.stopped.set()
        with paused():
            pool.executor.shutdown()


def _submit(pool: _Pool, work: Callable[[Item], T], items: Sequence[Item]) -> list[Future[T]]:
    return [pool.executor.submit(copy_context().run, _run, work, item) for item in items]


def _run(work: Callable[[Item], T], item: Item) -> T:
    if (pool := _pool.get()) and pool.stopped.is_set():
        raise CancelledError
    with paused(), working():
        return work(item)


def _result(future: Future[T]) -> T:
    with paused():
        return future.result()


def blocks(count: int, size: int) -> list[slice]:
    """Slices that split `count` items into blocks of `size` items, or of one if `size` is less.

    >>> ["abcde"[block] for block in blocks(5, 2)]
    ['ab', 'cd', 'e']
    """
    size = max(size, 1)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def in_blocks(work: Callable[..., T], rows: int, *arguments: Any, step: int = 256) -> list[T]:
    """Call work(start, end, *arguments) for each block of `step` rows.

    The blocks are the same on any number of cores, and so are the results.
    """
    return in_threads(lambda block: work(block.start, block.stop, *arguments), blocks(rows, step))
