"""Results as plain text, for a terminal and for `print`."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from ndsm.core.messages import printable


def cell(value: Any) -> str:
    """A value as a reader sees it: three decimals, a dash for no answer, no control characters."""
    if value is None or value != value:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) < 1000 else f"{value:,.0f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return printable(re.sub(r"[\t\r\n]", " ", str(value)))


def table(rows: Iterable[Sequence[Any]], header: Sequence[str] = (), indent: str = "") -> str:
    """Aligned columns, with numbers to the right."""
    values = list(rows)
    columns = []
    for column in zip(*([header, *values] if header else values), strict=True):
        texts = list(map(cell, column))
        numeric = values and all(isinstance(item, int | float | None) for item in column[-len(values) :])
        width = max(map(len, texts))
        columns.append([text.rjust(width) if numeric else text.ljust(width) for text in texts])
    return "\n".join(indent + "  ".join(line).rstrip() for line in zip(*columns, strict=True))


def wrapped_table(rows: Sequence[Sequence[Any]], header: Sequence[str]) -> str:
    """A table whose last column, if it is long text, wraps under itself."""
    if len(header) < 2 or not all(isinstance(row[-1], str) for row in rows):
        return table(rows, header)
    starts = table([(*row[:-1], "|") for row in rows], (*header[:-1], "|")).split("\n")
    lines = zip(
        (start.removesuffix("|") for start in starts), (row[-1] for row in (header, *rows)), strict=True
    )
    return "\n".join(_wrapped(start, cell(last)) or start.rstrip() for start, last in lines)


def _wrapped(start: str, text: str) -> str:
    width = max(len(start) + 40, min(shutil.get_terminal_size((100, 24)).columns, 110))
    return textwrap.fill(
        text, width, initial_indent=start, subsequent_indent=" " * len(start), break_on_hyphens=False
    )


def labelled(items: Iterable[tuple[str, str]]) -> str:
    """Labels with their texts beside them, wrapped to the terminal. An empty text is left out."""
    kept = [(cell(label), cell(text)) for label, text in items if text]
    margin = max((len(label) for label, _ in kept), default=0) + 2
    return "\n".join(_wrapped(label.ljust(margin), text) for label, text in kept)
