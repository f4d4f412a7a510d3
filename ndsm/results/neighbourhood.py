"""The words near a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from ndsm.core.text.lexicon import Reading
from ndsm.display import html, text
from ndsm.display.pictures import DRAWN_WORDS, Picture
from ndsm.results.hidden import hidden_note
from ndsm.results.reading import Labelled, caveats, read_as, reading_dict
from ndsm.results.report import frame

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure


class Neighbour(NamedTuple):
    """A word, and its similarity to the text that it is near.

    Examples
    --------
    >>> word, weight = net.neighbours("cat")[0]
    >>> 0 < weight <= 1
    True
    """

    word: str
    weight: float


class Term(NamedTuple):
    """A text in a sum of vectors, with its sign: 1 or -1."""

    sign: int
    reading: Reading


@dataclass(frozen=True)
class Neighbourhood(Sequence[Neighbour]):
    """The words near a text: a sequence of `Neighbour`, nearest first.

    Attributes
    ----------
    reading : Reading
        How the text was read.
    layer, scheme, size
        What made the list. Only an activation has a scheme and a size.
    note : str
        Why the list is empty, short or a guess.
    hidden : int
        How many offensive words were left out.
    terms : tuple
        For vector arithmetic, each term's sign and reading.

    Examples
    --------
    >>> near = net.neighbours("cat", top=3)
    >>> near.layer, near.to_frame().shape
    ('encoder', (3, 2))
    """

    reading: Reading
    layer: str
    members: tuple[Neighbour, ...]
    note: str = ""
    hidden: int = 0
    scheme: str | None = None
    size: int | None = None
    terms: tuple[Term, ...] = ()

    @property
    def words(self) -> list[str]:
        return [member.word for member in self.members]

    @property
    def unknown(self) -> list[str]:
        readings = [term.reading for term in self.terms] or [self.reading]
        return list(dict.fromkeys(word for reading in readings for word in reading.unknown))

    def to_dict(self) -> dict[str, Any]:
        facts = {
            name: getattr(self, name) for name in ("layer", "scheme", "size", "unknown", "note", "hidden")
        }
        if self.terms:
            facts["terms"] = [{"sign": sign} | reading_dict(reading) for sign, reading in self.terms]
        return reading_dict(self.reading) | facts | {"members": [member._asdict() for member in self.members]}

    def __repr__(self) -> str:
        return "\n".join(
            filter(None, [text.labelled(of_neighbourhood(self)), text.table(self.members, indent="  ")])
        )

    def _repr_html_(self) -> str:
        return html.page("", of_neighbourhood(self), html.table(self.members, Neighbour._fields))

    def to_frame(self) -> "pd.DataFrame":
        return frame(Neighbour._fields, self.members)

    def to_networkx(self) -> "nx.Graph":
        return _picture(self).to_networkx()

    def plot(self) -> "Figure":
        return _picture(self).plot(_title(self), hidden_note(self.hidden), 2 * DRAWN_WORDS)

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Neighbour]:
        return iter(self.members)

    @overload
    def __getitem__(self, index: int) -> Neighbour: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Neighbour]: ...
    def __getitem__(self, index: Any) -> Any:
        return self.members[index]


def _sum(result: Neighbourhood) -> str:
    terms = (
        f"{'+' if sign > 0 else '-'} {word}"
        for sign, reading in result.terms
        for word in read_as(reading).split()
    )
    return " ".join(terms).removeprefix("+ ")


def _title(result: Neighbourhood) -> str:
    if result.terms:
        return f"{_sum(result)}  ({result.layer}, vector arithmetic)"
    how = f"{result.layer}, {result.scheme} of {result.size}" if result.scheme else result.layer
    return f"{read_as(result.reading)}  ({how})"


def of_neighbourhood(result: Neighbourhood) -> Labelled:
    return [("Near", _title(result)), *caveats(result.unknown, result.hidden, result.note)]


def _picture(result: Neighbourhood) -> Picture:
    centre = "\ttext"
    return Picture(
        [
            ("text", {centre: _sum(result) or result.reading.text}),
            ("first", {word: word for word in result.words}),
        ],
        [(centre, *member) for member in result],
    )
