"""How a word is used: what sets it apart from another, and its senses."""

import numpy as np

from ndsm.activation.neighbours import neighbours
from ndsm.graph.graph import Graph
from ndsm.lexical.contexts import contexts_of
from ndsm.lexical.properties import look_alike
from ndsm.results.report import Report
from ndsm_loader.errors import InputError, check_range

COMPARED_NEIGHBOURS, SENSE_NEIGHBOURS, SENSE_LINKS, LEAST_SENSE = 50, 50, 6, 3


def contrast(graph: Graph, first: str, second: str, top: int = 12) -> Report:
    """The contexts and the neighbours that two words share, and those of only one."""
    check_range("--top", top, 1, 1000)
    lexicon, words, rows = graph.lexicon, [graph.word(text) for text in (first, second)], []
    ids, hidden = np.array([lexicon.ids[word] for word in words]), set[str]()

    def add(evidence: str, weights: np.ndarray, apart: np.ndarray) -> None:
        """`weights` has a row over the vocabulary for each word, and `apart` says where each is not at home."""
        for whose, own in (
            ("both", weights.min(axis=0)),
            (words[0], weights[0] * apart[1]),
            (words[1], weights[1] * apart[0]),
        ):
            ranked = [
                lexicon.names[word]
                for word in np.argsort(-own, kind="stable")[:top]
                if own[word] > 0 and word not in ids
            ]
            hidden.update(set(ranked) & lexicon.offensive if lexicon.offensive.isdisjoint(words) else ())
            rows.append((evidence, whose, ", ".join(word for word in ranked if word not in hidden)))

    if graph.manifest["corpus"] and all(found := contexts_of(graph).rows(ids)):
        weights = np.array(
            [
                np.bincount(row.columns, row.weights * np.log(row.counts + 0.2), len(lexicon))
                for row in found
                if row
            ]
        )
        add("contexts", weights, weights == 0)
    for layer in (layer for layer in graph.main_layers if layer.present[ids].all()):
        lists = graph.edges(layer, words, min(COMPARED_NEIGHBOURS, layer.depth))
        weights = np.array(
            [
                np.bincount(
                    [lexicon.ids[word] for word, _ in near] or [0],
                    [weight for _, weight in near] or [0],
                    len(lexicon),
                )
                for near in lists
            ]
        )
        add(f"{layer.name} neighbours", weights, weights == 0)
    return Report(("evidence", "of", "words"), rows, {"Hidden": f"{len(hidden)} offensive" * bool(hidden)})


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
    loose, hidden = (
        [members[place] for group in groups if len(group) < LEAST_SENSE for place in group],
        sum(found.hidden for found in lists),
    )
    return Report(
        ("sense", "size", "words"),
        rows,
        {"Word": word, "Ungrouped": ", ".join(loose), "Hidden": f"{hidden} offensive" * bool(hidden)},
    )
