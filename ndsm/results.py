"""What ndsm's answers hold. Each is a frozen record with its evidence; `ndsm.views` shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from ndsm.reports import frame
from ndsm.views import html, pictures, reasons, text
from ndsm_loader.words.lexicon import Reading

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure

HIDDEN = "[hidden]"


def reading_dict(reading: Reading) -> dict[str, Any]:
    tokens = [{"text": t.text, "word": t.word, "content": t in reading.content} for t in reading.tokens]
    return {"text": reading.text, "read": tokens}


class Neighbour(NamedTuple):
    word: str
    weight: float


@dataclass(frozen=True)
class Share:
    """One word's place in a part: its term of the score, if the part splits so, and its S to each text."""

    word: str
    contribution: float | None
    first: float
    second: float
    own: bool = False
    in_first: bool = False
    in_second: bool = False


@dataclass(frozen=True)
class Match:
    """A word of the `first` or `second` text, and the word of the other text that is most like it."""

    side: str
    word: str
    match: str
    similarity: float
    contribution: float


@dataclass(frozen=True)
class Part:
    """One addend of a score. `similarity` is its own measure, before it is weighted."""

    name: str
    layer: str | None
    similarity: float
    contribution: float
    words: tuple[Share, ...] = ()
    alignment: tuple[Match, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """How alike two texts are, and why. With no answer, `score` is None and `note` gives the cause."""

    first: Reading
    second: Reading
    model: str
    score: float | None
    parts: tuple[Part, ...]
    note: str = ""
    percentile: float | None = None
    hidden: int = 0

    @property
    def unknown(self) -> list[str]:
        return list(dict.fromkeys(self.first.unknown + self.second.unknown))

    def to_dict(self) -> dict[str, Any]:
        texts = {"first": reading_dict(self.first), "second": reading_dict(self.second)}
        facts = {
            name: getattr(self, name)
            for name in ("score", "percentile", "model", "unknown", "note", "hidden")
        }
        return facts | texts | {"parts": [asdict(part) for part in self.parts]}

    def __repr__(self) -> str:
        return text.comparison(self)

    def _repr_html_(self) -> str:
        parts = html.table(
            [(p.name, p.similarity, p.contribution) for p in self.parts], ("Part", "Similarity", "Adds")
        )
        return html.page(reasons.headline(self), reasons.of_comparison(self), parts)

    def word_table(self) -> tuple[list[str], list[tuple[Any, ...]]]:
        """A header, and a row for each word of each part."""
        return ["part", *(item.name for item in fields(Share))], [
            (part.name, *astuple(share)) for part in self.parts for share in part.words
        ]

    def to_frame(self) -> "pd.DataFrame":
        """The words behind the score."""
        return frame(*self.word_table())

    def to_networkx(self) -> "nx.Graph":
        return pictures.of_comparison(self, None).to_networkx()

    def plot(self) -> "Figure":
        """Both activations, with the shared words between them."""
        return pictures.of_comparison(self).plot(reasons.headline(self))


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
        return text.neighbourhood(self)

    def _repr_html_(self) -> str:
        return html.page("", reasons.of_neighbourhood(self), html.table(self.members, Neighbour._fields))

    def to_frame(self) -> "pd.DataFrame":
        return frame(Neighbour._fields, self.members)

    def to_networkx(self) -> "nx.Graph":
        return pictures.of_neighbourhood(self, None).to_networkx()

    def plot(self) -> "Figure":
        return pictures.of_neighbourhood(self).plot(reasons.of_neighbourhood(self)[0][1])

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


class Quotation(NamedTuple):
    """A kind of pattern that joins two words. In a directed kind, `second` is the broader."""

    kind: str
    first: str
    second: str
    times: int
    sentence: str


@dataclass(frozen=True)
class Relation:
    """How the second word is related to the first. `relation` is a label, `unsure`, or None for no answer.

    `probability` is the likeliest label's, and `reasons` are the features that add most to its log odds.
    """

    first: Reading
    second: Reading
    relation: str | None
    probability: float | None
    probabilities: dict[str, float] = field(default_factory=dict)
    measures: dict[str, float] = field(default_factory=dict)
    reasons: dict[str, float] = field(default_factory=dict)
    patterns: tuple[Quotation, ...] = ()
    note: str = ""

    @property
    def unknown(self) -> list[str]:
        return list(dict.fromkeys(self.first.unknown + self.second.unknown))

    def to_dict(self) -> dict[str, Any]:
        texts = {
            "first": reading_dict(self.first),
            "second": reading_dict(self.second),
            "unknown": self.unknown,
        }
        return vars(self) | texts | {"patterns": [quotation._asdict() for quotation in self.patterns]}

    def __repr__(self) -> str:
        return f"{reasons.verdict(self)}\n\n{text.labelled(reasons.of_relation(self))}"

    def _repr_html_(self) -> str:
        return html.page(reasons.verdict(self), reasons.of_relation(self))

    def to_frame(self) -> "pd.DataFrame":
        return frame(("relation", "probability"), list(self.probabilities.items()))
