"""Runs a function on each shard of a corpus, in local threads or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ndsm.core.errors import InputError, ServerError, need_extra
from ndsm.core.threads import cores

T = TypeVar("T")
MAX_LOCAL_THREADS = 8
MAX_WAIT_SECONDS = 30
"""A build gives up on a cluster that has had no workers for this long."""


@dataclass(frozen=True)
class Workers:
    """An executor that runs `count` tasks at once. `check_alive` raises an error if it has lost all its workers."""

    executor: Executor
    count: int
    check_alive: Callable[[], object] = lambda: None

    def map(self, function: Callable[..., T], shards: Iterable[Any], *shared: Any) -> Iterator[T]:
        """Yield function(shard, *shared) for each shard, in order.

        Only a few shards are submitted at once, so memory does not grow with the corpus. Each task carries its
        shard, so workers need no shared disk, and Dask can repeat the task of a worker that dies.
        """
        running: deque[Future[T]] = deque()
        for shard in shards:
            running.append(self.executor.submit(partial(function, shard, *shared)))
            if len(running) > self.count:
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _result(self, future: Future[T]) -> T:
        while not wait([future], MAX_WAIT_SECONDS).done:
            self.check_alive()
        return future.result()


@contextmanager
def start_workers(address: str | None, threads: int | None) -> Iterator[Workers]:
    """Connect to the Dask scheduler at `address` or, if there is none, start local threads."""
    if address is None:
        pool = ThreadPoolExecutor(threads := threads or min(cores(), MAX_LOCAL_THREADS))
        try:
            yield Workers(pool, threads)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return
    need_extra("cluster", "distributed")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            check_alive = partial(client.wait_for_workers, 1, MAX_WAIT_SECONDS)
            check_alive()
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()), check_alive)
        except (KilledWorker, CancelledError, TimeoutError) as error:
            raise ServerError(
                f"The Dask cluster at {address} has no workers that can count: {error}"
            ) from error
