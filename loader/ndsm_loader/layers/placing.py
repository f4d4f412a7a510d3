"""Places the words of a vocabulary that its wordnet lacks: by a compound's parts, or else by their neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ndsm.core.measures.nearest import COSINES_PER_BLOCK, MIN_SIMILARITY, best_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.threads import blocks
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.core.wordnet.own_entries import OwnEntries, told_parts
from ndsm_loader.layers.sense_vectors import side_by_side

NEIGHBOURS, NAMED_NEIGHBOURS = 10, 3


class Placement(NamedTuple):
    """A word's meaning as a weighted mix of entries, and how a note tells that. A compound is a kind of its `head`."""

    word: int
    entries: Mapping[str, float]
    told: str
    head: str | None = None


def placements(
    words: Sequence[int], lexicon: Lexicon, dictionary: Dictionary, spaces: Mapping[str, np.ndarray]
) -> list[Placement]:
    """`spaces` has each vector layer's vectors. A word that nothing places is left out."""
    entries, placed = OwnEntries(lexicon, dictionary), {}
    for word in words:
        if parts := entries.parts(lexicon.names[word]):
            weights = dict.fromkeys((part.entry for part in parts), 1.0)
            told = told_parts(part.word for part in parts)
            placed[word] = Placement(word, weights, told, parts[-1].entry)
    rest = np.array([word for word in words if word not in placed], int)
    return [*placed.values(), *(_by_neighbours(rest, entries, spaces) if spaces else ())]


def _by_neighbours(
    words: np.ndarray, entries: OwnEntries, spaces: Mapping[str, np.ndarray]
) -> Iterator[Placement]:
    """Each layer has an equal say in which of the wordnet's words are nearest."""
    lexicon, vectors = entries.lexicon, side_by_side(spaces.values())
    content = np.flatnonzero(~lexicon.stop & ~lexicon.negation).tolist()
    listed = {word: found.entry for word in content if (found := entries.find(lexicon.names[word]))}
    anchors = np.array(list(listed), int)
    directions = vectors[anchors].T
    for block in blocks(len(words) if listed else 0, COSINES_PER_BLOCK // max(len(anchors), 1)):
        nearest, cosines = best_of(vectors[words[block]] @ directions, min(NEIGHBOURS, len(anchors)))
        for word, others, weights in zip(words[block].tolist(), anchors[nearest], cosines, strict=True):
            if near := others[weights > MIN_SIMILARITY].tolist():
                layers = [name for name, space in spaces.items() if space[word].any()]
                named = [
                    lexicon.names[other] for other in near if lexicon.names[other] not in lexicon.offensive
                ]
                told = f"its neighbours in the {' and '.join(layers)} layer{'s' * (len(layers) > 1)}"
                mix = dict(zip(map(listed.__getitem__, near), weights.tolist(), strict=False))
                yield Placement(word, mix, f"{told}, such as {', '.join(named[:NAMED_NEIGHBOURS])}")
