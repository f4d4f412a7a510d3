"""The words near a word, straight from its edges, and the words near a phrase or a sum of words."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ndsm.activation import arithmetic
from ndsm.activation.schemes import Activator, senses
from ndsm.core.errors import InputError, check_range
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import command, option
from ndsm.core.store.schema import NEAR_RANKS
from ndsm.core.text.lexicon import Reading, Token
from ndsm.graph.encoder import GUESS, guessed_vectors, unreadable
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer, VectorLayer
from ndsm.graph.phrases import Phrases
from ndsm.reading import mentions
from ndsm.reading.inventory import has_senses
from ndsm.reading.offensive import hidden_words, is_offensive
from ndsm.reading.spelling import did_you_mean, suggester
from ndsm.results.neighbourhood import Neighbour, Neighbourhood, Term
from ndsm.results.reading import joined

MIN_SUM_LENGTH = 1e-4
"""A sum of unit vectors that is shorter than this is rounding error."""


def activate(
    activator: Activator, reading: Reading, head: str | None = None, show_offensive: bool = False
) -> Neighbourhood:
    """A text's activation, with each member weighted by S(i, x) unless the scheme gives weights."""
    result = _activated(activator, reading, head, show_offensive)
    return _with_note(result, did_you_mean(activator.graph, result.unknown))


def _with_note(result: Neighbourhood, note: str) -> Neighbourhood:
    return replace(result, note=joined([result.note], [note])[0]) if note else result


def _activated(
    activator: Activator, reading: Reading, head: str | None = None, show_offensive: bool = True, top: int = 0
) -> Neighbourhood:
    graph = activator.graph
    phrases = Phrases.of(graph.read([reading.text]), activator.layer, head)
    activation = replace(activator, weighted=True)(phrases)
    named = activation.members[0] if activation.members else {}
    members = [Neighbour(word, float(weight)) for word, weight in named.items() if weight is not None]
    members.sort(key=lambda member: (-round(member.weight, 9), member.word))
    if not members:
        members = _named(graph, *activator.ranked(phrases, activation.ids))
        members += [Neighbour(word, math.nan) for word in sorted(named.keys() - dict(members).keys())]
    notes = phrases.notes
    if activator.definition.compose is senses:  # This scheme also reads words that the layer lacks.
        reading = mentions.read(graph, reading.text)
        notes = [mentions.mention_finder(graph)(reading.text).note]
    note = joined(notes, activation.notes, [_dash_note(reading)])[0]
    result = Neighbourhood(
        reading, activator.layer.name, tuple(members), note, scheme=activator.name, size=activator.size
    )
    offensive = activation.offensive | {word for word in named if is_offensive(graph.lexicon, word)}
    return _shown(
        result, hidden_words(graph.lexicon, [reading], show_offensive, offensive), top or len(members)
    )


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
    use_senses = layer is None and has_senses(graph)
    results: dict[int, Neighbourhood] = {}
    single_words: dict[Layer, list[int]] = defaultdict(list)
    for row, reading in enumerate(readings):
        terms, enough = arithmetic.terms_of(graph.lexicon, reading), top + len(hidden[row])
        holders = [
            one for one in layers if len(reading.content) == 1 and _holds(graph, one, reading.content[0])
        ]
        if terms or minus:
            terms = (terms or [Term(1, reading)]) + [Term(-1, other) for other in minus]
            results[row] = _of_sum(graph, reading, terms, layer, enough)
        elif holders and not (use_senses and _is_more_than_its_word(graph, reading)):
            single_words[holders[0]].append(row)
        else:
            results[row] = (
                use_senses
                and _activated(Activator(graph, layers[0], "senses", top), reading, None, show_offensive, top)
            ) or _of_text(graph, reading, layers, top, enough)
    for holder, rows in single_words.items():
        holder.check_size(top)
        for size in (top, holder.depth):  # A list that has a hidden word is fetched again in full.
            words = [readings[row].words[0] for row in rows]
            for row, word, near in zip(rows, words, graph.edges(holder, words, size), strict=True):
                note = "" if near else f"no {holder.name} edge leaves {word}"
                results[row] = Neighbourhood(readings[row], holder.name, tuple(near), note)
            rows = [row for row in rows if not hidden[row].isdisjoint(results[row].words)]
    suggest = suggester(graph)
    return [
        _with_note(_shown(result, hidden[row], top), suggest(result.unknown))
        for row, result in sorted(results.items())
    ]


def _holds(graph: Graph, layer: Layer, token: Token) -> bool:
    """Whether a layer has a word. One that a user has added may have edges there and nothing else."""
    is_added = token.id >= graph.manifest["words"]
    return bool(
        layer.present[token.id] or (is_added and graph.edges(layer, [str(token.word)], layer.depth)[0])
    )


def _is_more_than_its_word(graph: Graph, reading: Reading) -> bool:
    """Whether the senses find more in a text of one content word: a tag, or a phrase such as "give in"."""
    if mentions.untagged(reading.text) != reading.text:
        return True
    if len(reading.tokens) == 1:
        return False
    mentioned = mentions.mention_finder(graph)(reading.text)
    return bool(mentioned.phrases) or len(mentioned.words) > 1


def _of_text(graph: Graph, reading: Reading, layers: list[Layer], top: int, enough: int) -> Neighbourhood:
    """The words most similar to a whole text, other than its own. The encoder reads a text with unknown words."""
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
    union = _activated(Activator(graph, layers[0], "union", size), reading)
    others = tuple(member for member in union if member.word not in reading.words)
    return Neighbourhood(reading, union.layer, others, joined([union.note], [note])[0])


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
    if np.linalg.norm(vector) < MIN_SUM_LENGTH:
        return replace(result, note="the terms cancel out")
    words = [word for term in terms for word in term.reading.words]
    return replace(result, members=_near_vector(graph, layer, unit(vector), words, enough))


def _dash_note(reading: Reading) -> str:
    """What to say of a text that is read as plain words, if it might have been meant as a sum."""
    if arithmetic.may_subtract(reading):
        return f"a dash is read as punctuation here. To subtract, use {command('neighbours')} with {option('minus')}"
    return ""


def _near_vector(
    graph: Graph, layer: VectorLayer, vector: np.ndarray, excluded: Sequence[str], count: int
) -> tuple[Neighbour, ...]:
    members = _named(graph, *layer.search(vector[None], count + len(excluded)))
    return tuple(member for member in members if member.word not in excluded)


def _named(graph: Graph, ids: np.ndarray, weights: np.ndarray) -> list[Neighbour]:
    """The words and weights in the first row of a batch."""
    pairs = zip(ids[0].tolist(), weights[0].tolist(), strict=True)
    return [Neighbour(graph.lexicon.names[word], weight) for word, weight in pairs if word >= 0]


def _shown(result: Neighbourhood, hidden: frozenset[str], top: int) -> Neighbourhood:
    """The first `top` members that are not hidden, with the number of hidden ones that they pass over."""
    if len(result) <= top and hidden.isdisjoint(result.words):
        return result
    indices = [index for index, word in enumerate(result.words) if word not in hidden][:top]
    reached = indices[-1] + 1 if len(indices) == top else len(result)
    return replace(result, members=tuple(result[index] for index in indices), hidden=reached - len(indices))
