"""A network while it is built. A layer goes into it as edges, profiles and an entry in the manifest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, cast

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm_loader.config import Recipe
from ndsm_loader.layers.compounds import collocations
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.measures import topology
from ndsm_loader.measures.nearest import Candidates, cosines, nearest
from ndsm_loader.progress import stage
from ndsm_loader.store.codecs import pack_vector
from ndsm_loader.store.manifest import LayerEntry, Manifest, Shape
from ndsm_loader.store.schema import NEAR_RANKS, Key, edge_types, layer_arrays, packed_edges, spreading_ranks
from ndsm_loader.text.lexicon import Lexicon

SHAPE_RANKS = 10


@dataclass
class Draft:
    """`spaces` holds the vector layers' matrices, if the senses will need them. `phrases` are a corpus's."""

    writer: StoreWriter
    recipe: Recipe
    manifest: Manifest
    lexicon: Lexicon = field(init=False)
    spaces: list[np.ndarray] = field(default_factory=list)
    phrases: csr_array | None = None

    def add_words(self, lexicon: Lexicon, **properties: object) -> None:
        """This comes before all else."""
        self.lexicon = lexicon
        self.manifest.words = len(lexicon)
        self.writer.words(pl.DataFrame({"name": lexicon.names, "frequency": lexicon.frequency, **properties}))
        self.writer.blob(Key.LEXICON, lexicon.to_bytes())

    def keep_phrases(self, counts: csr_array) -> None:
        """Given how often each word stands before each other in a corpus, keep the pairs that are compounds."""
        self.phrases = collocations(counts)

    def add_edges(self, layer: str, entry: LayerEntry, rows: Iterable[Candidates]) -> None:
        """Begin a layer: each word's nearest candidates become its edges."""
        with stage(f"Finding {layer} neighbours", len(self.lexicon)) as advance:
            found = nearest(rows, self.lexicon.alphabetical, self.recipe.depth_of(layer), advance)
            for kind, (first, last) in zip(
                edge_types(layer), ((0, NEAR_RANKS), (NEAR_RANKS, None)), strict=True
            ):
                ids, weights = found.ids[:, first:last], found.weights[:, first:last]
                present = ids >= 0
                indices: tuple[np.ndarray, ...] = np.indices(ids.shape, np.int32, sparse=True)
                start, rank = (np.broadcast_to(index, ids.shape)[present] for index in indices)
                properties = pl.DataFrame({"weight": weights[present], "rank": rank + first + 1})
                self.writer.edges(kind, start, ids[present], properties)
        ranks = spreading_ranks(layer, found.ids.shape[1])
        present = found.ids[:, :ranks] >= 0
        offsets = np.append(0, present.sum(axis=1).cumsum())
        self.pack_edges(layer, offsets, found.ids[:, :ranks][present], found.weights[:, :ranks][present])
        size: LayerEntry = {
            "depth": found.ids.shape[1],
            "cut": found.cut,
            "edges": int((found.ids >= 0).sum()),
        }
        lexicon = self.lexicon
        links = topology.layer_links(layer, found.ids, lexicon.frequency, ~(lexicon.stop | lexicon.negation))
        self.writer.arrays(topology.links_key(layer), links=links)
        figures = topology.small_world(links, lexicon.names, lexicon.offensive)
        self.manifest.layers[layer] = (
            entry | size | {"shape": cast(Shape, {**shape_of(found.ids), **figures})}
        )

    def pack_edges(self, kind: str, offsets: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> None:
        """Keep a copy of the edges along which activation spreads, which can be read whole at once."""
        self.writer.arrays(packed_edges(kind), offsets=offsets, targets=targets, weights=weights)

    def add_profiles(
        self, layer: str, present: np.ndarray, profiles: Iterable[bytes], **extra: np.ndarray
    ) -> None:
        """End a layer: which words it has, and the profile of each of those."""
        self.writer.arrays(layer_arrays(layer), present=present, **extra)
        self.writer.records(layer, zip(np.flatnonzero(present).tolist(), profiles, strict=True))
        self.manifest.layers[layer]["words"] = int(present.sum())

    def add_vector_layer(self, layer: str, vectors: np.ndarray, **extra: np.ndarray) -> None:
        """A layer whose S is the cosine of two words' vectors. A zero row is a word that the layer lacks."""
        self.add_edges(
            layer, {"kind": "vectors", "measure": "cosine", "dimensions": vectors.shape[1]}, cosines(vectors)
        )
        present = np.count_nonzero(vectors, axis=1) > 0
        self.add_profiles(layer, present, map(pack_vector, compress(vectors, present)), **extra)
        if self.recipe.senses:
            self.spaces.append(vectors)


def shape_of(ids: np.ndarray) -> dict[str, Any]:
    """Degrees and components of the graph of each word's ten nearest."""
    from scipy.sparse.csgraph import connected_components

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
