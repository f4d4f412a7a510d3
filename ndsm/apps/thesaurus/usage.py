"""How a word is used: what sets it apart from another, and its senses."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import attrgetter

import numpy as np

from ndsm.activation.neighbours import neighbours
from ndsm.apps.thesaurus.sketches import has_sketches, sketch_difference
from ndsm.core.errors import InputError, check_range
from ndsm.core.messages import option
from ndsm.core.store.schema import NEAR_RANKS
from ndsm.graph.graph import Graph
from ndsm.graph.nearest import nearest
from ndsm.reading.offensive import hidden_words
from ndsm.reading.properties import look_alike
from ndsm.reading.spelling import known_word
from ndsm.relations.santus import contexts_of
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report

LINKS_PER_WORD = 6
"""In the graph whose communities are a word's senses, each neighbour links to this many of the others."""
Sides = Iterator[tuple[str, list[list[str]]]]
"""Each kind of evidence, with the words of both sides, of the first alone and of the second alone."""


def contrast(graph: Graph, first: str, second: str, top: int = 12) -> Report:
    """The contexts and the neighbours that two words share, and those of only one."""
    check_range(option("top"), top, 1, 1000)
    lexicon = graph.lexicon
    words = [known_word(graph, text) for text in (first, second)]
    ids = np.array([lexicon.ids[word] for word in words])
    offensive = hidden_words(lexicon, [lexicon.read(word) for word in words])
    rows, hidden = [], set[str]()
    for evidence, lists in chain(
        _by_relation(graph, ids, top) if has_sketches(graph) else (), _by_profile(graph, ids, top)
    ):
        for whose, ranked in zip(("both", *words), lists, strict=True):
            hidden |= offensive.intersection(ranked)
            rows.append((evidence, whose, ", ".join(word for word in ranked if word not in offensive)))
    return Report(("evidence", "of", "words"), rows, {"Hidden": hidden_note(len(hidden), can_show=False)})


def _by_relation(graph: Graph, ids: np.ndarray, top: int) -> Sides:
    """The collocates in each grammatical relation of a parse."""
    for relation, group in groupby(
        sketch_difference(graph, int(ids[0]), int(ids[1]), top), attrgetter("relation")
    ):
        rows = list(group)
        yield (
            relation,
            [[row.word for row in rows if row.side == side] for side in ("both", "first", "second")],
        )


def _by_profile(graph: Graph, ids: np.ndarray, top: int) -> Sides:
    """The contexts, where there is no parse, and each layer's neighbours."""
    names, profiles = graph.lexicon.names, dict[str, np.ndarray]()
    if graph.manifest["corpus"] and not has_sketches(graph) and all(rows := contexts_of(graph).rows(ids)):
        weighted = [
            np.bincount(row.columns, row.weights * np.log(row.counts + 0.2), len(names))
            for row in rows
            if row
        ]
        profiles["contexts"] = np.array(weighted)
    for layer in graph.main_layers:
        if layer.present[ids].all():
            dense = np.zeros((2, len(names) + 1))  # The last column takes the padding.
            np.put_along_axis(dense, *nearest(graph, layer, ids, min(NEAR_RANKS, layer.depth)), axis=1)
            profiles[f"{layer.name} neighbours"] = dense[:, :-1]
    for evidence, weights in profiles.items():
        weights[:, ids] = 0
        sides = (weights.min(axis=0), *(weights * (weights[::-1] == 0)))
        yield (
            evidence,
            [
                [names[word] for word in np.argsort(-side, kind="stable")[:top] if side[word] > 0]
                for side in sides
            ],
        )


def senses(graph: Graph, text: str, layer: str | None = None) -> Report:
    """Group a word's neighbours by the communities of the graph that they form without it."""
    import networkx as nx

    word, layers = graph.word(text), [graph.layer(layer)] if layer else graph.main_layers
    lists = [
        neighbours(graph, [graph.lexicon.read(word)], min(NEAR_RANKS, one.depth), one.name)[0]
        for one in layers
    ]
    by_rank = sorted(pair for one in lists for pair in enumerate(one.words))
    members = [
        *{
            near: None
            for _, near in by_rank
            if near[0].isalpha() and (" " in near or not look_alike(word, near))
        }
    ]
    if len(members) < 2:
        raise InputError(f"{word!r} has too few neighbours to group.")
    ids = np.array([[graph.lexicon.ids[near] for near in members]])
    similarity = np.mean([one.similarity(ids, ids)[0] for one in layers], axis=0).clip(0)
    np.fill_diagonal(similarity, 0)
    is_link = np.argsort(-similarity, stable=True).argsort() < LINKS_PER_WORD
    communities = nx.community.louvain_communities(
        nx.from_numpy_array(similarity * is_link), resolution=0.5, seed=0
    )
    groups = [[members[index] for index in group] for group in sorted(map(sorted, communities))]
    groups.sort(key=len, reverse=True)
    rows = [
        (number, len(group), ", ".join(group)) for number, group in enumerate(groups, 1) if len(group) > 1
    ]
    hidden = hidden_note(sum(one.hidden for one in lists), can_show=False)
    facts = {"Word": word, "Ungrouped": ", ".join(chain(*groups[len(rows) :])), "Hidden": hidden}
    return Report(("sense", "size", "words"), rows, facts)
