"""Draws a comparison: each text's words in a column, and between them what joins or parts the two."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ndsm.apps.explorer.drawing import GAP, NARROW, Box, Canvas, Drawing, Line, Panel
from ndsm.display.pictures import DRAWN_WORDS
from ndsm.results.comparison import SHOWN_WORDS, SIDES, Comparison, content_words
from ndsm.results.senses import Difference, Link

DIRECTED = {
    "HYPERNYM": "kind of",
    "INSTANCE_OF": "instance of",
    "PART_OF": "part of",
    "MEMBER_OF": "member of",
    "SUBSTANCE_OF": "goes into",
    "ENTAILS": "entails",
    "CAUSES": "causes",
    "TOPIC": "term of",
}
MUTUAL = {"ANTONYM": "opposite", "DERIVATION": "form of", "PERTAINYM": "form of", "ATTRIBUTE": "quality"}
LINE_LABELS = {
    Difference.SAME: "same word",
    Difference.OPPOSITE: "opposite",
    Difference.NUMBER: "another",
    Difference.SAME_KIND: "same kind",
    Difference.REPLACED: "replaced",
    Difference.BROADER: "broader",
    Difference.NARROWER: "narrower",
    Difference.CONVERSE: "converse",
    Difference.SYNONYM: "near",
}
"""The differences between two words, which are drawn as lines. The rest are of whole texts, and are drawn as boxes."""
PARTING = (Difference.OPPOSITE, Difference.NUMBER, Difference.SAME_KIND, Difference.REPLACED)
TITLE, RISE = 34, 34


@dataclass(frozen=True)
class Story:
    """What the picture and the lists both tell. `near` has the words near `both`, the `first` and the `second`."""

    result: Comparison
    near: dict[str, list[str]]
    labels: dict[str, str]

    @property
    def links(self) -> list[Link]:
        """The alignment's pairs of words, whether something joins them or sets them apart."""
        paired = (link for link in (*self.result.differences, *self.result.links) if link.kind in LINE_LABELS)
        return list({(link.first, link.second): link for link in paired}.values())

    def unlinked(self, side: str) -> list[str]:
        if self.result.relation is None:  # The thesis's models align nothing.
            return content_words(getattr(self.result, side))
        return list(self.result.unmatched[SIDES.index(side)])

    def definition(self, side: str, word: str) -> str:
        """Of the sense that was taken for a word."""
        for chosen in self.result.senses:
            names = {name.lower() for name in (chosen.text, *chosen.sense.words)}
            if chosen.side == side and word.lower() in names:
                return chosen.sense.definition.partition(";")[0]
        return ""


def draw_story(story: Story, canvas: Canvas) -> Drawing:
    """As many links and words are drawn as the reasons name."""
    sheet = _Sheet(story, canvas)
    same = [link for link in story.links if link.kind is Difference.SAME]
    others = [link for link in story.links if link.kind is not Difference.SAME]
    text = " ".join(content_words(story.result.first))
    for link in sorted(
        others[:SHOWN_WORDS] + same[:SHOWN_WORDS], key=lambda link: text.find(link.first.lower())
    ):
        sheet.add_link(link)
    sheet.add_unlinked()
    whole = [link for link in story.result.differences if link.kind not in (*LINE_LABELS, Difference.ADDED)]
    for link in whole[:SHOWN_WORDS]:
        sheet.add_penalty(link.reason)
    sheet.add_near()
    rest = len(same[SHOWN_WORDS:] + others[SHOWN_WORDS:] + whole[SHOWN_WORDS:])
    rest += sum(len(story.unlinked(side)[SHOWN_WORDS:]) for side in SIDES)
    rest += sum(len(words[DRAWN_WORDS:]) for words in story.near.values())
    if rest:
        sheet.drawing.note = f"{rest:,} more {'are' if rest > 1 else 'is'} not drawn."
    return sheet.drawing


