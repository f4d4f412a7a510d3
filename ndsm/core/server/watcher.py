"""The small process that stops a server once it is idle, or its store is gone, or its build has died."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

sys.modules.update(dict.fromkeys(("numpy", "pandas", "pyarrow")))  # type: ignore[arg-type]  # Stay small.

import psutil  # noqa: E402
from neo4j.exceptions import DriverError, Neo4jError  # noqa: E402

from ndsm.core.server import lifecycle  # noqa: E402


def transactions(running: lifecycle.Server) -> tuple[int, int] | None:
    """How many transactions have begun, this poll included, and how many are open."""
    with suppress(DriverError, Neo4jError), running.driver() as driver, driver.session() as session:
        names = session.run("SHOW TRANSACTIONS YIELD transactionId").value()
        return max(int(name.rpartition("-")[2]) for name in names), len(names)
    return None


def alive(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def watch(home: Path, pid: int) -> None:
    limit = 60 * float(os.environ.get("NDSM_IDLE_MINUTES", 30))
    begun, used = 0, time.monotonic()
    polled = used
    while True:
        time.sleep(min(1, limit / 4))
        running, now = lifecycle.recorded(home), time.monotonic()
        if running is None and now - used < 10:
            continue  # Its starter has yet to record it.
        if running is None or running.pid != pid:
            lifecycle.end(pid, home, patience=30)  # Its starter may have been killed before it was recorded.
            return
        if not alive(pid) and running.ready:
            break
        if not Path(running.store).exists() or (running.owner and not alive(running.owner)):
            break
        if not running.ready and now - used > lifecycle.START_SECONDS:
            break
        if running.ready and not running.owner and now - polled > limit / 30:
            count, active = transactions(running) or (begun + 1, 1)
            if count != begun + 1 or active > 1:
                used = now
            if now - used > limit:
                break
            polled = now
            begun = count
    os.chdir(home.parent)
    lifecycle.stop(home)


if __name__ == "__main__":
    watch(Path(sys.argv[1]), int(sys.argv[2]))
