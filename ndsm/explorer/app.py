"""What the page does, and its server."""

import io
import logging
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from dash import Dash, Input, Output, State, ctx, no_update
from werkzeug.serving import BaseWSGIServer, make_server

from ndsm.activation.schemes import THESIS_SCHEMES
from ndsm.explorer import layout, panels
from ndsm.io import sheets
from ndsm.network import Network
from ndsm.results.comparison import Comparison, picture_of_comparison
from ndsm.similarity.metrics import MetricName
from ndsm.similarity.specs import LayerName, NetworkModel
from ndsm_loader.errors import InputError, NdsmError, check_choice
from ndsm_loader.store.schema import LAYERS

SETTINGS = ("first", "second", "layer", "scheme", "size", "metric")
CONTROLS = (*SETTINGS, "word")
MAX_SIZE = 500
LISTED_NEIGHBOURS = 15


def make_app(net: Network) -> Dash:
    info = net.info()
    layers = [name for name in LAYERS if name in info.layers]
    has_corpus = "association" in layers
    first = net.example()
    second = "stock exchange" if "stock" in net and "exchange" in net else first.split()[-1]
    defaults = dict(zip(CONTROLS, (first, second, layers[0], "union", 10, "cosine", ""), strict=True))
    app = Dash(__name__, title="ndsm", update_title="", assets_folder=str(Path(__file__).parent / "assets"))
    # Another site's name for this machine is refused.
    app.server.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.layout = layout.page(layers)

    @lru_cache(64)
    def compared(
        first: str | None, second: str | None, layer: LayerName, scheme: str, size: Any, metric: MetricName
    ) -> Comparison:
        if not isinstance(size, int) or not 1 <= size <= MAX_SIZE:
            raise InputError(f"The size must be a whole number from 1 to {MAX_SIZE}.")
        check_choice("scheme", scheme, THESIS_SCHEMES)  # An address may not bring its own Cypher.
        model = NetworkModel(layer=layer, scheme=scheme, size=size, metric=metric)
        return net.compare(first or "", second or "", model=model)

    @app.callback(
        Output("address", "search"),
        *(Output(name, "value") for name in CONTROLS),
        Input("address", "search"),
        Input("graph", "tapNodeData"),
        *(Input(name, "value") for name in CONTROLS),
    )
    def keep_in_address(search: str | None, tapped: dict[str, str] | None, *values: Any) -> tuple[Any, ...]:
        if ctx.triggered_id in (None, "address"):
            given: dict[str, Any] = defaults | {
                name: value for name, value in parse_qsl((search or "")[1:], True) if name in CONTROLS
            }
            given["size"] = int(given["size"]) if str(given["size"]).isdecimal() else None
            return no_update, *given.values()
        state = {name: "" if value is None else value for name, value in zip(CONTROLS, values, strict=True)}
        if clicked := ctx.triggered_id == "graph" and tapped:
            state["word"] = clicked["label"]
        return f"?{urlencode(state)}", *[no_update] * len(SETTINGS), state["word"] if clicked else no_update

    @app.callback(
        Output("graph", "elements"),
        Output("caption", "children"),
        *(Input(name, "value") for name in SETTINGS),
    )
    def draw(*settings: Any) -> tuple[Any, Any]:
        try:
            result = compared(*settings)
        except NdsmError as error:
            return [], panels.fault(error)
        picture = picture_of_comparison(result, panels.DRAWN_WORDS)
        return panels.elements(picture), panels.caption(result, picture)

    @app.callback(Output("reasons", "children"), Input("first", "value"), Input("second", "value"))
    @panels.showing_faults
    def explain(first: str | None, second: str | None) -> list[Any]:
        texts = first or "", second or ""
        return panels.explanation(net.compare(*texts), net.relate(*texts) if has_corpus else None)

    @app.callback(Output("neighbours", "children"), Input("word", "value"), Input("layer", "value"))
    @panels.showing_faults
    def open_word(word: str | None, layer: LayerName) -> Any:
        check_choice("layer", layer, layers)
        top = min(LISTED_NEIGHBOURS, info.layers[layer]["depth"])
        return panels.neighbours(net.neighbours(word, top, layer=layer)) if word else None

    @app.callback(
        Output("graph", "generateImage"), Input("save-picture", "n_clicks"), prevent_initial_call=True
    )
    def save_picture(_clicks: int) -> dict[str, Any]:
        return {
            "type": "png",
            "action": "download",
            "filename": "activations",
            "options": {"bg": "white", "scale": 2, "full": True},
        }

    @app.callback(
        Output("download", "data"),
        Input("save-table", "n_clicks"),
        *(State(name, "value") for name in SETTINGS),
        prevent_initial_call=True,
    )
    def save_table(_clicks: int, *settings: Any) -> Any:
        try:
            header, rows = compared(*settings).word_table()
        except NdsmError:
            return no_update
        sheets.write_csv(text := io.StringIO(), header, rows)
        return {"content": text.getvalue(), "filename": "activations.csv"}

    explain(first, second)  # These load, and have Neo4j plan, what the first requests would wait for.
    for layer in (name for name in layers if LAYERS[name].main):
        for scheme in THESIS_SCHEMES:
            draw(first, second, layer, scheme, defaults["size"], defaults["metric"])
    if has_corpus:
        net.relate(*[*first.split(), first][:2])
    return app


def start(net: Network, port: int = 0, host: str = "127.0.0.1") -> BaseWSGIServer:
    """A server for the page, not yet serving. Port 0 is any free one."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    return make_server(host, port, make_app(net).server, threaded=True)
