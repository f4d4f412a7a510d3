"""A result as a small graph of words, laid out in columns so that every word can be read."""

from io import BytesIO
from itertools import islice
from textwrap import fill
from typing import TYPE_CHECKING, NamedTuple

from ndsm.core.errors import need_extra

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

COLOURS = {"first": "#0072B2", "both": "#009E73", "second": "#E69F00", "text": "#333333"}
"""Each role's colour, from Okabe and Ito's palette for colour-blind readers."""
DRAWN_WORDS = 20
"""A picture draws this many words of a list."""
LABEL_CHARACTERS = 30
"""The longest line of a label."""


def new_figure(width: float, height: float, title: str) -> tuple["Figure", "Axes"]:
    """A figure with one set of axes. A notebook shows it though pyplot was never imported."""
    need_extra("plot", "matplotlib")
    from matplotlib.figure import Figure

    class NotebookFigure(Figure):
        def _repr_png_(self) -> bytes:
            self.savefig(file := BytesIO(), format="png", dpi=100)
            return file.getvalue()

    figure = NotebookFigure((width, height), layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, parse_math=False)
    return figure, axes


class Picture(NamedTuple):
    """Each of the `columns`, from left to right, has a role and the label of each of its nodes, strongest first.

    A word's node is the word. A text's has a control character, so that it cannot be a word's.
    """

    columns: list[tuple[str, dict[str, str]]]
    edges: list[tuple[str, str, float]]

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        graph = nx.Graph()
        for role, labels in self.columns:
            graph.add_nodes_from((node, {"label": label, "role": role}) for node, label in labels.items())
        graph.add_weighted_edges_from(self.edges)
        return graph

    def plot(self, title: str, hidden: str, most: int = DRAWN_WORDS) -> "Figure":
        """Draw the `most` strongest words of each column. `hidden` is the note on offensive words."""
        sizes = [len(labels) for _, labels in self.columns]
        if left_out := sum(max(size - most, 0) for size in sizes):
            title += f" ({left_out} weaker words not drawn)"
        rows = min(max(sizes), most)
        figure, axes = new_figure(9, 2 + 0.3 * rows, title + (hidden and f"\nHidden: {hidden}"))
        points = {}
        for x, (role, labels) in enumerate(self.columns):
            box = {"boxstyle": "round", "facecolor": "white", "edgecolor": COLOURS[role]}
            for row, (node, label) in enumerate(islice(labels.items(), most)):
                points[node] = x, (min(len(labels), most) - 1) / 2 - row
                lines = fill(label, LABEL_CHARACTERS)
                axes.text(*points[node], lines, ha="center", va="center", bbox=box, parse_math=False)
        for first, second, weight in self.edges:
            if first in points and second in points:
                axes.plot(
                    *zip(points[first], points[second], strict=True), c="#cccccc", lw=2 * max(weight, 0.1)
                )
        axes.set(xlim=(-0.5, len(sizes) - 0.5), ylim=(-rows / 2, rows / 2))
        axes.axis("off")
        return figure
