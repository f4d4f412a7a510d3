"""Places the words of a vocabulary that its wordnet lacks: by a compound's parts, or else by their neighbours."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ndsm.core.measures.nearest import COSINES_PER_BLOCK, best_of, unit
from ndsm.core.store.senses import entry_of
from ndsm.core.threads import blocks, cached_property
from ndsm.core.wordnet.own_entries import OwnEntries, told_parts

NEIGHBOURS, NAMED_NEIGHBOURS = 10, 3
TRIED_WORDS = 3_000
"""A limit on the wordnet's own words on which a layer is tried."""
CHANCE = 0.01
"""A word is placed rightly if it lands nearer to its true meaning than all but this share of the other words do."""


class Placement(NamedTuple):
    """A word's meaning as an even mix of entries, and how a note tells that. A compound is a kind of its `head`."""

    word: int
    entries: list[str]
    told: str
    head: str | None = None


@dataclass(frozen=True)
class Neighbourhoods:
    """One layer's unit `vectors`. `meanings` has a unit vector for each of the wordnet's words, and else zeros."""

    layer: str
    vectors: np.ndarray
    meanings: np.ndarray

    @cached_property
    def _listed(self) -> np.ndarray:
        return np.flatnonzero(self.vectors.any(axis=1) & self.meanings.any(axis=1))

    def around(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The wordnet's words that are nearest to each of some words, other than itself, and their mean meaning."""
        listed, nearest = self._listed, np.zeros((len(words), NEIGHBOURS), int)
        directions = self.vectors[listed].T
        for block in blocks(len(words), COSINES_PER_BLOCK // len(listed)):
            cosines = np.where(words[block, None] == listed, -1, self.vectors[words[block]] @ directions)
            nearest[block] = listed[best_of(cosines, NEIGHBOURS)[0]]
        return nearest, np.array([self.meanings[near].mean(axis=0) for near in nearest])

    @cached_property
    def trial(self) -> tuple[int, float]:
        """Places the wordnet's own words as if it lacked them.

        The more that a word's neighbours agree, the longer their mean is. This gives the most by which right places
        can outnumber wrong ones, and the least length of a mean that does that.
        """
        if len(self._listed) <= NEIGHBOURS:
            return 0, np.inf
        words = self._listed[:: len(self._listed) // TRIED_WORDS + 1]
        means = self.around(words)[1]
        fits = means @ self.meanings[words].T
        is_right = (fits > fits.diagonal()[:, None]).mean(axis=1) <= CHANCE
        lengths = np.linalg.norm(means, axis=1)
        order = np.argsort(-lengths, kind="stable")
        leads = np.append(0, np.where(is_right[order], 1, -1).cumsum())
        return int(leads.max()), float(np.append(np.inf, lengths[order])[leads.argmax()])


def placements(
    entries: OwnEntries, meanings: np.ndarray, spaces: Mapping[str, np.ndarray]
) -> list[Placement]:
    """Of the content words with no sense in either language. A word that nothing places is left out.

    `spaces` has each vector layer's vectors. The layer that does best in its trial is asked first.
    """
    lexicon, lacking = entries.lexicon, dict[str, int]()
    for word in np.flatnonzero(~lexicon.stop & ~lexicon.negation).tolist():
        if word not in entries.of_words and not entries.dictionary.candidates(
            entry := entry_of(lexicon.names[word])
        ):
            lacking.setdefault(entry, word)  # Two words that differ only in case are one entry.
    placed = {
        word: Placement(
            word, [part.entry for part in parts], told_parts([part.word for part in parts]), parts[-1].entry
        )
        for word in lacking.values()
        if (parts := entries.parts(lexicon.names[word]))
    }
    layers = [
        Neighbourhoods(name, unit(space.astype(np.float32)), meanings) for name, space in spaces.items()
    ]
    for layer in sorted(layers, key=lambda layer: -layer.trial[0]):
        rest = [word for word in lacking.values() if word not in placed and layer.vectors[word].any()]
        placed |= {placement.word: placement for placement in _by_neighbours(rest, layer, entries)}
    return list(placed.values())


def _by_neighbours(words: list[int], layer: Neighbourhoods, entries: OwnEntries) -> Iterator[Placement]:
    if not (words and layer.trial[0]):
        return
    lexicon, (nearest, means) = entries.lexicon, layer.around(np.array(words))
    for word, near, length in zip(words, nearest.tolist(), np.linalg.norm(means, axis=1), strict=True):
        if length >= layer.trial[1]:
            named = [lexicon.names[other] for other in near if lexicon.names[other] not in lexicon.offensive]
            told = f"its neighbours in the {layer.layer} layer, such as {', '.join(named[:NAMED_NEIGHBOURS])}"
            yield Placement(word, [entries.of_words[other] for other in near], told)
