"""A vector for each of WordNet's senses, from the network's vectors of the words that name and define it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from ndsm_loader.measures.nearest import to_unit
from ndsm_loader.measures.sif import sif_weight
from ndsm_loader.text.lexicon import UNKNOWN, Lexicon
from ndsm_loader.threads import in_threads
from ndsm_loader.wordnet.database import WordNet

DIMENSIONS = 256
WORDS_WEIGHT, DEFINITION_WEIGHT, EXAMPLES_WEIGHT = 1.15, 1.0, 0.4
LINK_WEIGHTS = {
    **dict.fromkeys(("HYPERNYM", "SIMILAR_TO", "VERB_GROUP", "SEE_ALSO", "DERIVATION", "PERTAINYM"), 1.0),
    **dict.fromkeys(("INSTANCE_OF", "ENTAILS", "CAUSES"), 0.5),
}
HYPONYM_WEIGHT = 0.5
WHITENING = 0.2
"""Each principal component is divided by its variance to this power, which brings out the finer distinctions."""
LEAST_KNOWN = 0.3
"""A sense has a vector of its own if the network has this share of the content words that name and define it."""
BLOCK_ROWS = 8192
_RUN = re.compile(r"\w[\w'-]*")


def link_matrix(wordnet: WordNet, weights: Mapping[str, float]) -> csr_array:
    """For each two senses, the largest weight of a link from the first to the second."""
    shape = (len(wordnet.synsets),) * 2
    matrix = csr_array(shape, dtype=np.float32)
    for kind, weight in weights.items():
        ends = np.array(wordnet.links[kind], np.int32).reshape(-1, 2).T
        matrix = matrix.maximum(csr_array((np.full(ends.shape[1], weight, np.float32), tuple(ends)), shape))
    return matrix


@dataclass(frozen=True)
class Glosses:
    """For each synset, the network's words among its `names`, its definition and its examples, by SIF weight."""

    names: csr_array
    definitions: csr_array
    examples: csr_array
    covered: np.ndarray

    @classmethod
    def of(cls, wordnet: WordNet, lexicon: Lexicon, present: np.ndarray) -> "Glosses":
        """`present` says which words have a vector."""

        @cache
        def content(run: str) -> list[int]:
            return [token.id for token in lexicon.split(run, guess=False) if not token.stop]

        def bags(texts: Iterable[str]) -> tuple[csr_array, np.ndarray]:
            """Also how many of each text's content words have vectors, and how many it has in all."""
            rows = [[word for run in _RUN.findall(text) for word in content(run)] for text in texts]
            totals = np.fromiter(map(len, rows), np.int32, len(rows))
            words = np.fromiter(chain.from_iterable(rows), np.int32)
            known = (words != UNKNOWN) & present[words]
            owners = np.repeat(np.arange(len(rows), dtype=np.int32), totals)[known]
            weights = sif_weight(lexicon.frequency[words[known]]).astype(np.float32)
            matrix = csr_array((weights, (owners, words[known])), (len(rows), len(lexicon)))
            return matrix, np.stack([np.bincount(owners, minlength=len(rows)), totals])

        names, in_names = bags(" ".join(synset.words) for synset in wordnet.synsets)
        definitions, in_definitions = bags(synset.definition for synset in wordnet.synsets)
        examples, _ = bags(" ".join(synset.examples) for synset in wordnet.synsets)
        known, total = in_names + in_definitions
        return cls(names, definitions, examples, (known >= LEAST_KNOWN * total) & (known > 0))


def sense_vectors(wordnet: WordNet, glosses: Glosses, words: np.ndarray, others: Sequence[int]) -> np.ndarray:
    """Unit vectors for the synsets, and then for `others`, which are words that WordNet lacks.

    `words` has a row for each of the network's words. A sense with no evidence gets a zero row.
    """
    covered, blocks = glosses.covered, _blocks(len(wordnet.synsets))
    own = np.empty((len(covered), words.shape[1]), np.float32)

    def fill(rows: slice) -> None:
        own[rows] = to_unit(
            WORDS_WEIGHT * to_unit(glosses.names[rows] @ words)
            + DEFINITION_WEIGHT * to_unit(glosses.definitions[rows] @ words)
            + EXAMPLES_WEIGHT * to_unit(glosses.examples[rows] @ words)
        )

    in_threads(fill, blocks)
    centre = covered.astype(np.float32) @ own / max(covered.sum(), 1)
    for rows in blocks:
        own[rows] = to_unit(own[rows] - centre) * covered[rows, None]
    links = link_matrix(wordnet, LINK_WEIGHTS) + link_matrix(wordnet, {"HYPERNYM": HYPONYM_WEIGHT}).T.tocsr()

    def smoothed(rows: slice) -> np.ndarray:
        return to_unit(own[rows] + to_unit(links[rows] @ own))

    axes = _principal_axes(smoothed(slice(None, None, 4)))
    return np.vstack(
        [
            *in_threads(lambda rows: to_unit(smoothed(rows) @ axes), blocks),
            to_unit((words[others] - centre) @ axes),
        ]
    )


def gloss_vectors(wordnet: WordNet, glosses: Glosses, vectors: np.ndarray) -> np.ndarray:
    """For each of the network's words, the direction of the senses whose glosses mention it.

    So "coffee" lies towards cups and cafés. A sense weighs log(2 + its tagged count).
    """
    mentions = glosses.names + glosses.definitions + glosses.examples
    synsets = [sense.synset for sense in wordnet.senses]
    uses = np.bincount(synsets, [sense.times for sense in wordnet.senses], len(wordnet.synsets))
    weights = np.log(2 + uses) / np.maximum(np.sqrt(mentions.power(2).sum(axis=1)), 1e-9)
    found = to_unit((mentions * weights[:, None].astype(np.float32)).T.tocsr() @ vectors[: len(uses)])
    mentioned = np.count_nonzero(found, axis=1)[:, None] > 0
    return to_unit(found - found.sum(axis=0) / max(mentioned.sum(), 1) * mentioned).astype(np.float32)


def _blocks(rows: int) -> list[slice]:
    return [slice(start, min(start + BLOCK_ROWS, rows)) for start in range(0, rows, BLOCK_ROWS)]


def _principal_axes(sample: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    variances, axes = variances[::-1][:DIMENSIONS], axes[:, ::-1][:, :DIMENSIONS]
    relative = np.maximum(variances / max(variances[0], 1e-12), 1e-3)
    return (axes / relative**WHITENING).astype(np.float32)
