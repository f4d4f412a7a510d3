"""A result that is a table, with notes: printed aligned, or taken as a DataFrame, CSV or JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from ndsm.display import html, text

if TYPE_CHECKING:
    import pandas as pd


def frame(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))


@dataclass(frozen=True, repr=False)
class Report:
    """A result that is a table. Iterating or indexing gives a row as a dict, and a slice gives a Report.

    Attributes
    ----------
    columns : sequence of str
        The names of the columns.
    rows : sequence of tuple
        The values. No answer is None or NaN.
    facts : dict
        Labelled lines that stand above the table, such as the model's name.

    Examples
    --------
    >>> found = ndsm.Report(["word", "count"], [("cat", 3), ("dog", 2), ("bus", 1)])
    >>> found[-1], found["word"]
    ({'word': 'bus', 'count': 1}, ['cat', 'dog', 'bus'])
    >>> found[:2]
    word  count
    cat       3
    dog       2
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    facts: dict[str, str] = field(default_factory=dict)

    @overload
    def __getitem__(self, key: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: slice) -> "Report": ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    def __getitem__(self, key: int | slice | str) -> "dict[str, Any] | Report | list[Any]":
        if isinstance(key, slice):
            return Report(self.columns, self.rows[key], self.facts)
        if isinstance(key, str):
            index = {name: index for index, name in enumerate(self.columns)}[key]
            return [row[index] for row in self.rows]
        return dict(zip(self.columns, self.rows[key], strict=True))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[index] for index in range(len(self)))

    def __len__(self) -> int:
        return len(self.rows)

    def to_frame(self) -> "pd.DataFrame":
        """The table as a DataFrame, with the facts in its `attrs`."""
        table = frame(self.columns, self.rows)
        table.attrs.update((name, fact) for name, fact in self._named_facts().items() if fact)
        return table

    def _repr_html_(self) -> str:
        return html.page("", self.facts.items(), html.table(self.rows, self.columns))

    def to_dict(self) -> dict[str, Any]:
        """The facts and the `rows`, as JSON has them."""
        return {**self._named_facts(), "rows": list(self)}

    def _named_facts(self) -> dict[str, str]:
        return {label.lower().replace(" ", "_"): fact for label, fact in self.facts.items()}

    def __repr__(self) -> str:
        blocks = [
            text.labelled(self.facts.items()),
            text.wrapped_table(self.rows, self.columns) if self.rows else "(none)",
        ]
        return "\n\n".join(filter(None, blocks))
