"""Runs a function over shards through Dask: on this machine's cores, or on a scheduler's workers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import dask

from ndsm_loader.errors import InputError, ServerError, need_extra
from ndsm_loader.threads import cores

T = TypeVar("T")
MAX_LOCAL_THREADS = 8
WAIT_SECONDS = 30


@dataclass(frozen=True)
class Workers:
    """`scheduler` is what Dask takes under that name, and `width` is how many shards it works on at once."""

    scheduler: Any
    width: int
    check: Callable[[], object] = lambda: None

    def map(self, function: Callable[..., T], shards: Iterable[Any], *shared: Any) -> Iterator[T]:
        """The results in order. Few shards are out at once, so memory does not grow with the corpus.

        A task carries its shard with it. Workers need no shared disk, and a lost one's task runs again.
        """
        running: deque[Future[T]] = deque()
        waiters = ThreadPoolExecutor(self.width)
        try:
            for shard in shards:
                task = dask.delayed(partial(function, shard, *shared), pure=False, traverse=False)()
                running.append(waiters.submit(task.compute, scheduler=self.scheduler))
                if len(running) > self.width:
                    yield self._result(running.popleft())
            while running:
                yield self._result(running.popleft())
        finally:
            waiters.shutdown(wait=False, cancel_futures=True)

    def _result(self, future: Future[T]) -> T:
        while not wait([future], WAIT_SECONDS).done:
            self.check()
        return future.result()


@contextmanager
def start_workers(address: str | None, threads: int | None) -> Iterator[Workers]:
    """The workers of the scheduler at an address or, with none, threads of this process."""
    if address is None:
        yield Workers("threads", threads or min(cores(), MAX_LOCAL_THREADS))
        return
    need_extra("cluster", "distributed")
    from distributed import Client, KilledWorker
    from distributed.client import FutureCancelledError

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            check = partial(client.wait_for_workers, 1, WAIT_SECONDS)
            check()
            yield Workers(client, sum(client.nthreads().values()), check)
        except (KilledWorker, FutureCancelledError, TimeoutError) as error:
            raise ServerError(
                f"The Dask cluster at {address} has no workers that can count: {error}"
            ) from error
