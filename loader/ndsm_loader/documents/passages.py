"""Stretches of running text."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
TERMINATORS = ".!?…。！？։؟۔।॥።"


def grouped(items: Iterable[T], characters: float, size: Callable[[Any], int] = len) -> Iterator[list[T]]:
    """Texts in groups of about this many characters."""
    group: list[T] = []
    total = 0
    for item in items:
        group.append(item)
        total += size(item)
        if total >= characters:
            yield group
            group, total = [], 0
    if group:
        yield group
