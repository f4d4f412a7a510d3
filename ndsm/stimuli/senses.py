"""The part of speech and the sense that a reader gives a target, and the words that call up that sense and no other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.nearest import nearest
from ndsm.lexical.properties import look_alike, pos_by_forms
from ndsm.senses.inventory import has_senses, inventory_of
from ndsm.senses.usual import Odds, is_from_wordnet, main_odds, odds_matrix, sense_odds, sole_mention
from ndsm_loader.measures.nearest import unit
from ndsm_loader.store.schema import PARTS_OF_SPEECH
from ndsm_loader.store.senses import SENSE_POS
from ndsm_loader.threads import cached_property

MAIN_POWER = 3
"""Senses are added at this power of their odds, so that the main one counts for most."""
NEIGHBOURS, TEMPERATURE = 15, 0.1
LEAST_RIVAL, ONE_MEANING = 0.2, 0.6
"""A rival sense has these odds, and is of another category than the main one or has less than this cosine with it."""


def main_senses(graph: Graph, words: np.ndarray) -> list[Odds]:
    """Each word's `main_odds`. They are empty in a network without senses."""
    names = graph.lexicon.names
    mentions = (sole_mention(graph, names[word]) if has_senses(graph) else None for word in words)
    return [main_odds(graph, mention) if mention else {} for mention in mentions]


def parts_of_speech(graph: Graph, words: np.ndarray) -> np.ndarray:
    """Each word's likely part of speech: its main sense's; or else by the corpus; or else by its English forms."""

    def of(word: int, odds: Odds) -> str:
        if odds and is_from_wordnet(graph, main := next(iter(odds))):
            return SENSE_POS[inventory_of(graph).index.pos[main]]
        if graph.manifest["corpus"]:
            return PARTS_OF_SPEECH[graph.usage["classes"][word].argmax()]
        english = graph.lexicon.normaliser.language == "en"
        return pos_by_forms(graph.lexicon.names[word]) if english else "other"

    return np.array(list(map(of, words, main_senses(graph, words))), str)


def _vectors(graph: Graph, words: Sequence[Odds]) -> np.ndarray:
    senses, odds = odds_matrix(words)
    return unit(odds.power(MAIN_POWER) @ inventory_of(graph).vectors(senses))


@dataclass(frozen=True)
class Meanings:
    """Words, each in its main sense, against the words of a pool."""

    graph: Graph
    pool: np.ndarray

    @cached_property
    def _pool_vectors(self) -> np.ndarray:
        return _vectors(self.graph, main_senses(self.graph, self.pool))

    def main(self, words: np.ndarray) -> list[int | None]:
        """Of the senses that a word alone may have, the one that best fits its nearest words.

        WordNet's counts are small and old: they put the hammer of a gun before the tool.
        """
        graph, names = self.graph, self.graph.lexicon.names
        near, _ = nearest(graph, graph.layer(), words, min(NEIGHBOURS, graph.layer().depth))
        distinct = np.unique(near[near >= 0])
        vectors, found = _vectors(graph, main_senses(graph, distinct)), list[int | None]()
        for word, odds, own in zip(words, main_senses(graph, words), near, strict=True):
            others = [other for other in own if other >= 0 and not look_alike(names[word], names[other])]
            context = unit(vectors[distinct.searchsorted(others)].sum(axis=0))
            senses = np.array(list(odds), int)
            scores = np.log(list(odds.values())) + inventory_of(graph).vectors(senses) @ context / TEMPERATURE
            found.append(int(senses[scores.argmax()]) if odds else None)
        return found

    def similarities(self, words: np.ndarray) -> np.ndarray:
        """The cosine of each word's main sense with each word of the pool."""
        main = [{} if sense is None else {sense: 1.0} for sense in self.main(words)]
        return _vectors(self.graph, main) @ self._pool_vectors.T

    def misleading(self, words: np.ndarray) -> np.ndarray:
        """Whether each word of the pool calls up another sense of each word, as "row" does of "table"."""
        graph = self.graph
        found = np.zeros((len(words), len(self.pool)), bool)
        inventory = inventory_of(graph)
        for row, (word, main) in enumerate(zip(words, self.main(words), strict=True)):
            if main is not None and (mention := sole_mention(graph, graph.lexicon.names[word])):
                usual = [sense for sense, odds in sense_odds(graph, mention).items() if odds >= LEAST_RIVAL]
                senses = np.array([main, *usual])
                vectors, categories = inventory.vectors(senses), inventory.index.categories[senses]
                rival = (categories != categories[0]) | (vectors @ vectors[0] < ONE_MEANING)
                cosines = vectors @ self._pool_vectors.T
                found[row] = rival[cosines.argmax(axis=0)]
        return found
