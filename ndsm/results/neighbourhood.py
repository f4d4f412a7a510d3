"""The words near a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from ndsm.display import html, text
from ndsm.display.pictures import COLUMN_WORDS, Node, Picture, column
from ndsm.results.reading import Labelled, caveats, read_as, reading_dict
from ndsm.results.report import frame
from ndsm_loader.text.lexicon import Reading

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure


class Neighbour(NamedTuple):
    word: str
    weight: float


@dataclass(frozen=True)
class Neighbourhood(Sequence[Neighbour]):
    """The words near a text, nearest first. `hidden` counts the offensive ones left out."""

    reading: Reading
    layer: str
    members: tuple[Neighbour, ...]
    note: str = ""
    hidden: int = 0
    scheme: str | None = None
    size: int | None = None

    @property
    def words(self) -> list[str]:
        return [member.word for member in self.members]

    @property
    def unknown(self) -> list[str]:
        return list(self.reading.unknown)

    def to_dict(self) -> dict[str, Any]:
        facts = {
            name: getattr(self, name) for name in ("layer", "scheme", "size", "unknown", "note", "hidden")
        }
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
        return picture_of_neighbourhood(self, None).to_networkx()

    def plot(self) -> "Figure":
        return picture_of_neighbourhood(self).plot(of_neighbourhood(self)[0][1])

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Neighbour]:
        return iter(self.members)

    @overload
    def __getitem__(self, place: int) -> Neighbour: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Neighbour]: ...
    def __getitem__(self, place: Any) -> Any:
        return self.members[place]


def of_neighbourhood(result: Neighbourhood) -> Labelled:
    how = f"{result.layer}, {result.scheme} of {result.size}" if result.scheme else result.layer
    return [
        ("Near", f"{read_as(result.reading)}  ({how})"),
        *caveats(result.unknown, result.hidden, result.note),
    ]


def picture_of_neighbourhood(result: Neighbourhood, most: int | None = 2 * COLUMN_WORDS) -> Picture:
    members = result.members[:most]
    centre = Node("\ttext", result.reading.text, "text", 0, (len(members) - 1) / 2)
    nodes = [centre, *column([word for word, _ in members], "first", 1, len(members))]
    return Picture(
        nodes, [(centre.key, word, weight) for word, weight in members], len(result) - len(members)
    )
