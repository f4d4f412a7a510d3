"""Writes a network, or one layer of it, in a format that the file's suffix names."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.io import sheets
from ndsm_loader.errors import InputError, check_choice
from ndsm_loader.io.files import draft_of
from ndsm_loader.progress import stage
from ndsm_loader.server.dump import dump

PICTURE_RANKS, EDGE_RANKS, WORDS_AT_ONCE = 10, 50, 2_000
Writer = Callable[[Graph, Path, str | None, int | None], str]
"""Takes the file, the layer and the number of ranks asked for. Returns what it wrote, in words."""


def _edges(graph: Graph, layer: Layer, top: int) -> Iterator[tuple[str, str, float, int]]:
    layer.check_size(top)
    names = graph.lexicon.names
    with stage(f"Reading {layer.name} edges", len(names)) as advance:
        for start in range(0, len(names), WORDS_AT_ONCE):
            words = names[start : start + WORDS_AT_ONCE]
            for word, near in zip(words, graph.edges(layer, words, top), strict=True):
                yield from ((word, other, weight, rank) for rank, (other, weight) in enumerate(near, 1))
            advance(len(words))


def _dump(graph: Graph, path: Path, layer: str | None, top: int | None) -> str:
    if graph.connection.folder is None:
        raise InputError(
            "A dump is made from a network's folder. For another server, use its own neo4j-admin."
        )
    if layer or top:
        raise InputError("A dump holds the whole network, so it takes neither --layer nor --top.")
    with stage("Dumping"):
        dump(graph.connection.store, path)
    return "the whole network"


def _graphml(graph: Graph, path: Path, layer: str | None, top: int | None) -> str:
    import networkx as nx

    chosen, picture, lexicon = graph.layer(layer), nx.DiGraph(), graph.lexicon
    top = min(PICTURE_RANKS, chosen.depth) if top is None else top
    picture.add_nodes_from(
        (name, {"label": name, "frequency": share})
        for name, share in zip(lexicon.names, lexicon.frequency.tolist(), strict=True)
    )
    picture.add_edges_from(
        (word, other, {"weight": weight, "rank": rank})
        for word, other, weight, rank in _edges(graph, chosen, top)
    )
    with path.open("wb") as file:
        nx.write_graphml_xml(picture, file, named_key_ids=True)
    return f"each word's {top} nearest in the {chosen.name} layer; --layer and --top choose others"


def _edge_table(graph: Graph, path: Path, layer: str | None, top: int | None) -> str:
    ranks = {
        chosen: min(EDGE_RANKS, chosen.depth) if top is None else top
        for chosen in ([graph.layer(layer)] if layer else graph.layers.values())
    }
    rows = (
        (word, other, chosen.name, weight, rank)
        for chosen, own in ranks.items()
        for word, other, weight, rank in _edges(graph, chosen, own)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        sheets.write_csv(file, ("source", "target", "layer", "weight", "rank"), rows)
    listed = ", ".join(f"{own} in {chosen.name}" for chosen, own in ranks.items())
    return f"each word's nearest: {listed}; --top takes more"


def _vectors(binary: bool) -> Writer:
    def write(graph: Graph, path: Path, layer: str | None, top: int | None) -> str:
        if top:
            raise InputError("Vectors have no ranks, so they take no --top.")
        chosen, taken = graph.vector_layer(layer), set(graph.lexicon.names)
        words = np.flatnonzero(chosen.present)
        with path.open("wb") as file:
            file.write(b"%d %d\n" % (len(words), chosen.entry["dimensions"]))
            for word, vector in zip(words, chosen.vectors(words), strict=True):
                name = graph.lexicon.names[word]
                while " " in name or (name != graph.lexicon.names[word] and name in taken):
                    name = name.replace(" ", "_") if " " in name else f"{name}_"
                numbers = (
                    vector.astype("<f4").tobytes()
                    if binary
                    else " ".join(map("{:.8g}".format, vector.tolist())).encode()
                )
                file.write(name.encode() + b" " + numbers + b"\n")
        return f"the {chosen.name} layer's {len(words):,} vectors, with _ for any space in a word"

    return write


WRITERS: dict[str, Writer] = {
    ".dump": _dump,
    ".graphml": _graphml,
    ".csv": _edge_table,
    ".txt": _vectors(False),
    ".vec": _vectors(False),
    ".bin": _vectors(True),
}


def export(
    graph: Graph, path: Path, layer: str | None = None, top: int | None = None, replace: bool = False
) -> str:
    """Write a file whole or not at all. Returns a sentence on what it holds."""
    check_choice("format", path.suffix.lower(), WRITERS)
    with draft_of(sheets.free(path, replace)) as draft:
        return f"Wrote {path}: {WRITERS[path.suffix.lower()](graph, draft, layer, top)}."
