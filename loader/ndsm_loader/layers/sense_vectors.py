"""A vector for each sense, from the network's vectors of the words that name and define it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from ndsm.core.measures.nearest import to_unit
from ndsm.core.measures.sif import sif_weight
from ndsm.core.text.lexicon import UNKNOWN, Lexicon
from ndsm.core.threads import blocks, in_threads
from ndsm.core.wordnet.database import WordNet

DIMENSIONS = 236
"""At 8 bits each, this many fill two of the blocks in which Neo4j stores an array."""
WORDS_WEIGHT, EXAMPLES_WEIGHT = 1.15, 0.4
"""A synset's words and its examples weigh this much, where its definition weighs 1."""
LINK_WEIGHTS = {
    **dict.fromkeys(("HYPERNYM", "SIMILAR_TO", "VERB_GROUP", "SEE_ALSO", "DERIVATION", "PERTAINYM"), 1.0),
    **dict.fromkeys(("INSTANCE_OF", "ENTAILS", "CAUSES"), 0.5),
}
HYPONYM_WEIGHT = 0.5
WHITENING = 0.2
"""Each principal component is divided by its variance to this power, which brings out the finer distinctions."""
MIN_KNOWN_SHARE = 0.3
"""A sense has a vector of its own if the network has this share of the content words that name and define it."""
SENSES_PER_BLOCK = 8192
_RUN = re.compile(r"\w[\w'-]*")


def link_matrix(wordnet: WordNet, weights: Mapping[str, float]) -> csr_array:
    """For each two senses, the largest weight of a link from the first to the second."""
    shape = (len(wordnet.synsets),) * 2
    matrix = csr_array(shape, dtype=np.float32)
    for kind, weight in weights.items():
        ends = np.array(wordnet.links.get(kind, ()), np.int32).reshape(-1, 2).T
        matrix = matrix.maximum(csr_array((np.full(ends.shape[1], weight, np.float32), tuple(ends)), shape))
    return matrix


def flattened(rows: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """The row of each word in some rows of words, and those words."""
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), list(map(len, rows)))
    return owners, np.fromiter(chain.from_iterable(rows), np.int32)


class Glosses(NamedTuple):
    """For each synset, the network's words among its `names`, its definition and its examples, by SIF weight."""

    names: csr_array
    definitions: csr_array
    examples: csr_array
    covered: np.ndarray

    @classmethod
    def of(cls, wordnet: WordNet, lexicon: Lexicon, vectors: np.ndarray) -> "Glosses":
        """Only the words that have `vectors` count."""
        shape, present = (len(wordnet.synsets), len(lexicon)), np.count_nonzero(vectors, axis=1) > 0

        @cache
        def content(run: str) -> list[int]:
            return [token.id for token in lexicon.split(run, guess=False) if not token.stop]

        def bags(texts: Iterable[str]) -> tuple[csr_array, np.ndarray]:
            """Each text's SIF weights, and two counts of its content words: those with vectors, and all."""
            owners, words = flattened(
                [[word for run in _RUN.findall(text) for word in content(run)] for text in texts]
            )
            known = (words != UNKNOWN) & present[words]
            weights = sif_weight(lexicon.frequency[words[known]]).astype(np.float32)
            counts = [np.bincount(rows, minlength=shape[0]) for rows in (owners[known], owners)]
            return csr_array((weights, (owners[known], words[known])), shape), np.stack(counts)

        names, in_names = bags(" ".join(synset.words) for synset in wordnet.synsets)
        definitions, in_definitions = bags(synset.definition for synset in wordnet.synsets)
        examples, _ = bags(" ".join(synset.examples) for synset in wordnet.synsets)
        known, total = in_names + in_definitions
        return cls(names, definitions, examples, (known >= MIN_KNOWN_SHARE * total) & (known > 0))

    def beside(self, other: "Glosses") -> "Glosses":
        """The same synsets' glosses in two vocabularies, with the other's words numbered after these."""
        names, definitions, examples = (hstack(both, "csr") for both in zip(self[:3], other[:3], strict=True))
        return Glosses(names, definitions, examples, self.covered | other.covered)


def sense_vectors(wordnet: WordNet, glosses: Glosses, words: np.ndarray, others: Sequence[int]) -> np.ndarray:
    """Unit vectors for the synsets, and then for `others`, which are words that WordNet lacks.

    `words` has a row for each of the network's words. A sense with no evidence gets a zero row. The centre and the
    axes are those of WordNet's senses or, as an ontology alone covers too little, of the words.
    """
    covered, parts = glosses.covered, blocks(len(wordnet.synsets), SENSES_PER_BLOCK)
    glossed = np.empty((len(covered), words.shape[1]), np.float32)

    def fill(rows: slice) -> None:
        glossed[rows] = to_unit(
            WORDS_WEIGHT * to_unit(glosses.names[rows] @ words)
            + to_unit(glosses.definitions[rows] @ words)
            + EXAMPLES_WEIGHT * to_unit(glosses.examples[rows] @ words)
        )

    in_threads(fill, parts)
    basis, used = (glossed, covered) if wordnet.senses else (words, words.any(axis=1))
    centre = used.astype(np.float32) @ basis / max(used.sum(), 1)
    for rows in parts:
        glossed[rows] = to_unit(glossed[rows] - centre) * covered[rows, None]
    links = link_matrix(wordnet, LINK_WEIGHTS) + link_matrix(wordnet, {"HYPERNYM": HYPONYM_WEIGHT}).T.tocsr()

    def smoothed(rows: slice) -> np.ndarray:
        return to_unit(glossed[rows] + to_unit(links[rows] @ glossed))

    axes = _principal_axes(
        smoothed(slice(None, None, 4)) if wordnet.senses else to_unit(words[used] - centre)
    )
    return np.vstack(
        [
            *in_threads(lambda rows: to_unit(smoothed(rows) @ axes), parts),
            to_unit((words[list(others)] - centre) @ axes),
        ]
    )


def gloss_vectors(wordnet: WordNet, glosses: Glosses, vectors: np.ndarray) -> np.ndarray:
    """For each of the network's words, the direction of the senses whose glosses mention it.

    So "coffee" lies towards cups and cafés. A sense weighs log(2 + its tagged count).
    """
    mentions = glosses.names + glosses.definitions + glosses.examples
    synsets = np.array([sense.synset for sense in wordnet.senses], int)
    uses = np.bincount(synsets, [sense.times for sense in wordnet.senses], len(wordnet.synsets))
    weights = np.log(2 + uses) / np.maximum(np.sqrt(mentions.power(2).sum(axis=1)), 1e-9)
    directions = to_unit((mentions * weights[:, None].astype(np.float32)).T.tocsr() @ vectors[: len(uses)])
    mentioned = directions.any(axis=1, keepdims=True)
    return to_unit(directions - directions.sum(axis=0) / max(mentioned.sum(), 1) * mentioned).astype(
        np.float32
    )


def _principal_axes(sample: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    variances, axes = variances[::-1][:DIMENSIONS], axes[:, ::-1][:, :DIMENSIONS]
    relative = np.maximum(variances / max(variances[0], 1e-12), 1e-3)
    return (axes / relative**WHITENING).astype(np.float32)
