"""Vector arithmetic on words, as in king - man + woman (Mikolov, Yih and Zweig 2013)."""

import re
from collections.abc import Sequence

import numpy as np

from ndsm.core.text.lexicon import Lexicon, Reading
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.results.neighbourhood import Term

_OPERATOR = re.compile(r"(\s[-+−–]\s|\s[-+−](?=[^\W\d])|(?<=\w)\+(?=[^\W\d]))")
"""A sign between spaces, a sign that starts a word, or a plus between two words. Never a hyphen within a word."""


def terms_of(lexicon: Lexicon, reading: Reading) -> list[Term]:
    """The terms of a text that is a sum, and none for any other.

    A text with both a plus and a minus is a sum. With one kind of sign, it is a sum only if each term is one
    content word, so that the dash of a sentence, or of a range of numbers, stays punctuation.
    """
    pieces = _OPERATOR.split(reading.text)
    if len(pieces) == 1 or len(reading.tokens) == 1:
        return []
    operators = [piece.strip() for piece in pieces[1::2]]
    signs = [1, *(1 if operator == "+" else -1 for operator in operators)]
    terms = [Term(sign, lexicon.read(text.strip())) for sign, text in zip(signs, pieces[::2], strict=True)]
    if not all(term.reading.tokens for term in terms):
        return []
    if "+" in operators and -1 in signs:
        return terms
    return terms if "–" not in operators and all(_is_word(lexicon, term.reading) for term in terms) else []


def _is_word(lexicon: Lexicon, reading: Reading) -> bool:
    token, *others = reading.tokens
    negation = token.word is not None and lexicon.negation[token.id]
    return not (others or token.stop or negation) and reading.text[-1].isalpha()


def may_subtract(reading: Reading) -> bool:
    """Whether the writer of a text may have meant a dash or a hyphen in it as a minus."""
    operators = {operator.strip() for operator in _OPERATOR.findall(reading.text)}
    return len(reading.tokens) > 1 and bool(
        operators & {"-", "−"} or ("+" in operators and "-" in reading.text)
    )


def layer_for(graph: Graph, terms: Sequence[Term], name: str | None) -> VectorLayer:
    """The named layer, or else the first layer of vectors that has every word."""
    words = [token.id for term in terms for token in term.reading.content]
    holders = (
        layer.name
        for layer in graph.layers.values()
        if isinstance(layer, VectorLayer) and layer.present[words].all()
    )
    return graph.vector_layer(name or next(holders, None))


def summed(layer: VectorLayer, terms: Sequence[Term]) -> np.ndarray:
    """The sum of the unit vectors of the terms' content words, each with its term's sign."""
    signs, words = np.array([(term.sign, token.id) for term in terms for token in term.reading.content]).T
    return signs.astype(np.float32) @ layer.units(words)
