"""Neo4j Browser in a server's home: its files, its settings, its style and its user."""

import zipfile
from pathlib import Path

import neo4j

from ndsm_loader.io.files import write_whole
from ndsm_loader.server import java
from ndsm_loader.store.schema import LAYERS, edge_types
from ndsm_loader.store.session import run_query

BROWSER_USER = "browser"
"""Browser has a user of its own, so that a password that is changed there locks no command out."""
GUIDE, STYLE = "browser/ndsm.html", "browser/ndsm.grass"
EXPANDED_EDGES = 20
BY_ID = b"ORDER BY id(o)"
BY_RANK = (
    b"ORDER BY startNode(relationships(path)[0]) <> a, relationships(path)[0].rank, "
    b"relationships(path)[0].weight DESC, id(o)"
)
"""Browser expands a node by a query that no setting changes. By id, it would give the commonest words."""
NODES = {"Word": ("#D6E9F8", "#0072B2"), "Sense": ("#D5F0E6", "#009E73")}


def has_browser(home: Path) -> bool:
    return (home / java.RESOURCES / GUIDE).exists()


def add_browser(home: Path) -> None:
    """Unpack Browser. The guide and the style go among its own files, the only ones that it may load."""
    folder = home / java.RESOURCES
    with zipfile.ZipFile(java.jars("browser")[0]) as jar:
        jar.extractall(folder)
    for script in folder.glob("browser/app-*.js"):
        script.write_bytes(script.read_bytes().replace(BY_ID, BY_RANK))
    (folder / STYLE).write_text(_style(), encoding="utf-8")
    (folder / GUIDE).touch()


def admit(home: Path, driver: neo4j.Driver, password: str, guide: str) -> None:
    """Put a guide in place, and give Browser's user this password, whatever it has been changed to."""
    write_whole(home / java.RESOURCES / GUIDE, guide)
    renewal = f"CREATE OR REPLACE USER {BROWSER_USER} SET PASSWORD $password CHANGE NOT REQUIRED"
    run_query(driver, renewal, {"password": password}, database="system")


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
    """Dark captions on pale nodes that have room for them, and each layer's edges labelled by their weights."""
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
    for kind in ("SENSE", *(kind for layer in LAYERS for kind in edge_types(layer))):
        rules[f"relationship.{kind}"] = "caption: '{weight}'"
    return "".join(f"{selector} {{ {rule}; }}\n" for selector, rule in rules.items())
