"""A graph of labelled boxes, measured in pixels and placed so that no label covers another."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx
import numpy as np

LINE, NOTE_LINE, PADDING, GAP = 17, 13, 6, 12
NOTE_FONT = 11
AREA_PER_BOX = 4.5
"""A free layout has this many times the area that its boxes cover."""


class Canvas(NamedTuple):
    """Each picture is laid out twice, since one that is shrunk to a phone cannot be read."""

    name: str
    width: int
    font: int


WIDE, NARROW = Canvas("wide", 720, 14), Canvas("narrow", 352, 12)


def text_width(text: str, font: float) -> float:
    """An estimate that holds for the widest of the usual sans-serif fonts."""

    def ems(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%":
            return 1
        return 0.36 if character in "fijlrt .,'-()" else 0.74 if character.isupper() else 0.62

    return font * sum(ems(character) for character in text if not unicodedata.combining(character))


def wrapped(text: str, font: float, width: float, most: int) -> list[str]:
    """At most `most` lines that fit a width. An ellipsis marks a cut."""
    on_average = len(text) * width / max(text_width(text, font), width)
    for letters in range(math.ceil(on_average) + 2, 1, -1):
        lines = textwrap.wrap(text, letters, max_lines=most, placeholder="…")
        if all(text_width(line, font) <= width for line in lines):
            return lines
    return list(text[:1])


@dataclass(eq=False)
class Box:
    """`x` and `y` are its centre. It leads to `word`, if it has one. `levels` are its tints, step by step."""

    lines: list[str]
    role: str
    width: float
    notes: list[str]
    word: str
    hint: str
    x: float = 0
    y: float = 0
    levels: Sequence[float] = ()

    @classmethod
    def of(
        cls,
        canvas: Canvas,
        text: str,
        role: str,
        room: float = 170,
        note: str = "",
        hint: str = "",
        leads: bool = True,
    ) -> "Box":
        inner = room - 2 * PADDING
        lines, notes = wrapped(text, canvas.font, inner, 5), wrapped(note, NOTE_FONT, inner, 3)
        width = max((text_width(line, canvas.font) for line in lines), default=0) + 4 * PADDING
        return cls(lines, role, room if notes else min(width, room), notes, text if leads else "", hint)

    @property
    def height(self) -> float:
        return LINE * len(self.lines) + NOTE_LINE * len(self.notes) + 2 * PADDING

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def border(self, other: "Box") -> tuple[float, float]:
        """Where the line to another box's centre leaves this one."""
        across, down = other.x - self.x, other.y - self.y
        share = 1 / max(abs(across) / (self.width / 2 + 2), abs(down) / (self.height / 2 + 2), 1)
        return self.x + share * across, self.y + share * down


@dataclass
class Line:
    """An edge. A directed one has its arrow at `end`."""

    start: tuple[float, float]
    end: tuple[float, float]
    role: str
    width: float = 1.5
    label: str = ""
    directed: bool = False
    curved: bool = False
    hint: str = ""
    levels: Sequence[float] = ()

    @property
    def middle(self) -> tuple[float, float]:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def path(self) -> str:
        (x0, y0), (x1, y1), (x, _) = self.start, self.end, self.middle
        bend = f"C{x:.1f} {y0:.1f} {x:.1f} {y1:.1f} " if self.curved else "L"
        return f"M{x0:.1f} {y0:.1f}{bend}{x1:.1f} {y1:.1f}"

    @property
    def arrow(self) -> str:
        """The transform that puts an arrowhead on its end."""
        (x0, y0), (x1, y1) = self.start, self.end
        return f"translate({x1:.1f} {y1:.1f}) rotate({math.degrees(math.atan2(y1 - y0, x1 - x0)):.0f})"


class Panel(NamedTuple):
    """A tinted column behind one text's words."""

    title: str
    role: str
    left: float
    width: float


@dataclass
class Drawing:
    """`meanings` says what each role of a box or a line stands for, and `note` what is not drawn.

    Of the `levels` that its boxes and lines have, it shows those at `step`.
    """

    canvas: Canvas
    meanings: dict[str, str]
    boxes: list[Box] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    note: str = ""
    step: int = 0

    @property
    def height(self) -> int:
        return math.ceil(max((box.bottom for box in self.boxes), default=0)) + GAP

    @property
    def legend(self) -> list[tuple[str, str, str]]:
        """Each role that is drawn: whether it is a `box` or a `line`, its name and its meaning."""
        kinds = {line.role: "line" for line in self.lines} | {box.role: "box" for box in self.boxes}
        return [(kinds[role], role, meaning) for role, meaning in self.meanings.items() if role in kinds]


def free_places(graph: nx.Graph) -> dict[str, np.ndarray]:
    """A point in the unit square for each node, by Fruchterman and Reingold's force-directed layout.

    Starting from the spectral layout leaves fewer crossings than a random start does.
    """
    graph = nx.Graph(graph)
    nx.add_path(graph, list(map(min, nx.connected_components(graph))))  # Unjoined parts would fly apart.
    start = nx.spectral_layout(graph, weight=None)
    points = np.array(list(nx.spring_layout(graph, pos=start, weight=None, seed=0).values()))
    return dict(zip(graph, (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-6), strict=True))


def settle(canvas: Canvas, boxes: dict[str, Box], places: dict[str, np.ndarray]) -> None:
    """Put each box in turn at the free spot that is nearest to its point in `places`."""
    area = sum(box.width * box.height for box in boxes.values())
    height = max(AREA_PER_BOX * area / canvas.width, min(canvas.width * 0.55, 36 * len(boxes)))
    depth = height + sum(box.height + GAP for box in boxes.values())  # There is always room below.
    xs, ys = np.arange(0, canvas.width, PADDING), np.arange(0, depth, PADDING)
    placed: list[Box] = []
    for key, box in boxes.items():
        across, down = places[key]
        x = box.width / 2 + across * (canvas.width - box.width)
        costs = np.add.outer((ys - down * height - box.height / 2) ** 2, (xs - x) ** 2)
        costs[:, np.minimum(xs, canvas.width - xs) < box.width / 2 + 3] = np.inf
        costs[ys < box.height / 2 + 3] = np.inf
        for other in placed:
            rows = np.abs(ys - other.y) < (box.height + other.height) / 2 + GAP
            costs[np.ix_(rows, np.abs(xs - other.x) < (box.width + other.width) / 2 + GAP)] = np.inf
        row, column = np.unravel_index(costs.argmin(), costs.shape)
        box.x, box.y = float(xs[column]), float(ys[row])
        placed.append(box)
