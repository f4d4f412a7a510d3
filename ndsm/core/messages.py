"""Notices, and the wording that depends on whether the reader is at a shell or in Python."""

import logging
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice

log = logging.getLogger("ndsm")
"""Receives every notice as a warning. Until logging is configured, Python prints those on standard error."""

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""Characters that a terminal would act on, or that XML cannot hold. A tab and a line feed are neither."""

_shell: list[logging.Handler] = []
MAX_NAMED = 10
"""A message names this many items of a list, and counts the rest."""


@contextmanager
def at_shell() -> Iterator[None]:
    """Within this block, messages name flags and commands, and notices go to standard error."""
    _shell.append(logging.StreamHandler(sys.stderr))
    log.addHandler(_shell[-1])
    try:
        yield
    finally:
        log.removeHandler(_shell.pop())


def is_at_shell() -> bool:
    return bool(_shell)


def notice(message: str) -> None:
    """Tell the user something that they should know."""
    if message:
        log.warning("%s", printable(message))


def printable(text: str) -> str:
    r"""A text with its control characters spelled out, in a way that JSON and Cypher read too.

    >>> print(printable("red\x1b[31m"))
    red\u001b[31m
    """
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def option(name: str, value: object = None) -> str:
    """An option as its reader would write it. At a shell a value of True is the bare flag.

    >>> option("min_count"), option("replace", True), option("model", "network")
    ('`min_count`', 'replace=True', "model='network'")
    """
    if not _shell:
        return f"`{name}`" if value is None else f"{name}={value!r}"
    flag = f"--{name.replace('_', '-')}"
    if value is None or value is True:
        return flag
    if value is False:
        return f"--no-{flag[2:]}"
    return f"{flag} {','.join(map(str, value)) if isinstance(value, list | tuple) else value}"


def command(name: str) -> str:
    """A command, or the Python function or method of the same name."""
    if _shell:
        return f"`ndsm {name}`"
    return f"`{'ndsm' if name in ('add', 'build', 'stop', 'upgrade') else 'net'}.{name}()`"


def first_few(items: Collection[object], limit: int = MAX_NAMED) -> str:
    """The first items, and a count of the rest.

    >>> first_few(["a", "b", "c", "d"], 2)
    'a, b, and 2 more'
    """
    shown = ", ".join(map(str, islice(items, limit)))
    return f"{shown}, and {len(items) - limit:,} more" if len(items) > limit else shown
