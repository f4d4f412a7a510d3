"""The private Neo4j server: one for each store, shared by every process of the user who started it."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import neo4j
import psutil
from filelock import FileLock
from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, Neo4jError

from ndsm.core.errors import ServerError
from ndsm.core.io.files import cache_folder, write_whole
from ndsm.core.io.scratch import DETACHED
from ndsm.core.messages import command, notice
from ndsm.core.progress import stage
from ndsm.core.server import java
from ndsm.core.server.browser import has_browser
from ndsm.core.server.diagnosis import check_store, failed_start, naming_full_disk
from ndsm.core.server.home import USER, clear, create_home, home_of
from ndsm.core.server.ports import free_port
from ndsm.core.store.session import open_driver, run_query

START_SECONDS = 300
STATE = "server.json"
EXPIRED = "Neo.ClientError.Security.CredentialsExpired"


@dataclass(frozen=True)
class Server:
    """What a home's server.json says of its server."""

    store: str
    bolt: int
    http: int | None
    password: str = field(repr=False)
    pid: int
    owner: int = 0
    """The id of the process that a writable server ends with."""
    watcher: int = 0
    ready: bool = False

    @property
    def address(self) -> str:
        return f"bolt://127.0.0.1:{self.bolt}"

    def driver(self) -> neo4j.Driver:
        return open_driver(self.address, (USER, self.password))


def serve(store: Path, browser: bool = False, check_login: bool = False) -> Server:
    """The store's server, started if it is not running. With `browser`, it also serves Neo4j Browser.

    With `check_login`, a server that no longer takes its own password is started afresh.
    """
    home = home_of(store)
    with _lock(home):
        server = recorded(home)
        usable = server and server.ready and server.store == str(store) and (has_browser(home) or not browser)
        if server and usable and process(server.pid, home) and not (check_login and _locked_out(server)):
            server = server if process(server.watcher, home) else _watch(home, server)
        else:
            _halt(home)
            java.jars()
            with stage("Starting Neo4j"), naming_full_disk("Could not start Neo4j", home.parent):
                server = _start(home, store, browser=browser)
        return server


def refuses_login(error: Exception) -> bool:
    """Whether a password is wrong, or has to be changed first."""
    return isinstance(error, AuthError) or getattr(error, "code", "") == EXPIRED


def _locked_out(server: Server) -> bool:
    try:
        with server.driver() as driver:
            run_query(driver, "RETURN 1")
    except (DriverError, Neo4jError) as error:
        if refuses_login(error):
            notice(
                f"The password of ndsm's own user, {USER}, was changed, so its server is started again. "
                f"{command('browser')} gives a new login."
            )
            return True
    return False


@contextmanager
def writable(store: Path) -> Iterator[neo4j.Driver]:
    """Run a staged store with writing allowed. Its server ends with the block, or with this process."""
    home, archive = home_of(store), java.class_archive("server")
    options = [java.SHORT_RUN] + ([] if archive.exists() else ["-XX:ArchiveClassesAtExit=classes.jsa"])
    try:
        server = _start(home, store, *options, owner=os.getpid())
        with server.driver() as driver:
            yield driver
        if end(server.pid, home, patience=START_SECONDS) and (home / "classes.jsa").exists():
            (home / "classes.jsa").replace(archive)
    except (DriverError, Neo4jError) as error:
        raise ServerError(f"Neo4j failed while finishing the network: {str(error)[:400]}") from error
    finally:
        _halt(home, patience=0)


@contextmanager
def paused(store: Path) -> Iterator[Path]:
    """Keep a store's server stopped, and lend its empty home."""
    home = home_of(store)
    with _lock(home):
        _halt(home, patience=START_SECONDS)
        try:
            yield home
        finally:
            clear(home)


def stop(home: Path) -> bool:
    """Stop a home's server and delete the home. Says whether it was running."""
    with _lock(home):
        return _halt(home)


def remove(store: Path, unless_served: bool = False) -> None:
    """Delete an outdated store, and stop its server."""
    home = home_of(store)
    with _lock(home):
        server = recorded(home)
        if not (unless_served and server and process(server.pid, home)):
            _halt(home)
            shutil.rmtree(store, ignore_errors=True)


def homes() -> list[Path]:
    """The home of each of this user's servers."""
    return sorted((cache_folder() / "servers").glob("*/"))


