"""The part of speech and the sense that a reader gives a word that stands alone."""

from collections.abc import Sequence

import numpy as np

from ndsm.core.measures.nearest import unit
from ndsm.core.store.schema import PARTS_OF_SPEECH
from ndsm.core.store.senses import SENSE_POS
from ndsm.graph.graph import Graph
from ndsm.graph.nearest import nearest
from ndsm.reading.disambiguation import weigh_in_context
from ndsm.reading.inventory import has_senses, inventory_of, is_listed_sense
from ndsm.reading.properties import look_alike, pos_by_forms
from ndsm.reading.usual_senses import (
    MIN_USUAL,
    SenseWeights,
    main_sense_weights,
    sense_weights,
    sole_mention,
    weight_matrix,
)

NEIGHBOURS = 15


def main_senses(graph: Graph, words: np.ndarray) -> list[SenseWeights]:
    """Each word's `main_sense_weights`. They are empty in a network without senses."""
    names = graph.lexicon.names
    mentions = (sole_mention(graph, names[word]) if has_senses(graph) else None for word in words)
    return [main_sense_weights(graph, mention) if mention else {} for mention in mentions]


def parts_of_speech(graph: Graph, words: np.ndarray) -> np.ndarray:
    """Each word's likely part of speech: its main sense's; or else by the corpus; or else by its English forms."""

    def guess(word: int, senses: SenseWeights) -> str:
        if senses and is_listed_sense(graph, main := next(iter(senses))):
            return SENSE_POS[inventory_of(graph).index.pos[main]]
        if graph.manifest["corpus"]:
            return PARTS_OF_SPEECH[graph.usage["classes"][word].argmax()]
        english = graph.lexicon.normaliser.language == "en"
        return pos_by_forms(graph.lexicon.names[word]) if english else "other"

    return np.array(list(map(guess, words, main_senses(graph, words))), str)


def sense_vectors(graph: Graph, words: Sequence[SenseWeights]) -> np.ndarray:
    """A unit vector for each word: the weighted sum of its senses."""
    senses, weights = weight_matrix(words)
    return unit(weights @ inventory_of(graph).vectors(senses))


def target_senses(graph: Graph, words: np.ndarray) -> list[SenseWeights]:
    """Each word's one likeliest sense, if it has any, with the word's nearest words as its context.

    The priors alone will not do. WordNet's counts are small and old, and put the hammer of a gun before the tool.
    """
    names, chosen = graph.lexicon.names, list[SenseWeights]()
    neighbours, _ = nearest(graph, graph.layer(), words, min(NEIGHBOURS, graph.layer().depth))
    distinct = np.unique(neighbours[neighbours >= 0])
    vectors = sense_vectors(graph, main_senses(graph, distinct))
    for word, priors, near in zip(words, main_senses(graph, words), neighbours, strict=True):
        others = [other for other in near if other >= 0 and not look_alike(names[word], names[other])]
        senses, context = (
            np.array(list(priors), int),
            unit(vectors[distinct.searchsorted(others)].sum(axis=0)),
        )
        weights = weigh_in_context(
            np.array(list(priors.values())), inventory_of(graph).vectors(senses), context
        )
        chosen.append({int(senses[weights.argmax()]): 1} if priors else {})
    return chosen


def calls_up_another_sense(graph: Graph, word: int, main: SenseWeights, others: np.ndarray) -> np.ndarray:
    """Whether each of some vectors is nearest to a usual sense of a word that is of another category than its main one.

    "row" calls up the table of figures, and not the furniture.
    """
    inventory, mention = inventory_of(graph), sole_mention(graph, graph.lexicon.names[word])
    if not (main and mention):
        return np.zeros(len(others), bool)
    senses = np.array(
        [*main, *(sense for sense, weight in sense_weights(graph, mention).items() if weight >= MIN_USUAL)]
    )
    categories = inventory.index.categories[senses]
    return categories[(inventory.vectors(senses) @ others.T).argmax(axis=0)] != categories[0]
