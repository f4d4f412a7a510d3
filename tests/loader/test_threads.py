"""Work in threads, and the settings of the process that it borrows."""

import gc
import sys

import pytest
from threadpoolctl import threadpool_info

from ndsm_loader.threads import bulk_work, in_blocks, in_threads


def settings():
    return gc.isenabled(), sys.getswitchinterval(), [pool["num_threads"] for pool in threadpool_info()]


def test_results_keep_their_order():
    assert in_blocks(lambda first, last: list(range(first, last)), 7, step=3) == [[0, 1, 2], [3, 4, 5], [6]]


def test_the_settings_come_back_after_nested_work_that_fails():
    before = settings()
    with pytest.raises(ZeroDivisionError), bulk_work():
        in_threads(abs, range(9))
        assert not gc.isenabled()
        in_threads(lambda number: 1 / number, range(9))
    assert settings() == before