class _Sheet:
    """A drawing that grows downwards, a row at a time."""

    def __init__(self, story: Story, canvas: Canvas) -> None:
        self.story, self.canvas = story, canvas
        column = 108 if canvas is NARROW else 188
        self.room, self.gap = column - (8 if canvas is NARROW else 20), canvas.width - 2 * column
        self.columns = {"first": column / 2, "second": canvas.width - column / 2}
        self.words: dict[tuple[str, str], Box] = {}
        self.senses: dict[int, Box] = {}
        meanings = {
            "sense": "a sense on the way",
            "linked": "a link between senses" if any(link.path for link in story.links) else "the same word",
            "close": "near in meaning",
            "both": story.labels["both"].lower(),
            "penalty": "sets them apart",
            "unknown": "out of vocabulary",
        }
        panels = [
            Panel(f"{side.title()} text", side, x - column / 2, column) for side, x in self.columns.items()
        ]
        self.drawing = Drawing(canvas, meanings, panels=panels)

    @property
    def top(self) -> float:
        return max(self.drawing.height, TITLE)

    def word(self, side: str, word: str) -> Box:
        if (side, word) not in self.words:
            definition = self.story.definition(side, word)
            role = "unknown" if word in self.story.result.unknown else side
            box = Box.of(
                self.canvas, word, role, self.room, "" if self.canvas is NARROW else definition, definition
            )
            box.x, box.width = self.columns[side], self.room
            self.words[side, word] = box
        return self.words[side, word]

    def port(self, side: str, y: float) -> tuple[float, float]:
        """The point on a column's inner edge where its lines end."""
        return self.columns[side] + (1 if side == "first" else -1) * (self.room / 2 + 1), y

    def add_link(self, link: Link) -> None:
        steps = link.path[1::2] or ("",)
        room = self.gap - GAP if self.canvas is NARROW else self.gap / 2 - 3 * GAP
        between = [
            self.senses.setdefault(sense, Box.of(self.canvas, name, "sense", room))
            for sense, name in zip(link.senses[1:-1], link.path[2:-1:2], strict=True)
        ]
        chain = [self.word("first", link.first), *between, self.word("second", link.second)]
        self._place(chain, self._levels(steps))
        for (left, right), step in zip(pairwise(chain), steps, strict=True):
            start = self.port("first", left.y) if left is chain[0] else left.border(right)
            end = self.port("second", right.y) if right is chain[-1] else right.border(left)
            if step.endswith("<"):
                start, end = end, start
            is_linked = link.path or link.kind is Difference.SAME
            role = "penalty" if link.kind in PARTING else "linked" if is_linked else "close"
            line = Line(start, end, role, label=_label(link, step[:-1]), directed=step[:-1] in DIRECTED)
            if line not in self.drawing.lines:
                self.drawing.lines.append(line)

    def _levels(self, steps: Sequence[str]) -> list[int]:
        """A chain's rows. The broader sense stands higher, where there is width for that."""
        if len(steps) == 1:
            return [0, 0]
        if self.canvas is NARROW:
            return [0, -1, 0] if len(steps) == 2 else list(range(len(steps) + 1))
        return [0, *accumulate(-1 if step.endswith(">") else 1 for step in steps)]

    def _place(self, chain: list[Box], levels: list[int]) -> None:
        """Put a chain under all that is drawn. A word or a sense that is already there stays where it is."""
        between = chain[1:-1]
        rise = RISE + max((box.height for box in between), default=0)
        new = [
            (box, level * rise)
            for box, level in zip(chain, levels, strict=True)
            if box not in self.drawing.boxes
        ]
        start = (
            self.top
            + (GAP if self.drawing.boxes else 0)
            - min((offset - box.height / 2 for box, offset in new), default=0)
        )
        for box, offset in new:
            box.y = start + offset
            if box in between:
                shift = 0 if self.canvas is NARROW else chain.index(box) / (len(chain) - 1) - 0.5
                box.x = self.canvas.width / 2 + shift * self.gap
            self.drawing.boxes.append(box)

    def add_unlinked(self) -> None:
        for side in SIDES:
            boxes = [self.word(side, word) for word in self.story.unlinked(side)[:SHOWN_WORDS]]
            self._stack(boxes, self.columns[side], self._bottom(side) + GAP)

    def add_penalty(self, reason: str) -> None:
        box = Box.of(self.canvas, reason, "penalty", self.gap - 2 * GAP, leads=False)
        self._stack([box], self.canvas.width / 2, self.top)
        for side, x in zip(SIDES, (box.left, box.left + box.width), strict=True):
            self.drawing.lines.append(Line((x, box.y), self.port(side, box.y), "penalty"))

    def add_near(self) -> None:
        """The words near both hang from the texts' words. Those near one text go on down its column."""
        near = {role: words[:DRAWN_WORDS] for role, words in self.story.near.items()}
        shared = [Box.of(self.canvas, word, "both", self.gap - 3 * GAP) for word in near.get("both", ())]
        self._stack(shared, self.canvas.width / 2, self.top if self.drawing.lines else TITLE, 7)
        for side, edge in zip(SIDES, (0, 1), strict=True):
            if shared:
                hub = self._hub(side)
                self.drawing.lines[:0] = [
                    Line(hub, (box.left + edge * box.width, box.y), "both", curved=True) for box in shared
                ]
            if words := near.get(side):
                heading = Box.of(self.canvas, self.story.labels[side], "heading", self.room + 20, leads=False)
                boxes = [heading, *(Box.of(self.canvas, word, "near", self.room + 6) for word in words)]
                self._stack(boxes, self.columns[side], self._bottom(side) + GAP, 0)

    def _hub(self, side: str) -> tuple[float, float]:
        """Where a whole text's edges start: at its one word, or at a bar beside all its words."""
        boxes = [box for (whose, _), box in self.words.items() if whose == side]
        if len(boxes) == 1:
            return self.port(side, boxes[0].y)
        x = (self.canvas.width + (-self.gap if side == "first" else self.gap)) / 2
        self.drawing.lines.insert(0, Line((x, TITLE), (x, self._bottom(side)), "both", 2.5))
        return x, self._bottom(side)

    def _bottom(self, side: str) -> float:
        return max(
            (box.bottom for box in self.drawing.boxes if box.x == self.columns[side]), default=TITLE - GAP
        )

    def _stack(self, boxes: list[Box], x: float, top: float, gap: float = GAP) -> None:
        for box in boxes:
            box.x, box.y = x, top + box.height / 2
            top = box.bottom + gap
        self.drawing.boxes += boxes


def _label(link: Link, kind: str) -> str:
    if kind:
        return (DIRECTED | MUTUAL).get(kind, "similar")
    return "same sense" if link.path else LINE_LABELS[link.kind]
