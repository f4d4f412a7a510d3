"""The page's controls and panels."""

from typing import Any

import dash_cytoscape
from dash import dcc, html

from ndsm.activation.schemes import THESIS_SCHEMES
from ndsm.display.pictures import STYLES

METRICS = ("cosine", "M", "M5", "R", "Q", "P3", "H", "E")
SHAPES = {"first": "ellipse", "both": "diamond", "second": "rectangle", "text": "hexagon"}
LEGEND = {"first": "● near the first", "both": "◆ near both", "second": "■ near the second"}
DESCRIPTION: dict[str, Any] = {"aria-label": "The two activations. The table to save lists their words."}


def _node(size: int, across: str, down: str, margin: int = 0) -> dict[str, Any]:
    """A node's size, and the place of its label."""
    return {
        "width": size,
        "height": size,
        "text-halign": across,
        "text-valign": down,
        "text-margin-x": margin,
    }


LABEL = {"label": "data(label)", "font-size": 15, "text-events": "yes"}
BACKING = {"text-background-color": "white", "text-background-opacity": 0.85}
BOLD = {"font-weight": "bold"}
STYLE_RULES: list[tuple[str, Any]] = [
    ("node", LABEL | BACKING | _node(13, "right", "center", 5)),
    ("edge", {"width": "mapData(weight, 0, 1, 0.5, 3)", "line-color": "#c8c8c8"}),
    *((f".{role}", {"background-color": STYLES[role][0], "shape": shape}) for role, shape in SHAPES.items()),
    (".first", _node(13, "left", "center", -5)),
    (".both", BOLD | _node(17, "center", "bottom")),
    (".text", BOLD | _node(26, "center", "top") | {"text-wrap": "wrap", "text-max-width": 110}),
]


def _field(name: str, label: str, kind: Any = "text", **settings: Any) -> html.Div:
    return html.Div(
        [html.Label(label, htmlFor=name), dcc.Input(id=name, type=kind, debounce=0.15, **settings)],
        className=f"field {name}",
    )


def _choice(name: str, options: Any) -> html.Fieldset:
    return html.Fieldset([html.Legend(name.title()), dcc.RadioItems(list(options), id=name, inline=True)])


def page(layers: list[str]) -> html.Main:
    graph = dash_cytoscape.Cytoscape(
        id="graph",
        layout={"name": "preset", "padding": 12},
        stylesheet=[{"selector": selector, "style": style} for selector, style in STYLE_RULES],
        responsive=True,
        userZoomingEnabled=False,
        style={"width": "100%", "height": "100%"},
    )
    legend = [
        html.Span([html.Span(text[0], style={"color": STYLES[role][0]}), text[1:]])
        for role, text in LEGEND.items()
    ]
    saving = [
        html.Button("Save the picture", id="save-picture"),
        html.Button("Save the table", id="save-table"),
    ]
    picture = [
        html.Div(
            graph,
            className="canvas",
            role="img",
            **DESCRIPTION,
        ),
        html.Div([*legend, *saving], className="legend"),
    ]
    near = [
        _field("word", "Neighbours: click a word in the picture, or type one"),
        html.Div(id="neighbours"),
    ]
    return html.Main(
        [
            dcc.Location(id="address", refresh=False),
            dcc.Download(id="download"),
            html.Header([html.H1("ndsm"), _field("first", "First text"), _field("second", "Second text")]),
            html.Nav(
                [
                    _choice("layer", layers),
                    _choice("scheme", THESIS_SCHEMES),
                    _field("size", "Size", "number", min=1, step=1),
                    _choice("metric", METRICS),
                ]
            ),
            html.Div(
                [
                    html.Section([html.Div(id="caption", role="status"), *picture]),
                    html.Section([*near, html.Div(id="reasons")]),
                ],
                className="panels",
            ),
        ]
    )
