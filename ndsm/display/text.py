"""Results as plain text, for a terminal and for `print`."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from ndsm_loader.messages import printable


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
    lines = [list(map(cell, row)) for row in ([header, *values] if header else values)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [
        all(isinstance(item, int | float | None) for item in column) for column in zip(*values, strict=True)
    ]
    aligned = (
        (
            text.rjust(width) if right else text.ljust(width)
            for text, width, right in zip(line, widths, numeric or [False] * len(widths), strict=True)
        )
        for line in lines
    )
    return "\n".join(indent + "  ".join(line).rstrip() for line in aligned)


def wrapped_table(rows: Sequence[Sequence[Any]], header: Sequence[str]) -> str:
    """A table whose last column, if it is long text, wraps under itself."""
    if len(header) < 2 or not all(isinstance(row[-1], str) for row in rows):
        return table(rows, header)
    starts = table([(*row[:-1], "|") for row in rows], (*header[:-1], "|")).splitlines()
    margin, lines = len(starts[0]) - 1, []
    for start, last in zip(starts, [header[-1], *(row[-1] for row in rows)], strict=True):
        lines.append(_wrapped(start[:margin], cell(last)) or start[:margin].rstrip())
    return "\n".join(lines)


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
