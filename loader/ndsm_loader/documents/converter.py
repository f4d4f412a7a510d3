"""Converts documents in a process of its own, which is stopped if one takes too much memory or time.

Parsers can be made to do any amount of work by a small file, in more ways than can be checked beforehand.
"""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext, suppress
from pkgutil import resolve_name
from typing import Any

import psutil

from ndsm.core.errors import InputError
from ndsm.core.messages import at_shell, is_at_shell
from ndsm_loader.documents.decoding import check_unpacked
from ndsm_loader.documents.passages import Passage, Source, UnreadableError

MAX_MEMORY_MB, MAX_SECONDS = 500, 20
"""The limits for the smallest document. Each half megabyte of a file adds as much again."""
MAX_TOTAL_MEMORY_MB = 4_000


class Converter:
    """A child process that reads documents. It starts with the first one, and restarts after it has been stopped."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def convert(self, reader: str, source: Source) -> list[Passage]:
        if self._child is None:
            command = [sys.executable, "-P", "-m", __name__]
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
            self._process = psutil.Process(self._receive())  # On Windows, `_child` is only its launcher.
        allowances = 1 + source.path.stat().st_size / 2**19
        megabytes, seconds = min(MAX_MEMORY_MB * allowances, MAX_TOTAL_MEMORY_MB), MAX_SECONDS * allowances
        assert self._child.stdin
        with ThreadPoolExecutor(1) as pool:
            try:
                memory_before, time_before = self._usage()
                self._child.stdin.write(pickle.dumps((reader, source, is_at_shell())))
                self._child.stdin.flush()
                reply = pool.submit(self._receive)
                while not wait([reply], timeout=0.02).done:
                    memory, time = self._usage()
                    if memory - memory_before > megabytes or time - time_before > seconds:
                        raise UnreadableError(
                            f"reading it takes over {megabytes:,.0f} MB of memory or {seconds:,.0f} seconds, "
                            "the most for a file of its size; split it, or save its text as .txt"
                        )
                result, source.notes = reply.result()
            except BaseException as error:
                self.close()
                if isinstance(error, EOFError | pickle.UnpicklingError | psutil.Error):
                    raise UnreadableError(
                        "it is damaged, or there is too little memory to read it"
                    ) from error
                raise
        if isinstance(result, InputError):
            raise result
        return result

    def _receive(self) -> Any:
        assert self._child and self._child.stdout
        return pickle.load(self._child.stdout)

    def _usage(self) -> tuple[float, float]:
        """Megabytes of memory, and seconds of processor time, which do not depend on how busy the machine is."""
        return self._process.memory_info().rss / 2**20, sum(self._process.cpu_times()[:2])

    def close(self) -> None:
        if self._child:
            with self._child, suppress(psutil.Error):
                self._process.kill()
            self._child = None


def _serve() -> None:
    """Answer each request on standard input with a document's passages, or with the reason why it has none."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    reply: object = os.getpid()
    while True:
        replies.write(pickle.dumps(reply))
        replies.flush()
        reader, source, shell = pickle.load(sys.stdin.buffer)
        with at_shell() if shell else nullcontext():
            try:
                passages = list(resolve_name(reader)(source))
                check_unpacked(source, sum(len(passage.text) for passage in passages))
                reply = passages, source.notes
            except InputError as error:
                reply = error, []


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError, MemoryError):
        _serve()
