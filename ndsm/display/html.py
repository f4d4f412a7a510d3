"""Results as HTML, for a notebook. Every value is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from ndsm.display.text import cell

SHOWN_ROWS = 60


def _text(value: Any) -> str:
    """A notebook would set text between dollar signs as mathematics."""
    return escape(cell(value)).replace("$", "<span>$</span>")


def _row(values: Sequence[Any], tag: str) -> str:
    sided = ((value, "left" if isinstance(value, str) else "right") for value in values)
    cells = "".join(f'<{tag} style="text-align:{side}">{_text(value)}</{tag}>' for value, side in sided)
    return f"<tr>{cells}</tr>"


def table(rows: Sequence[Sequence[Any]], header: Sequence[str]) -> str:
    body = "".join(_row(row, "td") for row in rows[:SHOWN_ROWS])
    rest = len(rows) - SHOWN_ROWS
    more = f"<p>{rest:,} more rows are in <code>to_frame()</code>.</p>" if rest > 0 else ""
    return f"<table>{_row(header, 'th')}{body}</table>{more}" if rows else ""


def page(headline: str, labelled: Iterable[tuple[str, str]], *tables: str) -> str:
    heading = f"<h4>{_text(headline)}</h4>" if headline else ""
    facts = "".join(
        f"<b>{_text(label)}{':' if label else ''}</b> {_text(text)}<br>" for label, text in labelled if text
    )
    return f"<div>{heading}<p>{facts}</p>{''.join(tables)}</div>"
