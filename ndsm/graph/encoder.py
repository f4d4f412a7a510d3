"""Runs the encoder that a network was built with, on whole texts and on words that the network lacks."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

import numpy as np

from ndsm.core.encoder.model import Encoder
from ndsm.core.encoder.words import encode_words
from ndsm.core.errors import NdsmError
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import option
from ndsm.core.text.tokens import respell, tokenise
from ndsm.graph.graph import Graph, per_network

GUESS = "a guess: the encoder reads an unknown word from its spelling"
_encoders: WeakValueDictionary[str, Encoder] = WeakValueDictionary()
"""Open networks with the same encoder share it."""


@per_network
def encoder_of(graph: Graph) -> Encoder:
    source = next(source for source in graph.manifest["sources"] if source["kind"] == "encoder")
    try:
        key = json.dumps(source)
        return _encoders.get(key) or _encoders.setdefault(key, Encoder(source))
    except NdsmError as error:
        raise type(error)(
            f"{error} Or score with {option('model', 'network')}, which runs no encoder."
        ) from error


def text_vectors(graph: Graph, texts: Sequence[str]) -> np.ndarray:
    """A unit vector for each text. Each distinct text is encoded once."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    vectors = encoder_of(graph).encode([respell(text) for text in rows])
    return vectors if len(rows) == len(texts) else vectors[[rows[text] for text in texts]]


def unreadable(graph: Graph, texts: Sequence[str]) -> list[list[str]]:
    """Each text's words and symbols that the encoder cannot read, in order. Only the tokenizer is run.

    >>> unreadable(net.graph, ["great film 😀", "猫", "naïve"])
    [['😀'], ['猫'], []]
    """
    return encoder_of(graph).tokenizer.unreadable([respell(text) for text in texts])


@dataclass(frozen=True)
class WordParts:
    """A text's unit vector, split among its words and punctuation marks: the rows of `vectors` sum to it.

    `spans` are the words' character offsets in `text`, which is the text as `respell` gives it.
    """

    text: str
    words: list[str]
    spans: list[tuple[int, int]]
    vectors: np.ndarray


def word_parts(graph: Graph, text: str) -> WordParts:
    """Each word's additive part of a text's unit vector.

    With mean pooling, that is the sum of its tokens' vectors. With any other, it is the change in the
    text's vector when the word is left out. What remains, such as the special tokens, is shared equally.

    >>> parts = word_parts(net.graph, "Unbelievably good, really")
    >>> parts.words, parts.spans
    (['Unbelievably', 'good', ',', 'really'], [(0, 12), (13, 17), (17, 18), (19, 25)])
    >>> np.allclose(parts.vectors.sum(axis=0), text_vectors(net.graph, [parts.text]), atol=1e-6)
    True
    """
    text = respell(text)
    words, spans, end = tokenise(text), [], 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        spans.append((start, end))
    return WordParts(text, words, spans, encoder_of(graph).parts(text, [end for _, end in spans]))


def guessed_vectors(graph: Graph, words: Sequence[str]) -> np.ndarray:
    """Where words that the network lacks would lie in its encoder layer. An unreadable one gets a zero row.

    >>> guessed_vectors(net.graph, ["doggo", "แมว"]).any(axis=1).tolist()
    [True, False]
    """
    centre, language = graph.layer("encoder").arrays["centre"], graph.lexicon.normaliser.language
    vectors, _ = encode_words(encoder_of(graph), words, language, centre)
    return unit(vectors)
