"""Explicit semantic analysis (Gabrilovich and Markovitch 2007): a word is its tf-idf over the documents."""

from itertools import starmap

import numpy as np
from scipy.sparse import csr_array, vstack

from ndsm.core.measures.nearest import sparse_unit
from ndsm.core.progress import stage
from ndsm.core.store.codecs import pack_sparse
from ndsm.core.threads import BLOCK_CELLS, blocks
from ndsm_loader.corpus.counting import count_spans
from ndsm_loader.corpus.passes import TokenisedCorpus
from ndsm_loader.corpus.shards import STARTS_DOCUMENT
from ndsm_loader.corpus.streams import Stream
from ndsm_loader.layers.draft import Draft, rows_of

KEPT_DOCUMENTS = 400
"""A word keeps only its strongest documents, as in the paper."""


def _document_counts(stream: Stream, words: int) -> csr_array:
    """Row 0 is the rest of a document that began in an earlier shard."""
    bounds = np.concatenate([[0], np.flatnonzero(stream.flags & STARTS_DOCUMENT), [len(stream.words)]])
    documents = len(bounds) - 1
    return count_spans(np.arange(documents), bounds[:-1], bounds[1:], stream.words, (documents, words))


def esa_vectors(counts: csr_array) -> csr_array:
    """From documents by words to each word's unit vector: (1 + log tf) × idf, with each document at length 1."""
    weights = counts.astype(np.float32)
    doc_freq = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log(counts.shape[0] / doc_freq[counts.indices])
    weights.data = ((1 + np.log(weights.data)) * idf).astype(np.float32)
    weights = sparse_unit(weights).T.tocsr()
    for _, values in rows_of(weights):
        values[np.argsort(values, kind="stable")[:-KEPT_DOCUMENTS]] = 0
    weights.eliminate_zeros()
    return sparse_unit(weights)


def add_esa(draft: Draft, text: TokenisedCorpus) -> None:
    parts: list[csr_array] = []
    with stage("Counting the documents"):
        for part in text.workers.map(_document_counts, text.streams, len(text.lexicon)):
            if parts:
                parts[-1:] = parts[-1][:-1], parts[-1][-1:] + part[:1]
            if part.shape[0] > 1:
                parts.append(part[1:])
        vectors = esa_vectors(vstack(parts, "csr"))

    words, transposed = vectors.shape[0], vectors.T.tocsr()
    cosines = (
        row for block in blocks(words, BLOCK_CELLS // words) for row in rows_of(vectors[block] @ transposed)
    )
    draft.add_edges(
        "esa",
        {"kind": "sparse", "measure": "cosine", "kept": KEPT_DOCUMENTS, "dimensions": vectors.shape[1]},
        cosines,
    )
    draft.add_profiles("esa", np.diff(vectors.indptr) > 0, starmap(pack_sparse, rows_of(vectors)))
