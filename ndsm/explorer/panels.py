"""Results as the page's components. Text goes in as text, never as markup."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dash import html

from ndsm.display import pictures
from ndsm.display.text import cell
from ndsm.results.comparison import Comparison, headline, of_comparison
from ndsm.results.hidden import hidden_note
from ndsm.results.neighbourhood import Neighbourhood, of_neighbourhood
from ndsm.results.relation import Relation, of_relation, verdict
from ndsm_loader.errors import NdsmError

COLUMN_PIXELS, ROW_PIXELS, SHARED_STRETCH, DRAWN_WORDS = 105, 23, 1.7, 24


def _facts(labelled: Iterable[tuple[str, str]]) -> html.Dl:
    return html.Dl([item for label, text in labelled if text for item in (html.Dt(label), html.Dd(text))])


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> html.Table:
    body = [html.Tr([html.Td(cell(value)) for value in row]) for row in rows]
    return html.Table([html.Thead(html.Tr([html.Th(name) for name in header])), html.Tbody(body)])


def fault(error: Exception) -> html.P:
    return html.P(str(error), className="fault", role="alert")


def showing_faults(panel: Callable[..., Any]) -> Callable[..., Any]:
    """A panel that shows the message of a known error."""

    def shown(*values: Any) -> Any:
        try:
            return panel(*values)
        except NdsmError as error:
            return fault(error)

    return shown


def elements(picture: pictures.Picture) -> list[dict[str, Any]]:
    """Cytoscape's ids are numbers, as a word may hold anything. They differ with the place, so that nodes move."""
    keys = {node.key: f"{number}-{node.role}-{node.y}" for number, node in enumerate(picture.nodes)}
    middle, shared = picture.nodes[0].y, sum(node.role == "both" for node in picture.nodes)
    stretch = min(SHARED_STRETCH, max(1, DRAWN_WORDS / max(shared, 1)))
    nodes = [
        {
            "data": {"id": keys[node.key], "label": node.label, "role": node.role},
            "position": {
                "x": COLUMN_PIXELS * node.x,
                "y": ROW_PIXELS * (node.y - middle) * (stretch if node.role == "both" else 1),
            },
            "classes": node.role,
        }
        for node in picture.nodes
    ]
    return nodes + [
        {"data": {"id": f"{keys[a]}>{keys[b]}", "source": keys[a], "target": keys[b], "weight": weight}}
        for a, b, weight in picture.edges
    ]


def caption(result: Comparison, picture: pictures.Picture) -> list[Any]:
    notes = [
        result.note,
        f"{picture.left_out} weaker words are only in the table" if picture.left_out else "",
        f"hidden: {hidden_note(result.hidden, can_show=False)}" if result.hidden else "",
    ]
    return [html.H2(headline(result)), html.P("; ".join(filter(None, notes)), className="note")]


def explanation(result: Comparison, relation: Relation | None) -> list[Any]:
    parts = _table(
        ("Part", "Similarity", "Adds"),
        ((part.name, part.similarity, part.contribution) for part in result.parts),
    )
    panel = [
        html.H2(headline(result)),
        _facts(of_comparison(result)),
        parts if result.parts else None,
    ]
    if relation and relation.relation:
        panel += [
            html.H2(f"Relation: {verdict(relation)}"),
            _facts(
                (label, text)
                for label, text in of_relation(relation)
                if not label.startswith(("First", "Second"))
            ),
        ]
    return panel


def neighbours(result: Neighbourhood) -> html.Dl:
    words = ", ".join(f"{word} {weight:.2f}" for word, weight in result)
    return _facts([*of_neighbourhood(result), ("Words", words)])