def recorded(home: Path) -> Server | None:
    """None if the home has no record, or a damaged one, as after a power cut."""
    try:
        return Server(**json.loads((home / STATE).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def process(pid: int, home: Path) -> psutil.Process | None:
    """A live process of this home. Its command names the home, so a reused id is never taken for it."""
    with suppress(psutil.Error):
        running = psutil.Process(pid)
        if any(home.name in argument for argument in running.cmdline()):
            return running
    return None


def _lock(home: Path) -> FileLock:
    return FileLock(home.with_name(f"{home.name[:2]}.lock"))  # 256 lock files at most, as none is deleted.


def _record(home: Path, server: Server) -> Server:
    write_whole(home / STATE, json.dumps(asdict(server)), mode=0o600)
    return server


def _spawn(arguments: list[str], home: Path, log: str, env: dict[str, str] | None = None) -> subprocess.Popen:
    with (home / log).open("ab") as file:
        child = subprocess.Popen(
            arguments, cwd=home, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file, **DETACHED
        )
    _children.append(child)
    return child


_children: list[subprocess.Popen] = []  # Python would warn of a running child that is garbage-collected.


def _watch(home: Path, server: Server) -> Server:
    arguments = [sys.executable, "-m", "ndsm.core.server.watcher", str(home), str(server.pid)]
    return _record(home, replace(server, watcher=_spawn(arguments, home, "watcher.log").pid))


def _start(home: Path, store: Path, *options: str, browser: bool = False, owner: int = 0) -> Server:
    """Start a server. One that has an `owner` process is writable, and ends with that process."""
    check_store(store)
    for _attempt in range(3):  # Another program may take a port between our choice and Neo4j's.
        bolt = free_port(f"bolt {store.parent}")
        http = free_port(f"browser {store.parent}") if browser else None
        password = create_home(home, store, bolt, http, writable=bool(owner))
        main = java.command(home, "org.neo4j.server.CommunityEntryPoint", "-Xms256m", "-Xmx1g", *options)
        arguments = [*main, f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
        child = _spawn(arguments, home, "console.log", java.environment())
        server = _watch(home, Server(str(store), bolt, http, password, child.pid, owner))
        online = _wait(server, child, home)
        if online:
            return _record(home, replace(server, ready=True))
        logs = [home / "console.log", *home.glob("logs/debug.log")]
        log = "".join(path.read_text(errors="replace") for path in logs)
        _halt(home, patience=0)
        if "already in use" not in log:
            break
    raise failed_start(store, home, log, offline=online is not None)


def _wait(server: Server, child: subprocess.Popen, home: Path) -> bool | None:
    """Wait for a server to start. Says whether its database is online, or nothing if the server ended."""
    deadline = time.monotonic() + START_SECONDS
    while b"Started." not in (home / "console.log").read_bytes():
        if child.poll() is not None:
            return None
        if time.monotonic() > deadline:
            _halt(home, patience=0)
            raise ServerError(f"Neo4j did not start in {START_SECONDS} s.")
        time.sleep(0.02)
    with server.driver() as driver:
        try:
            run_query(driver, "RETURN 1", database="neo4j")
        except DatabaseUnavailable:
            return False
    return True


def end(pid: int, home: Path, patience: float) -> bool:
    """End a process: politely for `patience` seconds, then by force. Says whether it went politely."""
    running = process(pid, home)
    if running is None:
        return False
    with suppress(psutil.NoSuchProcess):
        for signal, seconds in ((running.terminate, patience), (running.kill, 30)):
            signal()
            deadline = time.monotonic() + seconds
            while time.monotonic() < deadline:
                if running.status() == psutil.STATUS_ZOMBIE and running.num_threads() <= 1:
                    return signal == running.terminate
                time.sleep(0.02)
    return True


def _halt(home: Path, patience: float = 30) -> bool:
    """`stop`, for a caller that holds the lock."""
    server = recorded(home)
    running = bool(server and process(server.pid, home))
    if server:
        end(server.pid, home, patience)
        if server.watcher != os.getpid():
            end(server.watcher, home, 0)
    elif home.exists():  # With its record lost, a server is found by its command.
        for pid in set(psutil.pids()) - {os.getpid()}:
            with suppress(psutil.Error):
                running |= f"--home-dir={home}" in psutil.Process(pid).cmdline() and end(pid, home, patience)
    clear(home)
    _children[:] = [child for child in _children if child.poll() is None]
    return running
