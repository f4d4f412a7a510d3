"""Scored verbal fluency lists."""

from dataclasses import dataclass, field
from typing import Any

from ndsm.results.report import Report


@dataclass(frozen=True, repr=False)
class Fluency(Report):
    """A row for each response: your own columns, and then its scores.

    Attributes
    ----------
    summary : Report
        A row for each list.
    facts : dict
        The model, how each category was judged, and the spellings that were corrected.

    Examples
    --------
    >>> scored = net.fluency(["dog", "cat", "dogs"], category="animals")
    >>> scored["repeat"], scored.summary["correct"]
    ([False, False, True], [2])
    """

    summary: Report = field(kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"summary": list(self.summary)}
