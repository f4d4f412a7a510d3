"""The view of one word: its senses, its neighbours and the links among them, its relations and its uses."""

import re
from functools import partial
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ndsm.apps.explorer.drawing import Box, Canvas, Drawing, Line, free_places, settle
from ndsm.apps.explorer.view import Address, Choice, Number, View, caveats, for_page, layer_choice
from ndsm.core.errors import InputError
from ndsm.core.store.schema import NEAR_RANKS, Key
from ndsm.core.store.text import Place
from ndsm.display.pictures import DRAWN_WORDS
from ndsm.graph.sentences import citations
from ndsm.network import Network
from ndsm.reading.inventory import has_senses
from ndsm.reading.spelling import correction
from ndsm.results.neighbourhood import Neighbourhood
from ndsm.results.reading import read_as

TEXTS = {"word": "Word or phrase"}
EXAMPLES = (("bank",), ("horse",), ("spring",), ("coffee",), ("light",), ("river bank",))
LINKS_PER_WORD, GROUPS, LINES = 2, 5, 20
RELATIONS = {
    "hypernym": "Broader",
    "hyponym": "Narrower",
    "antonym": "Opposite",
    "meronym": "Its parts",
    "holonym": "Part of",
}
LIST_END = re.compile(r"(, and [\d,]+ more)?( ?\[\d+ hidden\])?$")
"""What follows a sense's synonyms."""
CENTRE = "\t"
"""The key of the text itself, which no word can have."""


class CorpusLine(NamedTuple):
    """A stored example is all in `left`."""

    left: str
    match: str = ""
    right: str = ""
    place: str = ""


def settings(net: Network, address: Address) -> list[Choice | Number]:
    layers = layer_choice(net.graph.layers)
    best = {"": "The first layer that has the word. A phrase goes by its senses, if the network has them."}
    most = min(NEAR_RANKS, *(layer.depth for layer in net.graph.layers.values()))
    return [
        layers._replace(lines={**best, **layers.lines}),
        Number("top", "Neighbours", f"How many to draw, up to {most}.", min(DRAWN_WORDS, most), 1, most),
    ]


def view(net: Network, address: Address) -> View:
    text = address["word"]
    layer, top = (setting.value(address) for setting in settings(net, address))
    near = net.neighbours(text, top, layer=layer or None)
    graph = _linked(net, near)
    groups = _groups(graph, near)
    senses = _senses(net, text)
    relations, lack = _relations(net, text)
    lines = _lines(net, text, bool(address.get("lines")))
    facts = {
        "near": near,
        "read": read_as(near.reading),
        "groups": groups,
        "senses": senses,
        "relations": relations,
        "lack": lack,
        "lines": lines,
        "more": net.graph.records.has(Key.TEXT) and not address.get("lines"),
        "meant": list(filter(None, (correction(net.graph, word) for word in near.unknown[:3]))),
    }
    notes = caveats(near.unknown, near.hidden, near.note)
    rows: list[tuple[Any, ...]] = [(f"neighbour ({near.layer})", *neighbour, "", "") for neighbour in near]
    rows += [
        (f"sense {row['name']}", row["definition"], row["probability"], row["words"], "") for row in senses
    ]
    rows += [(label.lower(), word, None, "", "") for label, words in relations.items() for word in words]
    rows += [("corpus line", line.left + line.match + line.right, None, "", line.place) for line in lines]
    rows += [("note", note, None, "", "") for note in (*notes, lack) if note]
    return View(
        text,
        f"The {len(near)} nearest words, on the {near.layer} layer",
        facts,
        ("text", "kind", "entry", "weight", "synonyms", "place"),
        [(text, *row) for row in rows],
        partial(_draw, near, graph, groups, free_places(graph)) if near else None,
        notes,
        [word for row in senses for word in LIST_END.sub("", row["words"]).split(", ")],
    )


