"""Which senses a word usually has when it stands alone."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.store.senses import CATEGORIES
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import NOUN, Mention, mention_finder

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SenseWeights = Mapping[int, float]
"""How usual each of a word's senses is, with 1 for its likeliest."""
MIN_USUAL = 0.45
"""A usual sense has at least this weight."""
CONCRETE = [
    CATEGORIES.index(f"noun.{name}") for name in "animal artifact body food object plant substance".split()
]


def sole_mention(graph: Graph, text: str) -> Mention | None:
    """The one word or entry that a text is."""
    return mention_finder(graph)(text).sole


def sense_priors(graph: Graph, mention: Mention) -> np.ndarray:
    """The probability of each of a mention's candidate senses, in any part of speech that it was asked for."""
    pos = inventory_of(graph).index.pos[mention.candidates.senses]
    priors = mention.candidates.priors * np.array(mention.pos_weights)[pos]
    return priors / priors.sum()


def sense_weights(graph: Graph, mention: Mention) -> SenseWeights:
    priors = sense_priors(graph, mention)
    weights = zip(mention.candidates.senses.tolist(), (priors / priors.max()).tolist(), strict=True)
    return {sense: ratio for sense, ratio in weights if ratio}


def main_sense_weights(graph: Graph, mention: Mention) -> SenseWeights:
    """The senses that a reader gives a word alone, in one part of speech, with the likeliest first at 1.

    WordNet's counts are of running prose. With no text around it, a word is read as a thing if it is often one,
    so a usual concrete sense goes before an abstract one.
    """
    index, (senses, priors, *_) = inventory_of(graph).index, mention.candidates
    pos, concrete = index.pos[senses], np.isin(index.categories[senses], CONCRETE)
    is_thing = priors[concrete].max(initial=0) >= MIN_USUAL * priors.max()
    kept = pos == (NOUN if is_thing else np.bincount(pos, priors**2).argmax())
    if is_thing and not concrete[np.argmax(priors * kept)]:
        kept = concrete
    senses, weights = senses[kept], priors[kept] / priors[kept].max()
    order = np.argsort(-weights, kind="stable")
    return dict(zip(senses[order].tolist(), weights[order].tolist(), strict=True))


def weight_matrix(rows: Sequence[SenseWeights]) -> tuple[np.ndarray, "csr_array"]:
    """Some words' senses, and their weights, with a row for each word and a column for each of those senses."""
    from scipy.sparse import csr_array

    senses, columns = np.unique(np.array([sense for row in rows for sense in row], int), return_inverse=True)
    weights = np.array([ratio for row in rows for ratio in row.values()], np.float32)
    return senses, csr_array((weights, columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(senses)))
