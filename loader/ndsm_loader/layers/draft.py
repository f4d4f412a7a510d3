"""A network while it is being built. Each layer adds edges, profiles and an entry in the manifest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress, pairwise, starmap
from typing import Any, cast

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ndsm.core.measures import topology
from ndsm.core.measures.nearest import SimilarityRow, cosines, nearest
from ndsm.core.progress import stage
from ndsm.core.store.codecs import pack_counts
from ndsm.core.store.manifest import LayerEntry, Manifest, Shape
from ndsm.core.store.schema import NEAR_RANKS, edge_types, layer_arrays, spreading_ranks
from ndsm.core.text.lexicon import Lexicon
from ndsm_loader.config import Recipe
from ndsm_loader.layers.writer import StoreWriter, Writer, vector_column
from ndsm_loader.sources.given import Given

SHAPE_RANKS = 10


def rows_of(matrix: csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The columns and the values of each row, as views of the matrix."""
    for start, end in pairwise(matrix.indptr.tolist()):
        yield matrix.indices[start:end], matrix.data[start:end]


def store_ranked_edges(
    writer: Writer, layer: str, ids: np.ndarray, weights: np.ndarray, skipped: int = 0
) -> None:
    """Store a layer's edges past the first `skipped` of each word. A row of `ids` is padded with -1."""
    sources, ranks = np.broadcast_arrays(*np.indices(ids.shape, np.int32, sparse=True))
    _store(writer, layer, sources, ids, weights, ranks, (ids >= 0) & (ranks >= skipped))


def _store(
    writer: Writer,
    layer: str,
    sources: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    ranks: np.ndarray,
    stored: np.ndarray | bool = True,
) -> None:
    near = ranks < NEAR_RANKS
    for kind, cells in zip(edge_types(layer), (stored & near, stored & ~near), strict=True):
        properties = pl.DataFrame({"weight": weights[cells], "rank": ranks[cells] + 1})
        writer.edges(kind, sources[cells], targets[cells], properties)


