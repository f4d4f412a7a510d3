"""The explorer's addresses, and its server. Every page is whole HTML, and its address holds all its state."""

import io
import re
import socket
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from importlib import resources
from typing import NamedTuple

from flask import Flask, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup, escape
from werkzeug.serving import BaseWSGIServer, make_server, select_address_family

from ndsm.apps.explorer import comparing, drawing, spreading, word
from ndsm.apps.explorer.view import Address, Choice, Number, View, for_page
from ndsm.core.errors import InputError, NdsmError
from ndsm.core.messages import printable
from ndsm.core.server.ports import free_port
from ndsm.io import sheets
from ndsm.network import Network

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
WORD = r"[^\W\d_]+(?:[-'’][^\W\d_]+)*"
MAX_ADDRESS = 60_000
"""In characters. Python's HTTP server refuses a request line of over 64 KB."""


class Page(NamedTuple):
    """`texts` are its fields with their labels, and each of the `examples` has a text for each."""

    path: str
    label: str
    question: str
    texts: Mapping[str, str]
    examples: Sequence[Sequence[str]]
    settings: Callable[[Network, Address], list[Choice | Number]]
    view: Callable[[Network, Address], View]


PAGES = {
    name: Page(path, label, question, module.TEXTS, module.EXAMPLES, module.settings, module.view)
    for name, path, label, question, module in (
        ("compare", "/", "Compare", "How alike are two texts, and why?", comparing),
        ("word", "/word", "Explore", "What lies around a word?", word),
        ("spread", "/spread", "Spread", "Where does activation go from some cues?", spreading),
    )
}


def make_app(net: Network, host: str = LOOPBACK) -> Flask:
    app = Flask(__name__, static_folder="assets")
    app.config["TRUSTED_HOSTS"] = [
        LOOPBACK,
        "localhost",
        host,
    ]  # Another site's name for this machine is refused.
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "finalize": _shown}
    app.jinja_env.filters["prose"] = partial(_prose, lru_cache(50_000)(partial(_leads_on, net)))
    app.jinja_env.globals.update(
        pages=PAGES, drawing=drawing, network=_about(net), word_url=_word_url, max_address=MAX_ADDRESS
    )
    for name, page in PAGES.items():
        app.add_url_rule(page.path, name, partial(_answer, net, name, examples(net, page)))

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app


def examples(net: Network, page: Page) -> list[dict[str, str]]:
    """The usual examples that the network can read, or else some of its own words."""
    english = net.graph.lexicon.normaliser.language == "en"
    known = [
        example
        for example in page.examples
        if english and not net.graph.lexicon.read(" ".join(example)).unknown
    ]
    words = net.example().split()
    example = [(words[0], words[-1])] if len(page.texts) > 1 else [(word,) for word in words]
    return [dict(zip(page.texts, texts, strict=True)) for texts in known or example]


def _answer(net: Network, name: str, examples: list[dict[str, str]]) -> ResponseReturnValue:
    page, address = PAGES[name], request.args.to_dict()
    if not address.keys() & page.texts.keys():
        if "word" in address:
            return redirect(url_for("word", word=address["word"], layer=address.get("layer")))
        address |= examples[0]
    if name == "compare":
        address = dict(comparing.completed(address))
    view, fault, status = None, "", 200
    try:
        if all(address.get(text, "").strip() for text in page.texts):
            view = page.view(net, address)
    except NdsmError as error:
        fault, status = for_page(str(error)), 400 if isinstance(error, InputError) else 503
    if view and (saved := _saved(name, view, address.get("save"))):
        return saved
    settings = page.settings(net, address)
    applied = [setting.name for setting in settings if setting.model in ("", address.get("model"))]
    address = {
        key: address[key] for key in (*page.texts, *applied, "word", "lines", "step") if address.get(key)
    }
    g.settings = {key: address[key] for key in applied if key in address}
    g.terms = view.terms if view else ()
    shown = {"address": address, "examples": examples, "settings": settings, "view": view, "fault": fault}
    return render_template(
        f"{name}.html", name=name, page=page, **shown, **(view.facts if view else {})
    ), status


def _saved(name: str, view: View, suffix: str | None) -> Response | None:
    """The table or the picture that is on the page, as a file."""
    if suffix == "csv":
        sheets.write_csv(table := io.StringIO(), view.header, view.rows)
        response = Response(table.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    elif suffix == "svg" and view.draw:
        style = resources.files(__package__).joinpath("assets/picture.css").read_text(encoding="utf-8")
        picture = render_template("saved.svg", view=view, picture=view.draw(drawing.WIDE), style=style)
        response = Response(picture, mimetype="image/svg+xml")
    else:
        return None
    response.headers.set("Content-Disposition", "attachment", filename=f"ndsm-{name}.{suffix}")
    return response


def _about(net: Network) -> str:
    connection = net.graph.connection
    name = connection.folder.name if connection.folder else connection.name
    return f"{name} · {len(net.graph.lexicon):,} words"


def _shown(value: object) -> object:
    """A control character would be invisible in a page, and would break an SVG file."""
    return printable(value) if type(value) is str else value


def _leads_on(net: Network, text: str) -> bool:
    lexicon, reading = net.graph.lexicon, net.read(text)
    return any(token.word and not (token.id >= 0 and lexicon.stop[token.id]) for token in reading.tokens)


def _word_url(text: str) -> str:
    """The address of a word's page. From another word's page, it keeps the settings."""
    return url_for("word", word=text, **(g.settings if request.endpoint == "word" else {}))


def _prose(leads_on: Callable[[str], bool], text: str) -> Markup:
    """Running text, in which each term and content word is a link. Tab passes over them, as there are hundreds."""
    terms = {term for term in g.terms if " " in term and term in text}
    whole = (rf"(?<![\w-]){re.escape(term)}(?![\w-])" for term in sorted(terms, key=len, reverse=True))
    pieces = re.split(f"({'|'.join([*whole, WORD])})", printable(text))
    link = Markup('<a class="quiet" tabindex="-1" href="{}">{}</a>')
    return Markup().join(
        link.format(_word_url(piece), piece)
        if index % 2 and (piece in terms or leads_on(piece))
        else escape(piece)
        for index, piece in enumerate(pieces)
    )


def _warm(net: Network, app: Flask) -> None:
    """Load, and have Neo4j plan, what a visitor's first requests would wait for. Half-typed words are unknown."""
    client = app.test_client()
    for page in PAGES.values():
        for example in [*examples(net, page)[:2], dict.fromkeys(page.texts, "qzxv")]:
            client.get(page.path, query_string=example)


def start(net: Network, port: int = 0, host: str = LOOPBACK) -> BaseWSGIServer:
    """A server for the page, not yet serving. Port 0 is the network's usual one, or the next that is free."""
    connection = net.graph.connection
    port = port or free_port(f"explorer {connection.folder or connection.name}")
    try:
        listener = socket.create_server((host, port), family=select_address_family(host, port))
    except OSError as error:
        raise InputError(f"The explorer cannot listen on {host}, port {port}: {error.strerror}.") from error
    with listener:
        app = make_app(net, host)
        _warm(net, app)
        return make_server(host, port, app, threaded=True, fd=listener.fileno())
