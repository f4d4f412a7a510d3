"""A category as the network knows it: its typical members, which pick senses and set the scale of similarity."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from ndsm_queries import query

from ndsm.apps.fluency.meanings import NO_SENSE, Meanings, Space, word_vectors
from ndsm.core.measures.nearest import unit
from ndsm.core.threads import cached_property
from ndsm.reading.properties import content_words

MAX_TYPICAL, MIN_TYPICAL = 200, 10
MIN_PRIOR = 0.3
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


class Response(NamedTuple):
    """A response as its category reads it. One that cannot be read has no `word`, and a function word no `vector`."""

    word: str | None
    sense: int = NO_SENSE
    vector: np.ndarray | None = None
    fit: Fit = Fit.OUTSIDE
    corrected: bool = False
    note: str = ""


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
    def _min_fit(self) -> float:
        return max(float(np.quantile(self.typical @ self.centre, FIT_QUANTILE)), 1e-6)

    def read(self, word: Meanings) -> Response:
        """Weigh a word's senses with the category's centre as their context.

        Senses under the category shut out the others. If there are none, the nouns do.
        """
        inside = np.array([sense in self.members for sense in word.senses.tolist()])
        preferred = inside if inside.any() or not self.members else word.nouns
        weights = word.weights(self.centre) * (preferred | ~preferred.any())
        best, vector = weights.argmax(), unit(weights @ word.vectors)
        if self.letter:
            fit = Fit.MEMBER if word.lemmas[best].casefold().startswith(self.letter) else Fit.OUTSIDE
        elif inside.any():
            fit = Fit.MEMBER
        elif vector @ self.centre >= self._min_fit:
            fit = Fit.NEAR
        elif (word.vectors @ self.centre).max() >= self._min_fit / 2 or word.is_name or not word.in_wordnet:
            fit = Fit.DOUBTFUL
        else:
            fit = Fit.OUTSIDE
        return Response(word.lemmas[best], int(word.senses[best]), vector, fit)


def in_taxonomy(space: Space, name: str) -> Category | None:
    """The category of the senses under a noun's, if the network has senses and enough of those are familiar."""
    if space.inventory is None or (meanings := space.meanings(name)) is None:
        return None
    heads = filter(None, map(space.meanings, WORDNET_NAMES.get(meanings.lemmas[-1], [name])))
    nouns = [sense for head in heads for sense in head.senses[head.nouns].tolist()]
    senses = space.graph.connection.one(query("category"), ids=nouns, least=MIN_PRIOR, most=MAX_TYPICAL)
    typical = space.inventory.vectors(np.array(senses["typical"], int))
    typical = typical[typical.any(axis=1)]
    return Category(typical, frozenset(senses["members"])) if len(typical) >= MIN_TYPICAL else None


def of_common_words(space: Space, letter: str = "") -> Category:
    """The category of a letter, or of a list with no known word. Its typical members are the commonest words."""
    words = content_words(space.graph)
    commonest = words[np.argsort(-space.graph.lexicon.frequency[words], kind="stable")[:MAX_TYPICAL]]
    return Category(word_vectors(space.of_words(commonest)), letter=letter)


def around(space: Space, responses: Sequence[str]) -> Category:
    """The category of a list that WordNet cannot place. Its typical members are the words nearest to the list's."""
    ids = space.ids(responses)
    said, near = (
        space.of_words(ids),
        space.near(space.layers[0].units(ids).sum(axis=0, keepdims=True), MAX_TYPICAL),
    )
    if not said or len(near) < MIN_TYPICAL:
        return of_common_words(space)
    return Category(word_vectors(near, word_vectors(said).mean(axis=0)))
