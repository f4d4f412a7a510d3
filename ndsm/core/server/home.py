"""A server's disposable home: its settings, its password, its logs and its links to a store."""

import hashlib
import secrets
import shutil
from importlib.resources import files
from pathlib import Path

import psutil

from ndsm.core.io.files import cache_folder, write_whole
from ndsm.core.server.browser import add_browser, browser_settings
from ndsm.core.server.links import link
from ndsm.core.store.folder import STORE_PARTS

USER = "neo4j"
HASH_ROUNDS = 1024


def home_of(store: Path) -> Path:
    """The home of a store's server. A moved store keeps its home, and a copy gets its own."""
    homes = cache_folder() / "servers"
    homes.mkdir(mode=0o700, exist_ok=True)
    status = store.stat()
    return homes / hashlib.sha256(f"{store.name} {status.st_dev} {status.st_ino}".encode()).hexdigest()[:20]


def create_home(home: Path, store: Path, bolt: int, http: int | None, writable: bool) -> str:
    """Make a fresh home for a store's server. Returns its new password."""
    clear(home)
    home.mkdir(mode=0o700)
    for folder in ("conf", "web", "data/dbms", "data/databases", "data/transactions"):
        (home / folder).mkdir(parents=True)
    for part in STORE_PARTS:
        link(home / "data" / part, store / part)
    (home / "conf/neo4j.conf").write_text(_settings(store, bolt, http, writable))
    if http is not None:
        add_browser(home)
    password = secrets.token_hex(16)
    write_whole(home / "data/dbms/auth.ini", _credential(password), mode=0o600)
    return password


def clear(home: Path) -> None:
    """Delete a home. rmtree follows neither links nor junctions, so the store is safe."""
    shutil.rmtree(home, ignore_errors=True)


def _settings(store: Path, bolt: int, http: int | None, writable: bool) -> str:
    size = sum(file.stat().st_size for file in (store / STORE_PARTS[0]).glob("neostore*"))
    cache = min(size + 2**26, 2**29 if writable else psutil.virtual_memory().total // 8)
    settings = {
        "server.bolt.listen_address": f"127.0.0.1:{bolt}",
        "server.bolt.advertised_address": f"127.0.0.1:{bolt}",
        "server.http.enabled": http is not None,
        "server.memory.pagecache.size": cache,
        "server.databases.default_to_read_only": not writable,
        "db.recovery.fail_on_missing_files": not writable,  # An export without sentences drops the log.
    }
    if http is not None:
        settings |= browser_settings(bolt, http)
    lines = (f"{name}={value}\n" for name, value in settings.items())  # Neo4j reads True as true.
    return files(__package__).joinpath("neo4j.conf").read_text() + "".join(lines)


def _credential(password: str) -> str:
    """The line that `neo4j-admin dbms set-initial-password` writes; that tool shows the password in `ps`."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"{USER}:SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}:\n"
