"""How a word is used: what sets it apart from another, and its senses."""

from collections.abc import Iterator
from itertools import chain, groupby

import numpy as np

from ndsm.activation.neighbours import neighbours
from ndsm.graph.graph import Graph
from ndsm.graph.nearest import nearest
from ndsm.lexical.contexts import contexts_of
from ndsm.lexical.offensive import hidden_words
from ndsm.lexical.properties import look_alike
from ndsm.lexical.sketches import has_sketches, sketch_difference
from ndsm.lexical.spelling import known_word
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.messages import option

COMPARED_NEIGHBOURS, SENSE_NEIGHBOURS, SENSE_LINKS, LEAST_SENSE = 50, 50, 6, 3


def contrast(graph: Graph, first: str, second: str, top: int = 12) -> Report:
    """The contexts and the neighbours that two words share, and those of only one."""
    check_range(option("top"), top, 1, 1000)
    lexicon = graph.lexicon
    words = [known_word(graph, text) for text in (first, second)]
    ids = np.array([lexicon.ids[word] for word in words])
    offensive = hidden_words(lexicon, [lexicon.read(word) for word in words])
    rows, hidden = [], set[str]()
    for evidence, lists in chain(_by_relation(graph, ids, top), _by_profile(graph, ids, top)):
        for whose, ranked in zip(("both", *words), lists, strict=True):
            hidden |= offensive.intersection(ranked)
            rows.append((evidence, whose, ", ".join(word for word in ranked if word not in offensive)))
    return Report(("evidence", "of", "words"), rows, {"Hidden": hidden_note(len(hidden), can_show=False)})


def _by_relation(graph: Graph, ids: np.ndarray, top: int) -> Iterator[tuple[str, list[list[str]]]]:
    """With a parse: each grammatical relation, with the collocates of both words, of the first and of the second."""
    collocations = sketch_difference(graph, int(ids[0]), int(ids[1]), top) if has_sketches(graph) else []
    for relation, group in groupby(collocations, lambda own: own.relation):
        found = list(group)
        yield (
            relation,
            [[own.word for own in found if own.side == side] for side in ("both", "first", "second")],
        )


def _by_profile(graph: Graph, ids: np.ndarray, top: int) -> Iterator[tuple[str, list[list[str]]]]:
    names = graph.lexicon.names
    for evidence, weights in _profiles(graph, ids):
        weights[:, ids] = 0
        sides = (weights.min(axis=0), *(weights * (weights[::-1] == 0)))
        yield (
            evidence,
            [[names[at] for at in np.argsort(-own, kind="stable")[:top] if own[at] > 0] for own in sides],
        )


def _profiles(graph: Graph, ids: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """For each kind of evidence, a row of weights over the vocabulary for each word."""
    size = len(graph.lexicon)
    if graph.manifest["corpus"] and not has_sketches(graph) and all(rows := contexts_of(graph).rows(ids)):
        weighted = [
            np.bincount(row.columns, row.weights * np.log(row.counts + 0.2), size) for row in rows if row
        ]
        yield "contexts", np.array(weighted)
    for layer in (layer for layer in graph.main_layers if layer.present[ids].all()):
        near, weights = nearest(graph, layer, ids, min(COMPARED_NEIGHBOURS, layer.depth))
        dense = np.zeros((len(ids), size + 1))  # The last column takes the padding.
        np.put_along_axis(dense, near, weights, axis=1)
        yield f"{layer.name} neighbours", dense[:, :size]


def senses(graph: Graph, text: str, layer: str | None = None) -> Report:
    """A word's neighbours in groups: the communities of the graph that they form without it."""
    import networkx as nx

    word, layers = graph.word(text), [graph.layer(layer)] if layer else graph.main_layers
    lists = [
        neighbours(graph, [graph.lexicon.read(word)], min(SENSE_NEIGHBOURS, own.depth), own.name)[0]
        for own in layers
    ]
    ranks = {
        near: rank
        for rank in reversed(range(SENSE_NEIGHBOURS))
        for found in lists
        for near in found.words[rank : rank + 1]
    }
    members = sorted(
        (near for near in ranks if near[0].isalpha() and (" " in near or not look_alike(word, near))),
        key=lambda near: (ranks[near], near),
    )
    if len(members) < 2:
        raise InputError(f"{word!r} has too few neighbours to group.")
    ids = np.array([[graph.lexicon.ids[near] for near in members]])
    similarity = np.mean([own.similarity(ids, ids)[0] for own in layers], axis=0) * ~np.eye(
        len(members), dtype=bool
    )
    closest = np.argsort(-similarity, axis=1, kind="stable")[:, :SENSE_LINKS].tolist()
    linked = nx.empty_graph(len(members))
    linked.add_weighted_edges_from(
        (a, b, float(similarity[a, b])) for a, own in enumerate(closest) for b in own if similarity[a, b] > 0
    )
    groups = sorted(
        map(sorted, nx.community.louvain_communities(linked, resolution=0.5, seed=0)),
        key=lambda group: (-len(group), group),
    )
    rows = [
        (number, len(group), ", ".join(members[place] for place in group))
        for number, group in enumerate(groups, 1)
        if len(group) >= LEAST_SENSE
    ]
    loose = [members[place] for group in groups if len(group) < LEAST_SENSE for place in group]
    hidden = hidden_note(sum(found.hidden for found in lists), can_show=False)
    return Report(
        ("sense", "size", "words"), rows, {"Word": word, "Ungrouped": ", ".join(loose), "Hidden": hidden}
    )
