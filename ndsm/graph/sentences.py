"""The sentences of the corpus that a network keeps as examples, unless it was built or exported without them."""

from collections.abc import Sequence

import numpy as np

from ndsm.core.store.schema import Key
from ndsm.core.store.text import Citation
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.text import stored_text

WITHHELD = "[This network was built or exported without its corpus's sentences.]"


def citations(graph: Graph, numbers: Sequence[int]) -> list[Citation]:
    """Stored sentences, by their numbers."""
    if graph.records.has(Key.WITHHELD):
        return [Citation(WITHHELD)] * len(numbers)
    return stored_text(graph).sentences(numbers)


def examples(graph: Graph, words: Sequence[int]) -> list[list[str]]:
    """Each word's example sentences: two, or fewer."""
    numbers = graph.records.arrays(Key.EXAMPLES)["quotes"][list(words)]
    sentences = (cited.sentence for cited in citations(graph, numbers[numbers >= 0].tolist()))
    return [[next(sentences) for _ in range(count)] for count in (numbers >= 0).sum(axis=1)]


@per_network
def capitalised_terms(graph: Graph) -> np.ndarray:
    """Whether each word is a term of several words that all its examples capitalise, as a name would be.

    An export without sentences stores this, as it does anything else that is worked out from them.
    """
    if graph.records.has(Key.WITHHELD):
        return graph.records.arrays(Key.WITHHELD)["capitalised_terms"]
    names = graph.lexicon.names
    terms = [word for word, name in enumerate(names) if " " in name]
    capitalised = np.zeros(len(names), bool)
    for word, sentences in zip(terms, examples(graph, terms), strict=True):
        written = " ".join(piece[0].upper() + piece[1:] for piece in names[word].split())
        capitalised[word] = all(written in sentence for sentence in sentences)
    return capitalised
