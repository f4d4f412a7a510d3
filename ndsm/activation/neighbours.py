"""The words near a word, straight from its edges, and the words near a phrase, through a scheme."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

from ndsm.activation.schemes import Activator
from ndsm.graph.encoder import GUESS, guessed_vectors
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.phrases import Phrases
from ndsm.lexical.offensive import hidden_words
from ndsm.results.neighbourhood import Neighbour, Neighbourhood
from ndsm.results.reading import joined
from ndsm_loader.text.lexicon import Reading


def activate(
    activator: Activator, reading: Reading, head: str | None = None, show_offensive: bool = False
) -> Neighbourhood:
    """A text's activation, with each member weighted by S(i, x) unless the scheme gives weights."""
    lexicon, phrases = (
        activator.graph.lexicon,
        Phrases.of(activator.graph.read([reading.text]), activator.layer, head),
    )
    found = activator(phrases)
    ids, weights = (array[0].tolist() for array in activator.ranked(phrases, found.ids))
    closeness = {lexicon.names[word]: weight for word, weight in zip(ids, weights, strict=True) if word >= 0}
    named = found.members[0] if found.members else {}
    if own := {word: float(weight) for word, weight in named.items() if weight is not None}:
        members = sorted(starmap(Neighbour, own.items()), key=lambda member: (-member.weight, member.word))
    else:
        outside = {word: math.nan for word in named if word not in closeness}
        members = list(starmap(Neighbour, (closeness | outside).items()))
    hidden = hidden_words(lexicon, [reading], show_offensive)
    shown = tuple(member for member in members if member.word not in hidden)
    note = joined(phrases.notes, found.notes)[0]
    return Neighbourhood(
        reading,
        activator.layer.name,
        shown,
        note,
        len(members) - len(shown),
        activator.name,
        activator.size,
    )


def neighbours(
    graph: Graph,
    readings: Sequence[Reading],
    top: int,
    layer: str | None = None,
    show_offensive: bool = False,
) -> list[Neighbourhood]:
    """Each text's `top` nearest words. With no layer named, each gets the first layer that has it."""
    layers = [graph.layer(layer)] if layer else list(graph.layers.values())
    results: dict[int, Neighbourhood] = {}
    for chosen in layers:
        rows = [
            row
            for row, reading in enumerate(readings)
            if row not in results and len(reading.content) == 1 and chosen.present[reading.content[0].id]
        ]
        if rows or chosen is layers[0]:
            found = _of_words(graph, chosen, [readings[row] for row in rows], top, show_offensive)
            results.update(zip(rows, found, strict=True))
    return [
        results[row]
        if row in results
        else _guessed(graph, reading, top, show_offensive)
        if reading.unknown and any(chosen.name == "encoder" for chosen in layers)
        else _of_phrase(graph, layers[0], reading, top, show_offensive)
        for row, reading in enumerate(readings)
    ]


def _of_words(
    graph: Graph, layer: Layer, readings: list[Reading], top: int, show_offensive: bool
) -> list[Neighbourhood]:
    layer.check_size(top)
    words = [reading.words[0] for reading in readings]
    lists = graph.edges(layer, words, top)
    hidden = [hidden_words(graph.lexicon, [reading], show_offensive) for reading in readings]
    again = [
        row for row, found in enumerate(lists) if not hidden[row].isdisjoint([word for word, _ in found])
    ]
    counts = {}
    for row, deeper in zip(
        again, graph.edges(layer, [words[row] for row in again], layer.depth), strict=True
    ):
        lists[row], counts[row] = _first_shown(deeper, hidden[row], top)
    return [
        Neighbourhood(reading, layer.name, tuple(lists[row]), hidden=counts.get(row, 0))
        for row, reading in enumerate(readings)
    ]


def _of_phrase(graph: Graph, layer: Layer, reading: Reading, top: int, show_offensive: bool) -> Neighbourhood:
    """The words most similar to a whole phrase, other than its own."""
    size = min(max(50, top + len(reading.content)), layer.depth)
    found = activate(Activator(graph, layer, "union", size), reading, show_offensive=True)
    others = [member for member in found if member.word not in reading.words]
    shown, hidden = _first_shown(others, hidden_words(graph.lexicon, [reading], show_offensive), top)
    return replace(found, members=tuple(shown), hidden=hidden, scheme=None, size=None)


def _guessed(graph: Graph, reading: Reading, top: int, show_offensive: bool) -> Neighbourhood:
    """The words nearest to where the encoder puts a text with an unknown word."""
    layer, names = graph.vector_layer("encoder"), graph.lexicon.names
    ids, weights = (
        row[0].tolist() for row in layer.search(guessed_vectors(graph, [reading.text]), top + layer.depth)
    )
    others = [
        Neighbour(names[word], weight)
        for word, weight in zip(ids, weights, strict=True)
        if word >= 0 and names[word] not in reading.words
    ]
    shown, hidden = _first_shown(others, hidden_words(graph.lexicon, [reading], show_offensive), top)
    return Neighbourhood(reading, layer.name, tuple(shown), GUESS, hidden)


def _first_shown(members: list[Neighbour], hidden: frozenset[str], top: int) -> tuple[list[Neighbour], int]:
    """The first `top` members that are not hidden, and how many hidden ones they pass over."""
    shown = [member for member in members if member.word not in hidden][:top]
    return shown, (members.index(shown[-1]) + 1 if len(shown) == top else len(members)) - len(shown)
