"""Ports that stay the same from one start to the next, since a web browser keeps what it saves by port."""

import socket
import zlib
from contextlib import suppress

PORTS = range(20_000, 32_000)
"""These lie below the ports that systems hand out for outgoing connections."""


def free_port(name: str) -> int:
    """The port that a name always gets, or if it is taken, the next that is free."""
    first = zlib.crc32(name.encode(errors="replace")) % len(PORTS)
    for port in (*PORTS[first:], *PORTS[:first]):
        with suppress(OSError):
            return _bound(port)
    return _bound(0)


def _bound(port: int) -> int:
    with socket.create_server(("127.0.0.1", port)) as listener:
        return listener.getsockname()[1]
