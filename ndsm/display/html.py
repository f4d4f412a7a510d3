"""Results as HTML, for a notebook. Every value is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from ndsm.display.text import cell

SHOWN_ROWS = 60


def _text(value: Any) -> str:
    """A notebook would set text between dollar signs as mathematics."""
    return escape(cell(value)).replace("$", "<span>$</span>")


def table(rows: Sequence[Sequence[Any]], header: Sequence[str]) -> str:
    def line(values: Sequence[Any], tag: str) -> str:
        sides = ("left" if isinstance(value, str) else "right" for value in values)
        return (
            "<tr>"
            + "".join(
                f'<{tag} style="text-align:{side}">{_text(value)}</{tag}>'
                for value, side in zip(values, sides, strict=True)
            )
            + "</tr>"
        )

    more = f"<p>{len(rows) - SHOWN_ROWS:,} more rows are in <code>to_frame()</code>.</p>" * (
        len(rows) > SHOWN_ROWS
    )
    return (
        f"<table>{line(header, 'th')}{''.join(line(row, 'td') for row in rows[:SHOWN_ROWS])}</table>{more}"
        * bool(rows)
    )


def page(headline: str, labelled: Iterable[tuple[str, str]], *tables: str) -> str:
    facts = "".join(f"<b>{_text(label)}:</b> {_text(text)}<br>" for label, text in labelled if text)
    return f"<div>{f'<h4>{_text(headline)}</h4>' * bool(headline)}<p>{facts}</p>{''.join(tables)}</div>"