@dataclass
class Draft:
    """`spaces` keeps the vector layers' matrices for the senses. `phrases` holds the corpus's collocations."""

    writer: StoreWriter
    recipe: Recipe
    manifest: Manifest
    given: Given
    lexicon: Lexicon = field(init=False)
    spaces: dict[str, np.ndarray] = field(default_factory=dict)
    phrases: csr_array | None = None

    def add_words(self, lexicon: Lexicon) -> None:
        """Set the vocabulary. Call this first."""
        self.lexicon = lexicon
        self.manifest.words = len(lexicon)
        columns = {
            "name": lexicon.names,
            "frequency": lexicon.frequency,
            "id": range(len(lexicon)),
        }
        self.writer.nodes("Word", pl.DataFrame(columns))

    def add_edges(self, layer: str, entry: LayerEntry, rows: Iterable[SimilarityRow]) -> None:
        """Begin a layer: each word's nearest candidates become its edges."""
        lexicon = self.lexicon
        with stage(f"Finding {layer} neighbours", len(lexicon)) as advance:
            ids, weights, cut = nearest(rows, lexicon.alphabetical, self.recipe.depth_of(layer), advance)
            store_ranked_edges(self.writer, layer, ids, weights)
        exists, depth = ids >= 0, ids.shape[1]
        cells = exists & (np.arange(depth) < spreading_ranks(layer, depth))
        self.cache_edges(layer, np.append(0, cells.sum(axis=1).cumsum()), ids[cells], weights[cells])
        links = topology.word_links(ids, lexicon.frequency, ~(lexicon.stop | lexicon.negation))
        self._describe(layer, entry | {"depth": depth, "cut": cut, "edges": int(exists.sum())}, ids, links)

    def add_given_edges(self, layer: str, entry: LayerEntry, matrix: csr_array) -> None:
        """A whole layer, with an edge for each cell of a matrix. One word may have far more than the others."""
        cells, words = matrix.tocoo(), len(self.lexicon)
        order = np.lexsort((self.lexicon.alphabetical[cells.col], -cells.data, cells.row))
        sources, targets, weights = cells.row[order], cells.col[order], cells.data[order]
        ranks = (np.arange(len(order)) - matrix.indptr[sources]).astype(np.int32)
        _store(self.writer, layer, sources, targets, weights, ranks)
        self.cache_edges(layer, matrix.indptr, targets, weights)
        nearest_ids, near = np.full((words, SHAPE_RANKS), -1), ranks < SHAPE_RANKS
        nearest_ids[sources[near], ranks[near]] = targets[near]
        depth = max(min(self.recipe.depth_of(layer), words - 1), int(ranks.max()) + 1)
        entry |= {"depth": depth, "cut": False, "edges": len(order)}
        self._describe(layer, entry, nearest_ids, topology.as_links(sources, targets))
        self.end_layer(layer, np.bincount(np.append(sources, targets), minlength=words) > 0)

    def _describe(self, layer: str, entry: LayerEntry, nearest_ids: np.ndarray, links: np.ndarray) -> None:
        self.writer.cache.keep(f"{layer}.links", {"links": links})
        small_world = topology.small_world(links, self.lexicon.names, self.lexicon.offensive)
        self.manifest.layers[layer] = entry | {"shape": cast(Shape, {**shape_of(nearest_ids), **small_world})}

    def cache_edges(self, kind: str, offsets: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> None:
        """Cache the edges along which activation spreads."""
        self.writer.cache.keep(f"{kind}.edges", {"offsets": offsets, "targets": targets, "weights": weights})

    def end_layer(self, layer: str, present: np.ndarray) -> None:
        self.writer.cache.keep(f"{layer}.present", {"present": present})
        self.manifest.layers[layer]["words"] = int(present.sum())

    def add_profiles(
        self, layer: str, present: np.ndarray, profiles: Iterable[bytes], **extra: np.ndarray
    ) -> None:
        """End a layer whose profiles are records. Of those for every word, the `present` words' are kept."""
        self.writer.arrays(layer_arrays(layer), present=present, **extra)
        self.writer.records(layer, compress(enumerate(profiles), present))
        self.end_layer(layer, present)

    def add_counts(self, table: str, counts: csr_array) -> None:
        """Store each row of a matrix of counts that is not empty."""
        self.writer.records(
            table, compress(enumerate(starmap(pack_counts, rows_of(counts))), np.diff(counts.indptr))
        )

    def add_vector_layer(self, layer: str, vectors: np.ndarray) -> None:
        """A layer whose S is the cosine of two words' vectors. A zero row is a word that the layer lacks."""
        self.add_edges(
            layer, {"kind": "vectors", "measure": "cosine", "dimensions": vectors.shape[1]}, cosines(vectors)
        )
        vectors = vectors.astype(np.float32, copy=False)
        present = np.count_nonzero(vectors, axis=1) > 0
        self.writer.properties(0, vector_column(layer, vectors))
        self.writer.cache.keep(f"{layer}.profiles", {"rows": vectors[present]})
        self.end_layer(layer, present)
        if self.recipe.senses or self.given.concepts:
            self.spaces[layer] = vectors


def shape_of(ids: np.ndarray) -> dict[str, Any]:
    """Degrees and components of the graph of each word's ten nearest."""
    starts, ranks = np.nonzero(ids[:, :SHAPE_RANKS] >= 0)
    ends = ids[starts, ranks]
    degrees = np.bincount(ends, minlength=len(ids))
    edges = csr_array((np.ones(len(ends), bool), (starts, ends)), (len(ids), len(ids)))
    _, components = connected_components(edges, directed=False)
    sizes = np.unique_counts(components[np.union1d(starts, ends)]).counts
    return {
        "ranks": SHAPE_RANKS,
        "median_in_degree": float(np.median(degrees)),
        "most_in_degree": int(degrees.max()),
        "unreached": int((degrees == 0).sum()),
        "components": len(sizes),
        "largest_component": int(sizes.max(initial=0)),
    }
