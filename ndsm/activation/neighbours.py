"""The words near a word, straight from its edges, and the words near a phrase or a sum of words."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

import numpy as np

from ndsm.activation import arithmetic
from ndsm.activation.schemes import Activator, senses
from ndsm.graph.encoder import GUESS, guessed_vectors, unreadable
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer, VectorLayer
from ndsm.graph.phrases import Phrases
from ndsm.lexical.offensive import hidden_words, is_listed
from ndsm.lexical.spelling import did_you_mean, suggester
from ndsm.results.neighbourhood import Neighbour, Neighbourhood, Term
from ndsm.results.reading import joined
from ndsm.senses import mentions
from ndsm.senses.inventory import has_senses
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.measures.nearest import unit
from ndsm_loader.messages import command, option
from ndsm_loader.store.schema import NEAR_RANKS
from ndsm_loader.text.lexicon import Reading

CANCELLED = 1e-4
"""A sum of unit vectors that is shorter than this is rounding error."""


def activate(
    activator: Activator,
    reading: Reading,
    head: str | None = None,
    show_offensive: bool = False,
) -> Neighbourhood:
    """A text's activation, with each member weighted by S(i, x) unless the scheme gives weights."""
    found = _activated(activator, reading, head, show_offensive)
    return _with_note(found, did_you_mean(activator.graph, found.unknown))


def _with_note(result: Neighbourhood, note: str) -> Neighbourhood:
    return replace(result, note=joined([result.note], [note])[0]) if note else result


def _activated(
    activator: Activator, reading: Reading, head: str | None, show_offensive: bool, top: int | None = None
) -> Neighbourhood:
    lexicon = activator.graph.lexicon
    phrases = Phrases.of(activator.graph.read([reading.text]), activator.layer, head)
    found = activator(phrases)
    named = found.members[0] if found.members else {}
    if own := {word: float(weight) for word, weight in named.items() if weight is not None}:
        members = sorted(starmap(Neighbour, own.items()), key=lambda one: (-round(one.weight, 9), one.word))
    else:
        members = _named(activator.graph, *activator.ranked(phrases, found.ids))
        members += [Neighbour(word, math.nan) for word in sorted(named.keys() - dict(members).keys())]
    lacks = phrases.notes
    if activator.definition.compose is senses:  # It reads words that the layer lacks.
        reading = mentions.read(activator.graph, reading.text)
        lacks = [""] if members or found.notes[0] else ["no sense is activated"]
    note = joined(lacks, found.notes, [_dash_note(reading)])[0]
    result = Neighbourhood(
        reading, activator.layer.name, tuple(members), note, scheme=activator.name, size=activator.size
    )
    others = found.offensive | {word for word in named if is_listed(lexicon, word)}
    return _shown(result, hidden_words(lexicon, [reading], show_offensive, others), top or len(members))


def neighbours(
    graph: Graph,
    readings: Sequence[Reading],
    top: int,
    layer: str | None = None,
    show_offensive: bool = False,
    minus: Sequence[Reading] = (),
) -> list[Neighbourhood]:
    """Each text's `top` nearest words. With no layer named, each gets the first layer that has it."""
    check_range(option("top"), top, 1, 10**6)
    layers = [graph.layer(layer)] if layer else list(graph.layers.values())
    hidden = [hidden_words(graph.lexicon, [reading, *minus], show_offensive) for reading in readings]
    by_senses = layer is None and has_senses(graph)
    found: dict[int, Neighbourhood] = {}
    words: dict[Layer, list[int]] = {}
    for row, reading in enumerate(readings):
        terms = arithmetic.terms_of(graph.lexicon, reading)
        able = [own for own in layers if len(reading.content) == 1 and own.present[reading.content[0].id]]
        if terms or minus:
            terms = [*(terms or [Term(1, reading)]), *(Term(-1, other) for other in minus)]
            found[row] = _of_sum(graph, reading, terms, layer, top + len(hidden[row]))
        elif able and not (by_senses and _is_more_than_its_word(graph, reading)):
            words.setdefault(able[0], []).append(row)
        elif by_senses and (grown := _of_senses(graph, reading, top, show_offensive)):
            found[row] = grown
        else:
            found[row] = _of_text(graph, reading, layers, top, top + len(hidden[row]))
    for own, rows in words.items():
        own.check_size(top)
        for size in (top, own.depth):  # Only a list with a hidden word in it is fetched again, whole.
            for row, near in zip(
                rows, graph.edges(own, [readings[row].words[0] for row in rows], size), strict=True
            ):
                note = "" if near else f"no {own.name} edge leaves {readings[row].words[0]}"
                found[row] = Neighbourhood(readings[row], own.name, tuple(near), note)
            rows = [row for row in rows if not hidden[row].isdisjoint(found[row].words)]
    shown, suggest = (_shown(found[row], hidden[row], top) for row in range(len(readings))), suggester(graph)
    return [_with_note(result, suggest(result.unknown)) for result in shown]


