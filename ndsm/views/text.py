"""Results as plain text, for a terminal and for `print`."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ndsm.views import reasons

if TYPE_CHECKING:
    from ndsm.results import Comparison, Neighbourhood


def cell(value: Any) -> str:
    """A value as a reader sees it: three decimals, a dash for no answer, no control characters."""
    if value is None or value != value:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) < 1000 else f"{value:,.0f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "".join(character if character >= " " else " " for character in str(value))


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


def labelled(items: Iterable[tuple[str, str]]) -> str:
    """Labels with their texts beside them, wrapped to the terminal. An empty text is left out."""
    kept = [(cell(label), cell(text)) for label, text in items if text]
    margin = max((len(label) for label, _ in kept), default=0) + 2
    width = max(margin + 30, min(shutil.get_terminal_size((100, 24)).columns, 110))
    return "\n".join(
        textwrap.fill(
            text,
            width,
            initial_indent=label.ljust(margin),
            subsequent_indent=" " * margin,
            break_on_hyphens=False,
        )
        for label, text in kept
    )


def comparison(result: "Comparison") -> str:
    blocks = [reasons.headline(result), labelled(reasons.of_comparison(result))]
    if len(result.parts) > 1:
        rows = [(part.name, part.similarity, part.contribution) for part in result.parts]
        blocks.append(table(rows, ("Part", "Similarity", "Adds")))
    return "\n\n".join(blocks)


def neighbourhood(result: "Neighbourhood") -> str:
    return "\n".join(
        filter(None, [labelled(reasons.of_neighbourhood(result)), table(result.members, indent="  ")])
    )
