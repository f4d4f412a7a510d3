"""A category as the network knows it: its typical members, which pick senses and set the scale of similarity."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from ndsm_queries import query

from ndsm.fluency.meanings import Meanings, Space
from ndsm.lexical.properties import content_words
from ndsm.senses.disambiguation import TEMPERATURE
from ndsm_loader.measures.nearest import unit
from ndsm_loader.threads import cached_property

TYPICAL, FEWEST_TYPICAL = 200, 10
LEAST_PRIOR = 0.3
"""A sense is typical of a category only if it is a main sense of some word, as the fish is not of "ray"."""
CLUSTER_QUANTILE = 0.85
"""Two responses are in one cluster if they are more alike than this share of the pairs of typical members."""
FIT_QUANTILE = 0.05
"""A word lies among the typical members if it is nearer the centre than this share of them are."""
PEOPLE_AT_WORK = ("worker", "professional", "expert", "scientist", "creator", "entertainer", "businessperson")
WORDNET_NAMES = dict.fromkeys(("occupation", "profession", "job", "career"), PEOPLE_AT_WORK)
"""Asked for occupations, people name those who have them. Under that word, WordNet has the activities."""


class Fit(IntEnum):
    """A member has a sense under the category, or starts with the letter.

    Any other word is near if it lies among the typical members. It is doubtful if one of its senses comes half
    as near, or if WordNet lacks it or has it only as a name.
    """

    OUTSIDE = 0
    DOUBTFUL = 1
    NEAR = 2
    MEMBER = 3


class Choice(NamedTuple):
    """A word as a category reads it. `sense` and `lemma` are those of its likeliest meaning there."""

    lemma: str
    sense: int
    vector: np.ndarray
    fit: Fit


@dataclass(frozen=True, eq=False)
class Category:
    """`typical` has a unit vector for each typical member. `members` are the senses under it, if WordNet has it."""

    typical: np.ndarray
    members: frozenset[int] = frozenset()
    letter: str = ""

    @cached_property
    def centre(self) -> np.ndarray:
        return self.typical.mean(axis=0)

    def distinctive(self, vectors: np.ndarray) -> np.ndarray:
        """Unit vectors without what all the members share. Their cosine is the `similarity` of two responses."""
        return unit(vectors - self.centre)

    @cached_property
    def threshold(self) -> float:
        """The similarity below which a response is a switch."""
        vectors = self.distinctive(self.typical)
        return float(np.quantile((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)], CLUSTER_QUANTILE))

    @cached_property
    def _least_fit(self) -> float:
        return max(float(np.quantile(self.typical @ self.centre, FIT_QUANTILE)), 1e-6)

    def choose(self, meanings: Meanings) -> Choice:
        """Senses under the category shut out the others, and failing those the nouns do.

        Each is weighted by its prior and its fit to the centre.
        """
        inside = np.array([sense in self.members for sense in meanings.senses.tolist()])
        preferred = inside if inside.any() or not self.members else meanings.nouns
        weights = _weights(meanings, self.centre) * (preferred | ~preferred.any())
        best, vector = int(weights.argmax()), unit(weights @ meanings.vectors)
        lemma = meanings.lemmas[best]
        if self.letter:
            fit = Fit.MEMBER if lemma.casefold().startswith(self.letter) else Fit.OUTSIDE
        elif inside.any():
            fit = Fit.MEMBER
        else:
            nearest = (meanings.vectors @ self.centre).max()
            far = nearest < self._least_fit / 2 and meanings.in_wordnet and not meanings.names.all()
            fit = (
                Fit.NEAR if vector @ self.centre >= self._least_fit else Fit.OUTSIDE if far else Fit.DOUBTFUL
            )
        return Choice(lemma, int(meanings.senses[best]), vector, fit)


def _weights(meanings: Meanings, context: np.ndarray) -> np.ndarray:
    return meanings.priors * np.exp(meanings.vectors @ context / TEMPERATURE)


def _vectors(words: Sequence[Meanings], context: np.ndarray | None = None) -> np.ndarray:
    weights = (own.priors if context is None else _weights(own, context) for own in words)
    return unit(np.array([weight @ own.vectors for weight, own in zip(weights, words, strict=True)]))


def in_taxonomy(space: Space, name: str) -> Category | None:
    """The category of the senses under a noun's, if the network has senses and enough of those are familiar."""
    if space.inventory is None or (meanings := space.meanings(name)) is None:
        return None
    heads = filter(None, map(space.meanings, WORDNET_NAMES.get(meanings.lemmas[-1], [name])))
    nouns = [sense for head in heads for sense in head.senses[head.nouns].tolist()]
    found = space.graph.connection.one(query("category"), ids=nouns, least=LEAST_PRIOR, most=TYPICAL)
    typical = space.inventory.vectors(np.array(found["typical"], int))
    typical = typical[typical.any(axis=1)]
    return Category(typical, frozenset(found["members"])) if len(typical) >= FEWEST_TYPICAL else None


def of_common_words(space: Space, letter: str = "") -> Category:
    """For a letter, and for a list with no known word: the typical members are the commonest content words."""
    words = content_words(space.graph)
    commonest = words[np.argsort(-space.graph.lexicon.frequency[words], kind="stable")[:TYPICAL]]
    return Category(_vectors(space.of_words(commonest)), letter=letter)


def around(space: Space, responses: Sequence[str]) -> Category:
    """For any other category: the typical members are the words nearest to a list's own responses."""
    layer, words = space.layers[0], [word for word in map(space.word, responses) if word is not None]
    seeds = np.unique(np.array(words, int))
    nearest, _ = layer.search(unit(layer.units(seeds).sum(axis=0, keepdims=True)), TYPICAL)
    own, near = space.of_words(seeds), space.of_words(nearest[nearest >= 0])
    if not own or len(near) < FEWEST_TYPICAL:
        return of_common_words(space)
    return Category(_vectors(near, _vectors(own).mean(axis=0)))