def _linked(net: Network, near: Neighbourhood) -> nx.Graph:
    """The text with its neighbours, and each neighbour's strongest stored edges to the others."""
    graph: nx.Graph = nx.Graph()
    graph.add_weighted_edges_from((CENTRE, *member) for member in near)
    layer, members = net.graph.layer(near.layer), set(near.words)
    stored = [word for word in near.words if word in net.graph.lexicon.ids]
    for word, edges in zip(stored, net.graph.edges(layer, stored, min(NEAR_RANKS, layer.depth)), strict=True):
        for other, weight in [edge for edge in edges if edge.word in members][:LINKS_PER_WORD]:
            graph.add_edge(word, other, weight=weight)
    return graph


def _groups(graph: nx.Graph, near: Neighbourhood) -> dict[str, str]:
    """Each neighbour's role: the community that it is in without the text, counted from the largest."""
    among = graph.subgraph(near.words).copy()
    communities = nx.community.greedy_modularity_communities(among, "weight", 0.7) if among.size() else []
    groups = [group for group in communities if len(group) > 1][:GROUPS]
    roles = {word: f"group{number}" for number, group in enumerate(groups) for word in group}
    return {word: roles.get(word, "alone") for word in near.words}


def _draw(
    near: Neighbourhood,
    graph: nx.Graph,
    groups: dict[str, str],
    places: dict[str, np.ndarray],
    canvas: Canvas,
) -> Drawing:
    boxes = {CENTRE: Box.of(canvas, near.reading.text, "centre", leads=False)}
    boxes |= {word: Box.of(canvas, word, groups[word], hint=f"{word} {weight:.2f}") for word, weight in near}
    settle(canvas, boxes, places)
    strongest = max(abs(weight) for *_, weight in graph.edges(data="weight")) or 1
    lines = [
        Line(
            boxes[a].border(boxes[b]),
            boxes[b].border(boxes[a]),
            "spoke" if CENTRE in (a, b) else "among",
            0.8 + 2 * (weight / strongest) ** 2,
            hint=f"{weight:.2f}",
        )
        for a, b, weight in graph.edges(data="weight")
    ]
    meanings = {
        "spoke": "to a neighbour; thicker is nearer",
        "among": f"a neighbour's {LINKS_PER_WORD} strongest links to the others",
        "group0": "a colour is a cluster",
    }
    return Drawing(canvas, meanings, list(boxes.values()), lines)


def _senses(net: Network, text: str) -> list[dict[str, Any]]:
    """A text of several words has none."""
    try:
        return [row for row in net.senses(text) if row["definition"]] if has_senses(net.graph) else []
    except InputError:
        return []


def _relations(net: Network, text: str) -> tuple[dict[str, list[str]], str]:
    """The related words under their headings, and what to say of any that are missing."""
    if not (net.graph.manifest["corpus"] or has_senses(net.graph)):
        return {}, "Relations need a network that has a corpus or word senses."
    try:
        rows = net.relations(text)
    except InputError as error:
        return {}, for_page(str(error))
    words = {
        label: [row["word"] for row in rows if row["relation"] == kind] for kind, label in RELATIONS.items()
    }
    hidden = rows.facts.get("Hidden", "")
    lack = for_page(f"hidden: {hidden}") if hidden else "" if len(rows) else "The network has none for it."
    return {label: listed for label, listed in words.items() if listed}, lack


def _lines(net: Network, text: str, concordance: bool) -> list[CorpusLine]:
    """The word's stored examples, or the start of its concordance, which may have to read the whole corpus."""
    if concordance:
        return [
            CorpusLine(
                use["left"], use["match"], use["right"], str(Place(use["file"], use["page"], use["line"]))
            )
            for use in net.concordance(text, top=LINES)
        ]
    reading = net.graph.lexicon.read(text)
    if not net.graph.manifest["corpus"] or len(reading.content) != 1 or reading.unknown:
        return []
    numbers = net.graph.records.arrays(Key.EXAMPLES)["quotes"][reading.content[0].id]
    cited = dict(citations(net.graph, numbers[numbers >= 0].tolist()))
    return [CorpusLine(sentence, place=place) for sentence, place in cited.items()]
