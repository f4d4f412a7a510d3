"""How alike two texts are, and why."""

from collections import defaultdict
from dataclasses import asdict, astuple, dataclass, fields
from typing import TYPE_CHECKING, Any

from ndsm.display import html, text
from ndsm.display.pictures import COLUMN_WORDS, Node, Picture, column
from ndsm.results.reading import Labelled, caveats, read_as, reading_dict
from ndsm.results.report import frame
from ndsm_loader.text.lexicon import Reading

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure


HIDDEN = "[hidden]"
SHOWN_WORDS = 8


@dataclass(frozen=True)
class WordContribution:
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
    words: tuple[WordContribution, ...] = ()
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
        return _as_text(self)

    def _repr_html_(self) -> str:
        parts = html.table(
            [(p.name, p.similarity, p.contribution) for p in self.parts], ("Part", "Similarity", "Adds")
        )
        return html.page(headline(self), of_comparison(self), parts)

    def word_table(self) -> tuple[list[str], list[tuple[Any, ...]]]:
        """A header, and a row for each word of each part."""
        return ["part", *(item.name for item in fields(WordContribution))], [
            (part.name, *astuple(share)) for part in self.parts for share in part.words
        ]

    def to_frame(self) -> "pd.DataFrame":
        """The words behind the score."""
        return frame(*self.word_table())

    def to_networkx(self) -> "nx.Graph":
        return picture_of_comparison(self, None).to_networkx()

    def plot(self) -> "Figure":
        """Both activations, with the shared words between them."""
        return picture_of_comparison(self).plot(headline(self))


def headline(result: Comparison) -> str:
    if result.score is None:
        return f"No answer  ({result.model})"
    if result.percentile is None:
        return f"Score {result.score:.3f}  ({result.model})"
    share = int(min(result.percentile, 99))
    return f"Score {result.score:.3f}  (above {share}% of random pairs; {result.model})"


def contributions(result: Comparison, own: bool) -> dict[str, float | None]:
    """The texts' own words, or the others, each with its terms summed over the parts; largest first."""
    shares = [
        share
        for part in result.parts
        for share in part.words
        if share.own == own and share.first * share.second
    ]
    totals: dict[str, float] = defaultdict(float)
    for share in shares:
        totals[share.word] += share.first * share.second if share.contribution is None else share.contribution
    split = any(share.contribution is not None for share in shares)
    return {word: totals[word] if split else None for word in sorted(totals, key=lambda word: -totals[word])}


def near_one(result: Comparison, first: bool) -> list[str]:
    """The words that are near one text and at most half as near the other, taking the parts in turn."""
    ranks: dict[str, int] = {}
    for part in result.parts:
        sides = [
            (s.first, s.second, s.word) if first else (s.second, s.first, s.word)
            for s in part.words
            if not s.own
        ]
        gaps = sorted((far - near, word) for near, far, word in sides if near > 0 and far <= near / 2)
        for rank, (_, word) in enumerate(gaps):
            ranks[word] = min(rank, ranks.get(word, rank))
    both = set(list(contributions(result, own=False))[:SHOWN_WORDS])
    return [word for word in sorted(ranks, key=ranks.__getitem__) if word not in both]


def alignment(result: Comparison) -> list[Match]:
    """The alignment of the part that it adds most to, with each pair of words once."""
    aligned = [part for part in result.parts if part.name.endswith("alignment")]
    matches = max(aligned, key=lambda part: part.contribution).alignment if aligned else ()
    pairs: dict[frozenset[str], Match] = {}
    for match in matches:
        pairs.setdefault(frozenset((match.word, match.match)), match)
    return list(pairs.values())


def _listed(words: dict[str, float | None]) -> str:
    first = list(words.items())[:SHOWN_WORDS]
    return ", ".join(word if value is None else f"{word} {value:.3f}" for word, value in first)


def of_comparison(result: Comparison) -> Labelled:
    matches = (
        f"{m.word} ~ {m.match} {m.similarity:.2f}"
        if m.side == "first"
        else f"{m.match} ~ {m.word} {m.similarity:.2f}"
        for m in alignment(result)
    )
    return [
        ("First", read_as(result.first)),
        ("Second", read_as(result.second)),
        ("Near both", _listed(contributions(result, own=False))),
        ("Own words", _listed(contributions(result, own=True))),
        ("Near the first", ", ".join(near_one(result, first=True)[:SHOWN_WORDS])),
        ("Near the second", ", ".join(near_one(result, first=False)[:SHOWN_WORDS])),
        ("Alignment", ", ".join(matches)),
        (
            "Opposites",
            ", ".join(
                f"{m.word} / {m.match}"
                for part in result.parts
                if part.name == "opposites"
                for m in part.alignment
            ),
        ),
        *caveats(result.unknown, result.hidden, result.note),
    ]


def _as_text(result: Comparison) -> str:
    blocks = [headline(result), text.labelled(of_comparison(result))]
    if len(result.parts) > 1:
        rows = [(part.name, part.similarity, part.contribution) for part in result.parts]
        blocks.append(text.table(rows, ("Part", "Similarity", "Adds")))
    return "\n\n".join(blocks)


def picture_of_comparison(result: Comparison, most: int | None = COLUMN_WORDS) -> Picture:
    """Both activations of the part that adds most, with the words that they share in the middle."""
    parts = [part for part in result.parts if part.words]
    shares = max(parts, key=lambda part: part.contribution).words if parts else ()
    roles = {(True, False): "first", (True, True): "both", (False, True): "second"}
    found = {
        role: [share for share in shares if (share.in_first, share.in_second) == key]
        for key, role in roles.items()
    }
    columns = {
        role: sorted(own, key=lambda share: -max(share.first, share.second))[:most]
        for role, own in found.items()
    }
    height, keys = max(1, *map(len, columns.values())), ("\tfirst", "\tsecond")
    nodes = [
        Node(key, reading.text, "text", x, (height - 1) / 2)
        for key, reading, x in zip(keys, (result.first, result.second), (-1, 1), strict=True)
    ]
    for (role, own), x in zip(columns.items(), (-2, 0, 2), strict=True):
        nodes += column([share.word for share in own], role, x, height)
    drawn = [share for own in columns.values() for share in own]
    edges = [(keys[0], share.word, share.first) for share in drawn if share.in_first]
    edges += [(keys[1], share.word, share.second) for share in drawn if share.in_second]
    return Picture(nodes, edges, sum(map(len, found.values())) - len(drawn))
