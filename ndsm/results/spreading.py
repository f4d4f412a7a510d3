"""The words that cues activate as activation spreads, the paths that fed them, and the time course."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ndsm.display import html, text
from ndsm.display.lines import plot_lines
from ndsm.results.neighbourhood import Neighbourhood
from ndsm.results.reading import Labelled, caveats, read_as
from ndsm.results.report import Report

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure

COLUMNS = ("word", "weight", "paths")


class Route(NamedTuple):
    """A path from a cue to an answer, with each edge's kind, and the activation that came over its last edge.

    Examples
    --------
    >>> print(ndsm.Route(("cottage", "cheese"), ("compound",), 4.2))
    cottage -compound-> cheese
    """

    words: tuple[str, ...]
    kinds: tuple[str, ...]
    activation: float

    def __str__(self) -> str:
        steps = (f" -{kind}-> {word}" for kind, word in zip(self.kinds, self.words[1:], strict=True))
        return self.words[0] + "".join(steps)


class Flow(NamedTuple):
    """The activation that an edge carried during one step, counted from 1.

    Examples
    --------
    >>> net.spread("cat").flows[0][:2]
    (1, 'cat')
    """

    step: int
    source: str
    target: str
    kind: str
    activation: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Spread(Neighbourhood):
    """The words that cues activate, most active first. It is a `Neighbourhood`, whose `layer` names the edges.

    Attributes
    ----------
    model : str
        The kinds of edge, and every setting.
    cues : tuple of str
        The words that activation started from.
    paths : dict
        For each answer, the routes that fed it most, from each cue. Each is a `Route`.
    course : dict
        For each cue, answer and word on a path: its activation at each step from 0, summed over the cues.
    flows : tuple of Flow
        What each edge of those paths carried at each step.

    Examples
    --------
    >>> found = net.spread("cat", top=3)
    >>> found.course["cat"][:2], found.paths[found.words[0]][0].words[0]
    ((100.0, 50.0), 'cat')
    >>> found.time_course().columns
    ('step', 'word', 'activation')
    """

    model: str
    cues: tuple[str, ...] = ()
    paths: dict[str, tuple[Route, ...]] = field(default_factory=dict)
    course: dict[str, tuple[float, ...]] = field(default_factory=dict)
    flows: tuple[Flow, ...] = ()

    def time_course(self) -> Report:
        """A row for each step and each word of `course`."""
        rows = [
            (step, word, value) for word, values in self.course.items() for step, value in enumerate(values)
        ]
        return Report(("step", "word", "activation"), sorted(rows, key=lambda row: row[0]), dict(self.facts))

    def plot_time_course(self) -> "Figure":
        """A line for each answer's activation."""
        lines = {word: self.course[word] for word in self.words}
        return plot_lines(lines, f"Spreading from {read_as(self.reading)}", "step", "activation")

    def to_networkx(self) -> "nx.DiGraph":
        """The paths as one directed graph. An edge has its `kind`, and as its `weight` all that it carried."""
        import networkx as nx

        graph: nx.DiGraph = nx.DiGraph()
        graph.add_nodes_from((word, {"activation": values[-1]}) for word, values in self.course.items())
        for _, source, target, kind, activation in self.flows:
            earlier = graph.get_edge_data(source, target, {"weight": 0})["weight"]
            graph.add_edge(source, target, kind=kind, weight=earlier + activation)
        return graph

    @property
    def facts(self) -> Labelled:
        about = [("Cues", read_as(self.reading)), ("Model", self.model)]
        return about + caveats(self.unknown, self.hidden, self.note)

    def rows(self) -> list[tuple[str, float, str]]:
        """Each answer with its weight, and its paths as text."""
        return [(word, weight, "; ".join(map(str, self.paths[word]))) for word, weight in self]

    def to_frame(self) -> "pd.DataFrame":
        return Report(COLUMNS, self.rows(), dict(self.facts)).to_frame()

    def to_dict(self) -> dict[str, Any]:
        members = [
            member._asdict() | {"paths": [route._asdict() for route in self.paths[member.word]]}
            for member in self
        ]
        flows = [flow._asdict() for flow in self.flows]
        facts = {
            "model": self.model,
            "cues": self.cues,
            "members": members,
            "course": self.course,
            "flows": flows,
        }
        return super().to_dict() | facts

    def __repr__(self) -> str:
        rows = [
            ("", "", str(route)) if index else (word, text.cell(weight).rjust(7), str(route))
            for word, weight in self
            for index, route in enumerate(self.paths[word] or ("",))
        ]
        return "\n".join(filter(None, [text.labelled(self.facts), text.table(rows, indent="  ")]))

    def _repr_html_(self) -> str:
        return html.page("", self.facts, html.table(self.rows(), COLUMNS))
