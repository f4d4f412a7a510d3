"""A result that is a table, with notes: printed aligned, or taken as a DataFrame, CSV or JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ndsm.display import html, text

if TYPE_CHECKING:
    import pandas as pd


def frame(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))


@dataclass(frozen=True, repr=False)
class Report:
    """`facts` are labelled lines that stand above the table. Iterating or indexing gives a row as a dict."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    facts: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, place: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[place], strict=True))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[place] for place in range(len(self)))

    def __len__(self) -> int:
        return len(self.rows)

    def to_frame(self) -> "pd.DataFrame":
        return frame(self.columns, self.rows)

    def _repr_html_(self) -> str:
        return html.page("", self.facts.items(), html.table(self.rows, self.columns))

    def to_dict(self) -> dict[str, Any]:
        return {label.lower().replace(" ", "_"): fact for label, fact in self.facts.items()} | {
            "rows": list(self)
        }

    def __repr__(self) -> str:
        blocks = [
            text.labelled(self.facts.items()),
            text.wrapped_table(self.rows, self.columns) if self.rows else "(none)",
        ]
        return "\n\n".join(filter(None, blocks))