def _is_more_than_its_word(graph: Graph, reading: Reading) -> bool:
    """Whether the senses find more in a text of one content word: a tag, or a phrase such as "give in"."""
    if mentions.untagged(reading.text) != reading.text:
        return True
    if len(reading.tokens) == 1:
        return False
    found = mentions.mention_finder(graph)(reading.text)
    return bool(found.phrases) or len(found.words) > 1


def _of_senses(graph: Graph, reading: Reading, top: int, show_offensive: bool) -> Neighbourhood:
    """A text's activation under `senses`, taken again at a greater size if hidden words leave it short."""
    layer = graph.layer()
    found = _activated(Activator(graph, layer, "senses", top), reading, None, show_offensive, top)
    if found.hidden and len(found) < top:
        size = max(top, min(2 * (top + found.hidden), layer.depth))
        found = _activated(Activator(graph, layer, "senses", size), reading, None, show_offensive, top)
    return found


def _of_text(graph: Graph, reading: Reading, layers: list[Layer], top: int, enough: int) -> Neighbourhood:
    """The words most similar to a whole text, other than its own. The encoder places one with unknown words."""
    note = ""
    if reading.unknown and any(layer.name == "encoder" for layer in layers):
        if lost := unreadable(graph, [reading.text])[0]:
            note = f"the encoder cannot read {', '.join(dict.fromkeys(lost))}"
        else:
            encoder = graph.vector_layer("encoder")
            members = _near_vector(
                graph, encoder, guessed_vectors(graph, [reading.text])[0], reading.words, enough
            )
            return Neighbourhood(reading, encoder.name, members, joined([GUESS], [_dash_note(reading)])[0])
    layers[0].check_size(top)
    size = min(max(NEAR_RANKS, top + len(reading.content)), layers[0].depth)
    found = _activated(Activator(graph, layers[0], "union", size), reading, None, show_offensive=True)
    others = tuple(member for member in found if member.word not in reading.words)
    return Neighbourhood(reading, found.layer, others, joined([found.note], [note])[0])


def _of_sum(
    graph: Graph, reading: Reading, terms: list[Term], name: str | None, enough: int
) -> Neighbourhood:
    """The words nearest to a sum of vectors, other than its own. Every word of the sum must be in the layer."""
    if not all(term.reading.content for term in terms):
        raise InputError("Each text to add or subtract must have a word.")
    layer = arithmetic.layer_for(graph, terms, name)
    tokens = [token for term in terms for token in term.reading.content]
    result = Neighbourhood(reading, layer.name, (), terms=tuple(terms))
    if lacking := dict.fromkeys(token.text for token in tokens if not layer.present[token.id]):
        return replace(
            result, note=f"no answer from the {layer.name} layer, which lacks {', '.join(lacking)}"
        )
    vector = arithmetic.summed(layer, terms)
    if np.linalg.norm(vector) < CANCELLED:
        return replace(result, note="the terms cancel out")
    own = [word for term in terms for word in term.reading.words]
    return replace(result, members=_near_vector(graph, layer, unit(vector[None])[0], own, enough))


def _dash_note(reading: Reading) -> str:
    """What to say of a text that is read as plain words, if it might have been meant as a sum."""
    if arithmetic.may_subtract(reading):
        return f"a dash is read as punctuation here. To subtract, use {command('neighbours')} with {option('minus')}"
    return ""


def _near_vector(
    graph: Graph, layer: VectorLayer, vector: np.ndarray, own: Sequence[str], count: int
) -> tuple[Neighbour, ...]:
    found = _named(graph, *layer.search(vector[None], count + len(own)))
    return tuple(member for member in found if member.word not in own)


def _named(graph: Graph, ids: np.ndarray, weights: np.ndarray) -> list[Neighbour]:
    """The first row of a batch."""
    pairs = zip(ids[0].tolist(), weights[0].tolist(), strict=True)
    return [Neighbour(graph.lexicon.names[word], weight) for word, weight in pairs if word >= 0]


def _shown(result: Neighbourhood, hidden: frozenset[str], top: int) -> Neighbourhood:
    """The first `top` members that are not hidden, with the number of hidden ones that they pass over."""
    if len(result) <= top and hidden.isdisjoint(result.words):
        return result
    places = [place for place, word in enumerate(result.words) if word not in hidden][:top]
    reached = places[-1] + 1 if len(places) == top else len(result)
    return replace(result, members=tuple(result[place] for place in places), hidden=reached - len(places))
