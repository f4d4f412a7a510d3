"""Writes a network, or one layer of it, in a format that the file's suffix names, or to a server."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from ndsm.core.errors import InputError, check_choice
from ndsm.core.io.files import draft_of
from ndsm.core.messages import CONTROLS, first_few, notice, option, printable
from ndsm.core.progress import stage
from ndsm.core.store.codecs import pack_vector
from ndsm.core.store.manifest import CREDIT
from ndsm.core.threads import blocks
from ndsm.graph.connection import Source, folder_of
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.words import DELETED, VALUES_PER_QUERY
from ndsm.io import sheets
from ndsm.io.dump import write_dump
from ndsm.io.merge import merge, take_out

GRAPHML_RANKS = 10
CSV_RANKS = 50
GRAPHML_HEAD = f"""<?xml version="1.0" encoding="utf-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<desc>{CREDIT}</desc>
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="frequency" for="node" attr.name="frequency" attr.type="double"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<key id="rank" for="edge" attr.name="rank" attr.type="long"/>
<graph edgedefault="directed">
"""
GRAPHML_NODE = '<node id={}><data key="label">{}</data><data key="frequency">{}</data></node>\n'
GRAPHML_EDGE = '<edge source={} target={}><data key="weight">{}</data><data key="rank">{}</data></edge>\n'


def written_names(names: Sequence[str], space: str = " ") -> list[str]:
    r"""Distinct names that a file can hold, with each control character spelt out and `space` for white space.

    >>> written_names(["a b", "a_b", "esc\x1b"], "_")
    ['a_b_', 'a_b', 'esc\\u001b']
    """
    if faulty := [repr(name) for name in names if CONTROLS.search(name)]:
        notice(f"Control characters are written as \\u and their number, in: {first_few(faulty)}.")
    written, taken = [], set(names)
    for name in names:
        new = re.sub("[ \t\n]", space, printable(name))
        while new != name and new in taken:
            new += "_"
        taken.add(new)
        written.append(new)
    return written


def _ranks(layer: Layer, top: int | None, default: int) -> int:
    if top is not None:
        layer.check_size(top)
    return min(top or default, layer.depth)


def _edges(graph: Graph, layer: Layer, top: int) -> Iterator[tuple[str, str, float, int]]:
    names, step = graph.lexicon.names, VALUES_PER_QUERY // max(top, CSV_RANKS)
    with stage(f"Reading {layer.name} edges", len(names)) as advance:
        for block in blocks(len(names), step):
            words = names[block]
            for word, near in zip(words, graph.edges(layer, words, top), strict=True):
                yield from ((word, other, weight, rank) for rank, (other, weight) in enumerate(near, 1))
            advance(len(words))


def _graphml(graph: Graph, path: Path, layer: str | None = None, top: int | None = None) -> str:
    chosen, lexicon = graph.layer(layer), graph.lexicon
    top, labels = _ranks(chosen, top, GRAPHML_RANKS), written_names(lexicon.names)
    ids = dict(zip(lexicon.names, map(quoteattr, labels), strict=True))
    with path.open("w", encoding="utf-8") as file:
        file.write(GRAPHML_HEAD)
        nodes = map(GRAPHML_NODE.format, ids.values(), map(escape, labels), lexicon.frequency.tolist())
        file.writelines(node for name, node in zip(ids, nodes, strict=True) if not name.startswith(DELETED))
        for word, other, weight, rank in _edges(graph, chosen, top):
            file.write(GRAPHML_EDGE.format(ids[word], ids[other], weight, rank))
        file.write("</graph>\n</graphml>\n")
    return f"each word's {top} nearest in the {chosen.name} layer; {option('layer')} and {option('top')} choose others"


def _edge_table(graph: Graph, path: Path, layer: str | None = None, top: int | None = None) -> str:
    layers = graph.layers.values() if layer is None else [graph.layer(layer)]
    ranks = {chosen: _ranks(chosen, top, CSV_RANKS) for chosen in layers}
    rows = (
        (word, other, chosen.name, weight, rank)
        for chosen, count in ranks.items()
        for word, other, weight, rank in _edges(graph, chosen, count)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        sheets.write_csv(file, ("source", "target", "layer", "weight", "rank"), rows)
    listed = ", ".join(f"{count} in {chosen.name}" for chosen, count in ranks.items())
    return f"each word's nearest: {listed}; {option('top')} takes more"


def _as_text(vector: np.ndarray) -> bytes:
    return " ".join(map("{:.8g}".format, vector.tolist())).encode()


def _vectors(
    graph: Graph, path: Path, layer: str | None = None, pack: Callable[[np.ndarray], bytes] = _as_text
) -> str:
    chosen, names = graph.vector_layer(layer), written_names(graph.lexicon.names, "_")
    words = np.flatnonzero(chosen.present)
    with path.open("wb") as file:
        file.write(b"%d %d\n" % (len(words), chosen.entry["dimensions"]))
        chosen.load(words)
        for word in words:
            file.write(b"%b %b\n" % (names[word].encode(), pack(chosen.vectors(np.array([word]))[0])))
    return f"the {chosen.name} layer's {len(words):,} vectors, with _ for any space in a word"


FORMATS: dict[str, Callable[..., str]] = {
    ".dump": write_dump,
    ".graphml": _graphml,
    ".csv": _edge_table,
    ".txt": _vectors,
    ".vec": _vectors,
    ".bin": partial(_vectors, pack=pack_vector),
}
"""Each writer takes the graph, the file and its own options, and says what it wrote."""


def _given(write: Callable[..., str], what: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options that are not None, all of which the writer must take."""
    given = {name: value for name, value in options.items() if value is not None}
    if idle := [name for name in given if name not in signature(write).parameters]:
        raise InputError(f"{option(idle[0])} has no effect on {what}. Leave it out.")
    return given


def export(graph: Graph, target: Source, replace: bool, **options: Any) -> str:
    """Write a file whole or not at all, or merge into a server. Returns what was written, and its credit."""
    if folder_of(target) is None:
        return merge(graph, target, replace, **_given(merge, "a server", options))
    path = Path(str(target))
    suffix = path.suffix.lower()
    check_choice("format", suffix, FORMATS)
    given = _given(FORMATS[suffix], f"a {suffix} file", options)
    with draft_of(sheets.free(path, replace)) as draft:
        return f"Wrote {path}: {FORMATS[suffix](graph, draft, **given)}.\nCredit: {CREDIT}"


def remove_merged(target: Source, **options: Any) -> str:
    if folder_of(target):
        raise InputError(
            f"{option('remove', True)} takes a network out of a server. Give its bolt:// address."
        )
    return take_out(target, **_given(take_out, "a removal", options))
