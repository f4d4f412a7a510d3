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
from ndsm.core.store.codecs import pack_counts, pack_vector
from ndsm.core.store.manifest import LayerEntry, Manifest, Shape
from ndsm.core.store.schema import NEAR_RANKS, Key, edge_types, layer_arrays, packed_edges, spreading_ranks
from ndsm.core.text.lexicon import Lexicon
from ndsm_loader.config import Recipe
from ndsm_loader.layers.writer import StoreWriter

SHAPE_RANKS = 10


def rows_of(matrix: csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The columns and the values of each row, as views of the matrix."""
    for start, end in pairwise(matrix.indptr.tolist()):
        yield matrix.indices[start:end], matrix.data[start:end]


@dataclass
class Draft:
    """`spaces` keeps the vector layers' matrices for the senses. `phrases` holds the corpus's collocations."""

    writer: StoreWriter
    recipe: Recipe
    manifest: Manifest
    lexicon: Lexicon = field(init=False)
    spaces: list[np.ndarray] = field(default_factory=list)
    phrases: csr_array | None = None

    def add_words(self, lexicon: Lexicon, **properties: object) -> None:
        """Set the vocabulary. Call this first."""
        self.lexicon = lexicon
        self.manifest.words = len(lexicon)
        columns = {
            "name": lexicon.names,
            "frequency": lexicon.frequency,
            **properties,
            "id": range(len(lexicon)),
        }
        self.writer.nodes("Word", pl.DataFrame(columns))
        self.writer.blob(Key.LEXICON, lexicon.to_bytes())

    def add_edges(self, layer: str, entry: LayerEntry, rows: Iterable[SimilarityRow]) -> None:
        """Begin a layer: each word's nearest candidates become its edges."""
        lexicon = self.lexicon
        with stage(f"Finding {layer} neighbours", len(lexicon)) as advance:
            ids, weights, cut = nearest(rows, lexicon.alphabetical, self.recipe.depth_of(layer), advance)
            exists, depth = ids >= 0, ids.shape[1]
            sources, ranks = np.broadcast_arrays(*np.indices(ids.shape, np.int32, sparse=True))
            near = exists & (ranks < NEAR_RANKS)
            for kind, cells in zip(edge_types(layer), (near, exists & ~near), strict=True):
                properties = pl.DataFrame({"weight": weights[cells], "rank": ranks[cells] + 1})
                self.writer.edges(kind, sources[cells], ids[cells], properties)
        cells = exists & (ranks < spreading_ranks(layer, depth))
        self.pack_edges(layer, np.append(0, cells.sum(axis=1).cumsum()), ids[cells], weights[cells])
        links = topology.layer_links(layer, ids, lexicon.frequency, ~(lexicon.stop | lexicon.negation))
        self.writer.arrays(topology.links_key(layer), links=links)
        shape = cast(
            Shape, {**shape_of(ids), **topology.small_world(links, lexicon.names, lexicon.offensive)}
        )
        self.manifest.layers[layer] = {
            **entry,
            "depth": depth,
            "cut": cut,
            "edges": int(exists.sum()),
            "shape": shape,
        }

    def pack_edges(self, kind: str, offsets: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> None:
        """Keep a copy of the edges along which activation spreads, which can be read whole at once."""
        self.writer.arrays(packed_edges(kind), offsets=offsets, targets=targets, weights=weights)

    def add_profiles(
        self, layer: str, present: np.ndarray, profiles: Iterable[bytes], **extra: np.ndarray
    ) -> None:
        """End a layer. `profiles` has one for every word, and those of the `present` words are stored."""
        self.writer.arrays(layer_arrays(layer), present=present, **extra)
        self.writer.records(layer, compress(enumerate(profiles), present))
        self.manifest.layers[layer]["words"] = int(present.sum())

    def add_counts(self, table: str, counts: csr_array) -> None:
        """Store each row of a matrix of counts that is not empty."""
        self.writer.records(
            table, compress(enumerate(starmap(pack_counts, rows_of(counts))), np.diff(counts.indptr))
        )

    def add_vector_layer(self, layer: str, vectors: np.ndarray, **extra: np.ndarray) -> None:
        """A layer whose S is the cosine of two words' vectors. A zero row is a word that the layer lacks."""
        self.add_edges(
            layer, {"kind": "vectors", "measure": "cosine", "dimensions": vectors.shape[1]}, cosines(vectors)
        )
        present = np.count_nonzero(vectors, axis=1) > 0
        self.add_profiles(layer, present, map(pack_vector, vectors), **extra)
        if self.recipe.senses:
            self.spaces.append(vectors)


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
