"""The steps that turn one text into another."""

from dataclasses import dataclass

from ndsm.reading.wording import Term
from ndsm.results.senses import Difference


@dataclass(slots=True, eq=False)
class Step:
    """Two terms that stand for each other, or one that has no counterpart."""

    kind: Difference
    first: Term | None
    second: Term | None
    cosine: float = 0
    context: int = 0
    """How many of their two neighbours they share."""
    strength: float = 1
    """How sure the graph is of the `kind`."""
    link: tuple[int, int, int, int] | None = None
    """The link that named it: its index in LINKS, the two mentions' numbers, and the sense where their walks meet."""
    undoes: Term | None = None
    """The negation that it undoes, if its terms are opposites."""
    modifier: Term | None = None
    """The word that has moved from its first term to its second."""

    @property
    def is_negated(self) -> bool:
        """Whether both texts negate it."""
        return bool(self.first and self.second and self.first.negation and self.second.negation)

    @property
    def terms(self) -> list[Term]:
        return list(filter(None, (self.first, self.second)))
