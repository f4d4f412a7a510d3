"""What the :Network node says of a network. A build fills it in as it goes."""

from dataclasses import dataclass, field
from typing import Any

LISTED_NOTES = 50


@dataclass
class Manifest:
    id: str
    settings: dict[str, Any]
    versions: dict[str, str]
    words: int = 0
    sources: list[dict[str, Any]] = field(default_factory=list)
    layers: dict[str, dict[str, Any]] = field(default_factory=dict)
    corpus: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def listed(notes: list[str]) -> list[str]:
    """Notes of one kind: the first of them, and a count of the rest."""
    rest = len(notes) - LISTED_NOTES
    return notes[:LISTED_NOTES] + [f"There are {rest:,} more like the last."] * (rest > 0)
