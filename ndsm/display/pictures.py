"""A result as a small graph of words, laid out in columns so that every word can be read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ndsm.core.errors import need_extra

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.figure import Figure


STYLES = {
    "first": ("#0072B2", "o"),
    "both": ("#009E73", "D"),
    "second": ("#E69F00", "s"),
    "text": ("#333333", "h"),
}
"""Each role's colour, from Okabe and Ito's palette for colour-blind readers, and its own shape."""
COLUMN_WORDS = 20


class Node(NamedTuple):
    """A text's key cannot be a word's, as no word has a control character."""

    key: str
    label: str
    role: str
    x: float
    y: float


@dataclass(frozen=True)
class Picture:
    nodes: list[Node]
    edges: list[tuple[str, str, float]]
    left_out: int = 0

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        graph = nx.Graph()
        graph.add_nodes_from((node.key, {"label": node.label, "role": node.role}) for node in self.nodes)
        graph.add_weighted_edges_from(self.edges)
        return graph

    def plot(self, title: str) -> "Figure":
        need_extra("plot", "matplotlib")
        from matplotlib.figure import Figure

        nodes = {node.key: node for node in self.nodes}
        rows = max((node.y for node in self.nodes), default=0)
        figure = showable(Figure)(figsize=(9, 2 + 0.27 * rows), layout="constrained")
        axes = figure.subplots()
        for first, second, weight in self.edges:
            a, b = nodes[first], nodes[second]
            axes.plot([a.x, b.x], [a.y, b.y], color="#cccccc", linewidth=2 * max(weight, 0.1), zorder=1)
        for node in self.nodes:
            _draw(axes, node)
        left_out = f" ({self.left_out} weaker words not drawn)" if self.left_out else ""
        axes.set_title(title + left_out, parse_math=False)
        axes.margins(0.15, 0.08)
        axes.invert_yaxis()
        axes.axis("off")
        return figure


def _draw(axes: Any, node: Node) -> None:
    """A text's label stands above it, and a word's on its outer side."""
    colour, marker = STYLES[node.role]
    axes.scatter(node.x, node.y, c=colour, marker=marker, s=140 if node.role == "text" else 45, zorder=2)
    beside = ((-7, -3), "right") if node.role == "first" and node.x < 0 else ((7, -3), "left")
    offset, alignment = ((0, 10), "center") if node.role == "text" else beside
    label = axes.annotate(node.label, (node.x, node.y), offset, textcoords="offset points", ha=alignment)
    label.set(bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5, "alpha": 0.8}, parse_math=False)


def showable(figure: Any) -> Any:
    """A figure that a notebook shows though pyplot was never imported."""

    def png(self: Any) -> bytes:
        from io import BytesIO

        self.savefig(file := BytesIO(), format="png", dpi=100)
        return file.getvalue()

    return type("Figure", (figure,), {"_repr_png_": png})


def column(words: list[str], role: str, x: float, height: int) -> list[Node]:
    return [Node(word, word, role, x, row + (height - len(words)) / 2) for row, word in enumerate(words)]
