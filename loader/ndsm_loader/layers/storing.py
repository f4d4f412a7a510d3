"""Puts a layer into a store: its edges, its profiles and its entry in the manifest."""

from collections.abc import Iterable
from itertools import compress, islice
from typing import Any

import numpy as np
import polars as pl

from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.measures.nearest import Candidates, cosines, nearest
from ndsm_loader.progress import stage
from ndsm_loader.store.codecs import pack_vector
from ndsm_loader.store.manifest import LayerEntry, Shape
from ndsm_loader.store.schema import NEAR_RANKS, Key, edge_types, layer_arrays
from ndsm_loader.text.lexicon import Lexicon

SHAPE_RANKS = 10


def store_words(writer: StoreWriter, lexicon: Lexicon, **properties: Any) -> None:
    writer.words(pl.DataFrame({"name": lexicon.names, "frequency": lexicon.frequency, **properties}))
    writer.blob(Key.LEXICON, lexicon.to_bytes())


def shape_of(ids: np.ndarray, lexicon: Lexicon) -> Shape:
    """Degrees, hubs and components of the graph of each word's ten nearest."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    starts, ranks = np.nonzero(ids[:, :SHAPE_RANKS] >= 0)
    ends = ids[starts, ranks]
    degrees, linked = np.bincount(ends, minlength=len(ids)), np.union1d(starts, ends)
    labels = connected_components(
        csr_array((np.ones(len(ends), bool), (starts, ends)), (len(ids),) * 2), directed=False
    )[1]
    sizes = np.unique_counts(labels[linked]).counts
    hubs = (
        word
        for word in np.argsort(-degrees, kind="stable")
        if degrees[word] and lexicon.names[word] not in lexicon.offensive
    )
    return {
        "ranks": SHAPE_RANKS,
        "median_in_degree": float(np.median(degrees)),
        "most_in_degree": int(degrees.max()),
        "unreached": int((degrees == 0).sum()),
        "components": len(sizes),
        "largest_component": int(sizes.max(initial=0)),
        "hubs": {lexicon.names[word]: int(degrees[word]) for word in islice(hubs, SHAPE_RANKS)},
    }


def store_edges(
    writer: StoreWriter, layer: str, rows: Iterable[Candidates], lexicon: Lexicon, depth: int
) -> LayerEntry:
    """Store each word's nearest `depth` candidates as edges. Returns what the manifest says of them."""
    with stage(f"Finding {layer} neighbours", len(lexicon)) as advance:
        found = nearest(((advance(1), row)[1] for row in rows), lexicon.alphabetical, depth)
        for kind, ranks in zip(
            edge_types(layer), (slice(0, NEAR_RANKS), slice(NEAR_RANKS, None)), strict=True
        ):
            ids, weights = found.ids[:, ranks], found.weights[:, ranks]
            present = ids >= 0
            start = np.repeat(np.arange(len(ids), dtype=np.int32), present.sum(axis=1))
            rank = np.broadcast_to(np.arange(ids.shape[1], dtype=np.int32) + ranks.start + 1, ids.shape)
            properties = pl.DataFrame({"weight": weights[present], "rank": rank[present]})
            writer.edges(kind, start, ids[present], properties)
    return {
        "depth": found.ids.shape[1],
        "cut": found.cut,
        "edges": int((found.ids >= 0).sum()),
        "shape": shape_of(found.ids, lexicon),
    }


def store_profiles(
    writer: StoreWriter, layer: str, present: np.ndarray, profiles: Iterable[bytes], **extra: np.ndarray
) -> int:
    """Store which words a layer has, and the profile of each of those. Returns their number."""
    writer.arrays(layer_arrays(layer), present=present, **extra)
    writer.records(layer, zip(np.flatnonzero(present).tolist(), profiles, strict=True))
    return int(present.sum())


def store_vector_layer(
    writer: StoreWriter, layer: str, vectors: np.ndarray, lexicon: Lexicon, depth: int, **extra: np.ndarray
) -> LayerEntry:
    """Store a layer whose S is the cosine of two words' vectors. A zero row is a word that the layer lacks."""
    edges = store_edges(writer, layer, cosines(vectors), lexicon, depth)
    present = np.count_nonzero(vectors, axis=1) > 0
    words = store_profiles(writer, layer, present, map(pack_vector, compress(vectors, present)), **extra)
    return {"kind": "vectors", "words": words, "dimensions": vectors.shape[1], "measure": "cosine", **edges}
