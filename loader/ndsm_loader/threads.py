"""Runs work on several cores, and keeps that work safe beside the other threads and forks of its process.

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

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        """As in Python 3.12. In 3.11 all of a class's objects share one lock, so threads would take turns."""

        def __init__(self, function: Callable[..., Any]) -> None:
            super().__init__(function)
            self.lock = nullcontext()


class _ForkGate:
    """Makes a fork wait until ndsm's other threads have paused, which they do between two batches of work.

    A fork in the middle of a matrix product deadlocks OpenBLAS, in the parent too. One in the middle of an import,
    or of a run of the encoder, leaves the child with a lock that no thread will release.
    """

    def __init__(self) -> None:
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._close, after_in_parent=self._open, after_in_child=self._reset)

    def _reset(self) -> None:
        self._changed = threading.Condition()
        self._working: set[int] = set()
        self._forking: set[int] = set()

    def _close(self) -> None:
        with self._changed:
            self._forking.add(threading.get_ident())
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._working <= self._forking, MAX_FORK_WAIT_SECONDS)

    def _open(self) -> None:
        with self._changed:
            self._forking.discard(threading.get_ident())
            self._changed.notify_all()

    def _mark(self, working: bool) -> None:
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
            self._mark(working)
            yield
        finally:
            self._mark(was_working)


_gate = _ForkGate()
working = functools.partial(_gate, True)
"""A context manager or a decorator: a fork in another thread waits for this work to end or to pause."""
paused = functools.partial(_gate, False)
"""Inside `working`, lets a fork happen. No lock that the child will need may be held here."""


class _Pool(NamedTuple):
    executor: ThreadPoolExecutor
    stopped: threading.Event


_pool: ContextVar[_Pool | None] = ContextVar("pool", default=None)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(work: Callable[[Item], T], items: Sequence[Item], parallel: bool = True) -> list[T]:
    """Calls `work` on each item, and returns the results in order.

    A call from inside `work` shares the outer call's threads. An error or Ctrl-C cancels every item that has not
    begun, at any depth.
    """
    if not parallel or min(len(items), cores()) < 2:
        return [_run(work, item) for item in items]
    if pool := _pool.get():
        futures = _submit(pool, work, items)
        # Waiting for an item that is still queued could deadlock, so this thread does it itself.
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


def in_blocks(work: Callable[..., T], rows: int, *arguments: Any, step: int = 256) -> list[T]:
    """Calls work(first, last, *arguments) for each block of rows. The blocks do not depend on the cores."""
    return in_threads(lambda start: work(start, min(start + step, rows), *arguments), range(0, rows, step))
