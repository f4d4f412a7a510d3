"""A vector for each of WordNet's senses, from the network's vectors of the words that name and define it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from ndsm_loader.measures.nearest import unit
from ndsm_loader.measures.sif import sif_weight
from ndsm_loader.text.lexicon import UNKNOWN, Lexicon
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


def link_matrix(wordnet: WordNet, weights: Mapping[str, float]) -> csr_array:
    """For each two senses, the largest weight of a link from the first to the second."""
    shape = (len(wordnet.synsets),) * 2
    matrix = csr_array(shape, dtype=np.float32)
    for kind, weight in weights.items():
        ends = np.array(wordnet.links[kind], np.int32).reshape(-1, 2).T
        matrix = matrix.maximum(csr_array((np.full(ends.shape[1], weight, np.float32), tuple(ends)), shape))
    return matrix


def sense_vectors(wordnet: WordNet, lexicon: Lexicon, words: np.ndarray, others: Sequence[int]) -> np.ndarray:
    """Unit vectors for the synsets, and then for `others`, which are words that WordNet lacks.

    `words` has a row for each of the lexicon's words. A sense with no evidence gets a zero row.
    """
    synsets, present = wordnet.synsets, np.append(words.any(axis=1), False)
    names, names_known = _bags((" ".join(synset.words) for synset in synsets), lexicon, present)
    definitions, definitions_known = _bags((synset.definition for synset in synsets), lexicon, present)
    examples, _ = _bags((" ".join(synset.examples) for synset in synsets), lexicon, present)
    known, total = (names_known + definitions_known).T
    covered = (known >= LEAST_KNOWN * total) & (known > 0)
    own = np.empty((len(synsets), words.shape[1]), np.float32)
    for rows in _blocks(len(synsets)):
        own[rows] = unit(
            WORDS_WEIGHT * unit(names[rows] @ words)
            + DEFINITION_WEIGHT * unit(definitions[rows] @ words)
            + EXAMPLES_WEIGHT * unit(examples[rows] @ words)
        )
    centre = covered.astype(np.float32) @ own / max(covered.sum(), 1)
    for rows in _blocks(len(synsets)):
        own[rows] = unit(own[rows] - centre) * covered[rows, None]
    links = link_matrix(wordnet, LINK_WEIGHTS) + link_matrix(wordnet, {"HYPERNYM": HYPONYM_WEIGHT}).T.tocsr()

    def smoothed(rows: slice) -> np.ndarray:
        return unit(own[rows] + unit(links[rows] @ own))

    axes = _principal_axes(smoothed(slice(None, None, 4)))
    blocks = [*map(smoothed, _blocks(len(synsets))), unit(words[others] - centre)]
    return np.vstack([unit(block @ axes) for block in blocks])


def _blocks(rows: int) -> list[slice]:
    return [slice(start, min(start + BLOCK_ROWS, rows)) for start in range(0, rows, BLOCK_ROWS)]


def _bags(texts: Iterable[str], lexicon: Lexicon, present: np.ndarray) -> tuple[csr_array, np.ndarray]:
    """Each text's content words, by their SIF weights; and how many of them have vectors, of how many in all."""

    @cache
    def content(run: str) -> list[int]:
        return [token.id for token in lexicon.split(run, guess=False) if not token.stop]

    rows = [[word for run in re.findall(r"\w[\w'-]*", text) for word in content(run)] for text in texts]
    totals = np.fromiter(map(len, rows), np.int32, len(rows))
    words = np.fromiter((word for row in rows for word in row), np.int32)
    known = (words != UNKNOWN) & present[words]
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), totals)[known]
    weights = sif_weight(lexicon.frequency[words[known]]).astype(np.float32)
    bags = csr_array((weights, (owners, words[known])), (len(rows), len(lexicon)))
    return bags, np.stack([np.bincount(owners, minlength=len(rows)), totals], axis=1)


def _principal_axes(sample: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    variances, axes = variances[::-1][:DIMENSIONS], axes[:, ::-1][:, :DIMENSIONS]
    relative = np.maximum(variances / max(variances[0], 1e-12), 1e-3)
    return (axes / relative**WHITENING).astype(np.float32)
