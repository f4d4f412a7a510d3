"""Neo4j Browser in a server's home: its files, its settings, its style and its user."""

import fnmatch
import zipfile
from pathlib import Path

import neo4j

from ndsm.core.io.files import write_whole
from ndsm.core.server import java
from ndsm.core.store.schema import LAYERS, edge_types
from ndsm.core.store.session import run_query

BROWSER_USER = "browser"
"""Browser has a user of its own, so that a password that is changed there locks no command out."""
GUIDE, STYLE = "browser/ndsm.html", "browser/ndsm.grass"
EXPANDED_EDGES = 20
MAX_RADIUS = 100
NODES = {"Word": ("#D6E9F8", "#0072B2"), "Sense": ("#D5F0E6", "#009E73"), "Form": ("#FBEBCC", "#E69F00")}
LAYER_COLOURS = "#0072B2 #56B4E9 #8C564B #D55E00 #009E73 #CC79A7 #E69F00 #000000 #B8A900".split()
"""In the order of LAYERS: Okabe and Ito's palette for colour-blind readers, with a darker yellow, and a brown."""


def has_browser(home: Path) -> bool:
    return (home / java.RESOURCES / GUIDE).exists()


def add_browser(home: Path) -> None:
    """Unpack Browser. The guide and the style go among its own files, the only ones that it may load."""
    with zipfile.ZipFile(java.jars("browser")[0]) as jar:
        jar.extractall(home / java.RESOURCES)
    (home / java.RESOURCES / GUIDE).touch()


def admit(home: Path, driver: neo4j.Driver, password: str, guide: str, offensive: str) -> None:
    """Put the guide, the style and the edited script in place, and give Browser's user this password.

    `offensive` is a Cypher condition on `node`, which holds for those that a double click leaves out.
    """
    folder = home / java.RESOURCES
    with zipfile.ZipFile(java.jars("browser")[0]) as jar:
        (name,) = fnmatch.filter(jar.namelist(), "browser/app-*.js")
        script = jar.read(name).decode()
    for original, edited in _edits(offensive).items():
        script = script.replace(original, edited)
    for file, text in {name: script, STYLE: _style(), GUIDE: guide}.items():
        write_whole(folder / file, text)
    renewal = f"CREATE OR REPLACE USER {BROWSER_USER} SET PASSWORD $password CHANGE NOT REQUIRED"
    run_query(driver, renewal, {"password": password}, database="system")


def _edits(offensive: str) -> dict[str, str]:
    """Changes to Browser's script, for what no setting controls. Its jar is pinned by a hash."""
    return {
        # A double click adds the nearest words, not the commonest, and offensive ones only around one of them.
        "MATCH path = (a)--(o) WHERE": (
            f"MATCH path = (a)--(o) WHERE (any(node IN [a] WHERE {offensive}) "
            f"OR none(node IN [o] WHERE {offensive})) AND"
        ),
        "ORDER BY id(o)": (
            "ORDER BY startNode(relationships(path)[0]) <> a, "
            "type(relationships(path)[0]) IN ['SENSE', 'TOP_CONTEXT'], "
            "relationships(path)[0].rank, relationships(path)[0].weight DESC, id(o)"
        ),
        # In a caption, a weight has two significant digits, and a sense's name has spaces at which to wrap.
        "const r=t.propertyMap[n];": (
            'let r=t.propertyMap[n];if(r&&n=="weight")r=(+r).toPrecision(2);'
            r'if(r&&n=="name"&&t.labels?.includes("Sense"))r=r.replace(/_|\.(?=\w\.\d+$)/g," ");'
        ),
        # A node grows until its whole caption fits.
        "e=>e.caption=o(e,this.style,t)": (
            'e=>{const whole=this.style.interpolate(this.style.forNode(e).get("caption"),e);'
            'while((e.caption=o(e,this.style,t)).map(line=>line.text).join("").trim()!=whole'
            f"&&e.radius<{MAX_RADIUS})e.radius+=2}}"
        ),
        # When a remembered password no longer works, the login form keeps the user's name.
        '{username:"",password:"",SSOError:': '{password:"",SSOError:',
    }


def browser_settings(bolt: int, http: int) -> dict[str, str]:
    address = f"127.0.0.1:{http}"
    commands = (
        "config autoComplete: false",
        f"config maxNeighbours: {EXPANDED_EDGES}",
        f"style http://{address}/{STYLE}",
        f"play http://{address}/{GUIDE}",
    )
    return {
        "server.http.listen_address": address,
        "server.http.advertised_address": address,
        "browser.remote_content_hostname_whitelist": "127.0.0.1",
        "browser.post_connect_cmd": "; ".join(commands),
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self' blob: data:; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
            f"style-src 'self' 'unsafe-inline'; connect-src 'self' ws://127.0.0.1:{bolt}; "
            "frame-ancestors 'none'"
        ),
    }


def _style() -> str:
    """Dark captions on pale nodes. Each layer's edges have their own colour, and are labelled by their weights."""
    rules = {
        "node": "diameter: 104px; color: #E8E8E8; border-color: #888888; border-width: 2px; font-size: 14px; "
        "text-color-internal: #111111",
        "relationship": "color: #8A94A0; shaft-width: 1.5px; font-size: 12px; padding: 3px; "
        "text-color-external: #111111; text-color-internal: #FFFFFF; caption: '<type>'",
    }
    for label, (fill, border) in NODES.items():
        rules[f"node.{label}"] = (
            f"color: {fill}; border-color: {border}; text-color-internal: #111111; caption: '{{name}}'"
        )
    rules["relationship.SENSE"] = "caption: '{weight}'"
    for layer, colour in zip(LAYERS, LAYER_COLOURS, strict=True):
        for kind in edge_types(layer):
            rules[f"relationship.{kind}"] = f"color: {colour}; shaft-width: 2.5px; caption: '{{weight}}'"
    return "".join(f"{selector} {{ {rule}; }}\n" for selector, rule in rules.items())
