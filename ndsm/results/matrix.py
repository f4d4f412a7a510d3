"""The scores of every pair of two lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ndsm.display import heat_map
from ndsm.results.report import Report

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Matrix:
    """A score for each row's text with each column's. Index it by two texts, or give it to NumPy as it is.

    Attributes
    ----------
    rows, columns : tuple of str
        The texts, as they were given.
    values : ndarray
        The scores. No answer is NaN.
    facts : dict
        The model's name, and the first few of the unknown words and of the texts with no answer.
    unknown : tuple of str
        Every word that is out of vocabulary.
    clusters : Report or None
        If they were asked for: each `entry`, with the number of its `group` and the group's `name`.

    Examples
    --------
    >>> found = net.matrix(["cat", "dog"], ["dog", "tax"])
    >>> found["dog", "dog"], found.to_frame().shape
    (1.0, (2, 2))
    """

    rows: Sequence[str]
    columns: Sequence[str]
    values: np.ndarray
    facts: dict[str, str]
    unknown: Sequence[str] = ()
    clusters: Report | None = None

    def __getitem__(self, texts: tuple[str, str]) -> float:
        return float(self.values[self.rows.index(texts[0]), self.columns.index(texts[1])])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype, copy=copy)

    def to_frame(self) -> "pd.DataFrame":
        """The scores, with the texts as the index and the columns, and the model's name in `attrs`."""
        import pandas as pd

        frame = pd.DataFrame(self.values, list(self.rows), list(self.columns))
        frame.attrs["model"] = self.facts["Model"]
        return frame

    def to_dict(self) -> dict[str, Any]:
        """As JSON has it."""
        texts = {"rows": list(self.rows), "columns": list(self.columns), "unknown": list(self.unknown)}
        clusters = {"clusters": list(self.clusters)} if self.clusters else {}
        return {"model": self.facts["Model"], **texts, "values": self.values.tolist(), **clusters}

    def plot(self) -> "Figure":
        """A heat map. With clusters, the entries of each group stand together, under its name."""
        title = f"Scores by {self.facts['Model']}"
        if not self.clusters:
            return heat_map.draw(self.values, self.rows, self.columns, title)
        order = np.argsort([group or np.inf for group in self.clusters["group"]], kind="stable")
        entries, names = ([self.clusters.rows[row][column] for row in order] for column in (0, 2))
        return heat_map.draw(self.values[np.ix_(order, order)], entries, entries, title, names)

    def _shown(self) -> Report:
        """The clusters, or else the top left corner of the scores."""
        rows, columns = self.values.shape
        cut = f"{rows:,} by {columns:,}; to_frame() has all of it" if max(rows, columns) > SHOWN else ""
        cells = [
            [name, *row] for name, row in zip(self.rows, self.values[:SHOWN, :SHOWN].tolist(), strict=False)
        ]
        return self.clusters or Report(["", *self.columns[:SHOWN]], cells, self.facts | {"Size": cut})

    def _repr_html_(self) -> str:
        return self._shown()._repr_html_()

    def __repr__(self) -> str:
        return repr(self._shown())
