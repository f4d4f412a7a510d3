"""Work in threads."""

import os
import threading
import time

import pytest

from ndsm.core import threads
from ndsm.core.threads import cached_property, cores, in_blocks, in_threads


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 3)


def test_results_keep_their_order():
    assert in_blocks(lambda first, last: list(range(first, last)), 7, step=3) == [[0, 1, 2], [3, 4, 5], [6]]


def test_nested_work_shares_one_pool(three_cores):
    used = set()

    def nested(path):
        used.add(threading.get_ident())
        time.sleep(0.001)
        return path if len(path) == 3 else " ".join(in_threads(nested, [path + digit for digit in "0123"]))

    assert nested("").split() == [a + b + c for a in "0123" for b in "0123" for c in "0123"]
    assert len(used - {threading.get_ident()}) <= 3


def test_an_error_cancels_nested_items_that_have_not_begun(three_cores):
    begun = []

    def outer(number):
        if number == 0:
            time.sleep(0.05)
            raise KeyboardInterrupt
        in_threads(lambda item: begun.append(item) or time.sleep(0.01), range(2000))

    with pytest.raises(KeyboardInterrupt):
        in_threads(outer, range(3))
    assert 0 < len(begun) < 2000


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="Only Linux has an affinity.")
def test_the_cores_are_those_that_the_process_may_use():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_two_objects_compute_a_cached_property_at_once(three_cores):
    barrier = threading.Barrier(2, timeout=10)

    class Batch:
        @cached_property
        def turn(self):
            return barrier.wait()

    assert sorted(in_threads(lambda batch: batch.turn, [Batch(), Batch()])) == [0, 1]
