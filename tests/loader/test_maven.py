"""Fetching by Maven coordinates, from a mirror that the test runs."""

import hashlib
import socket
import threading
import traceback
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import ndsm
from ndsm.core.server import maven

DIGEST = hashlib.sha256(b"whole").hexdigest()
PASSWORD = "s3cret"


class Mirror(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/locked"):
            self.send_error(401)
        else:
            super().do_GET()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The mirror's host and port. It serves tmp_path/mirror."""
    (tmp_path / "mirror/org/example/tiny/1").mkdir(parents=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=tmp_path / "mirror"))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("NDSM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv(maven.MIRROR, f"http://127.0.0.1:{server.server_port}")
    yield f"127.0.0.1:{server.server_port}"
    server.shutdown()


@pytest.mark.parametrize(("variant", "name"), [("", "tiny-1.jar"), (":data:zip", "tiny-1-data.zip")])
def test_only_a_whole_download_is_kept(mirror, tmp_path, variant, name):
    served = tmp_path / "mirror/org/example/tiny/1" / name
    fetch = partial(maven.artefact, f"org.example:tiny:1{variant}", DIGEST, "tiny")
    served.write_bytes(b"who")
    with pytest.raises(ndsm.ServerError, match="SHA-256"):
        fetch()
    assert not list(tmp_path.glob("home/maven/tiny*"))
    served.write_bytes(b"whole")
    assert fetch().read_bytes() == b"whole"
    served.unlink()
    assert fetch().suffix == served.suffix


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://me:{password}@{mirror}/locked", "refused the login (HTTP 401)"),
        ("http://me:{password}@{mirror}", "no such file (HTTP 404)"),
        ("http://me:{password}@{closed}", "could not be reached"),
        ("me:{password}@{mirror}", "could not be reached"),
    ],
)
def test_a_failure_names_its_cause_and_never_the_password(mirror, monkeypatch, address, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv(maven.MIRROR, address.format(password=PASSWORD, mirror=mirror, closed=closed))
        with pytest.raises(ndsm.ServerError) as raised:
            maven.artefact("org.example:tiny:1", DIGEST, "tiny")
    assert cause in str(raised.value)
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))
