"""Texts as a layer's vectors, and the words nearest to a sum of them, as gensim gives them."""

from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from ndsm.activation.arithmetic import layer_for, summed
from ndsm.core.errors import InputError, check_range
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import MAX_NAMED, first_few, notice, option
from ndsm.graph.encoder import GUESS, guessed_vectors
from ndsm.graph.graph import Graph
from ndsm.graph.phrases import Phrases
from ndsm.io.extended import like_sized, quoted, refusals
from ndsm.reading.offensive import hidden_words
from ndsm.reading.spelling import did_you_mean
from ndsm.results.hidden import hidden_note
from ndsm.results.neighbourhood import Neighbour, Term
from ndsm.results.reading import one_note

BATCH_CHARACTERS = 2**17


def vectors(graph: Graph, texts: Sequence[str], name: str | None) -> np.ndarray:
    """The mean of each text's content words' vectors. The encoder embeds a text that has an unknown word."""
    layer = graph.vector_layer(name)
    means = np.full((len(texts), layer.entry["dimensions"]), np.nan, np.float32)
    too_long = refusals(graph.lexicon, texts)
    unknown: dict[int, tuple[str, ...]] = {}
    sizes = ((row, len(text)) for row, text in enumerate(texts) if row not in too_long)
    for rows in like_sized(sizes, BATCH_CHARACTERS):
        read = graph.read([texts[row] for row in rows])
        phrases = Phrases.of(read, layer)
        means[rows] = (
            layer.vectors(phrases.ids).sum(axis=1)
            / np.where(phrases.lengths, phrases.lengths, np.nan)[:, None]
        )
        unknown |= {row: words for row, words in zip(rows, read.unknown(), strict=True) if words}
    if unknown:
        words = list(dict.fromkeys(chain(*unknown.values())))
        if layer.name == "encoder":
            guesses = guessed_vectors(graph, [texts[row] for row in unknown])
            means[list(unknown)] = np.where(guesses.any(axis=1, keepdims=True), guesses, np.nan)
        notes = (GUESS if layer.name == "encoder" else "", did_you_mean(graph, words[:MAX_NAMED]))
        notice(one_note(f"Unknown: {first_few(words)}", *notes))
    if lacking := quoted(compress(texts, np.isnan(means[:, 0]))):
        notice(f"The {layer.name} layer has no vector, and gives NaN, for {lacking}.")
    return means


def most_similar(
    graph: Graph,
    signed: Sequence[tuple[int, str | np.ndarray]],
    top: int,
    name: str | None,
    show_offensive: bool,
) -> list[Neighbour]:
    """The words nearest to a sum of texts' unit vectors and of given vectors, other than the texts' own words."""
    check_range(option("topn"), top, 1, 10**6)
    lexicon = graph.lexicon
    terms = [Term(sign, lexicon.read(item)) for sign, item in signed if isinstance(item, str)]
    readings = [term.reading for term in terms]
    if not signed or not all(reading.content for reading in readings):
        raise InputError("Give a word or a vector to start from. Each text must have a word.")
    layer = layer_for(graph, terms, name)
    tokens = [token for reading in readings for token in reading.content]
    if lacking := [token.text for token in tokens if not layer.present[token.id]]:
        offer = did_you_mean(graph, lacking)
        raise InputError(f"The {layer.name} layer lacks {', '.join(lacking)}{f'; {offer}' if offer else '.'}")
    given = [sign * np.asarray(item, np.float32) for sign, item in signed if not isinstance(item, str)]
    size = layer.entry["dimensions"]
    if not all(vector.shape == (size,) and np.isfinite(vector).all() for vector in given):
        raise InputError(f"A vector for the {layer.name} layer has {size} numbers, and no NaN.")
    total = np.sum([*given, *([summed(layer, terms)] if terms else [])], axis=0)
    hidden, given_words = hidden_words(lexicon, readings, show_offensive), {token.id for token in tokens}
    ids, weights = layer.search(unit(total[None]), top + len(given_words) + len(hidden))
    nearest: list[Neighbour] = []
    passed_over = 0
    for word, weight in zip(ids[0].tolist(), weights[0].tolist(), strict=True):
        if word >= 0 and word not in given_words and len(nearest) < top:
            if lexicon.names[word] in hidden:
                passed_over += 1
            else:
                nearest.append(Neighbour(lexicon.names[word], weight))
    if passed_over:
        notice(f"Hidden: {hidden_note(passed_over)}")
    return nearest
