"""The page's controls and panels."""

from typing import Any

import dash_cytoscape
from dash import dcc, html

from ndsm.activation.schemes import SCHEMES
from ndsm.display.pictures import STYLES

METRICS = ("cosine", "M", "M5", "R", "Q", "P3", "H", "E")
SHAPES = {"first": "ellipse", "both": "diamond", "second": "rectangle", "text": "hexagon"}
LEGEND = {"first": "● near the first", "both": "◆ near both", "second": "■ near the second"}
LABEL = {
    "label": "data(label)",
    "font-size": 15,
    "text-valign": "center",
    "text-background-color": "white",
    "text-background-opacity": 0.85,
}
DESCRIPTION: dict[str, Any] = {"aria-label": "The two activations. The table to save lists their words."}
GRAPH_STYLE: list[dict[str, Any]] = [
    {
        "selector": "node",
        "style": {
            **LABEL,
            "width": 13,
            "height": 13,
            "text-halign": "right",
            "text-margin-x": 5,
            "text-events": "yes",
        },
    },
    {"selector": "edge", "style": {"width": "mapData(weight, 0, 1, 0.5, 3)", "line-color": "#c8c8c8"}},
    *(
        {"selector": f".{role}", "style": {"background-color": STYLES[role][0], "shape": shape}}
        for role, shape in SHAPES.items()
    ),
    {"selector": ".first", "style": {"text-halign": "left", "text-margin-x": -5}},
    {
        "selector": ".both",
        "style": {
            "width": 17,
            "height": 17,
            "font-weight": "bold",
            "text-halign": "center",
            "text-valign": "bottom",
            "text-margin-x": 0,
        },
    },
    {
        "selector": ".text",
        "style": {
            "width": 26,
            "height": 26,
            "font-weight": "bold",
            "text-halign": "center",
            "text-valign": "top",
            "text-margin-x": 0,
            "text-wrap": "wrap",
            "text-max-width": 110,
        },
    },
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
        stylesheet=GRAPH_STYLE,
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
                    _choice("scheme", SCHEMES),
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
