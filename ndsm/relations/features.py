"""The corpus's evidence on a pair of words, x and y, as numbers.

A name that ends in `.x` describes x, or looks from x to y, and has a twin that ends in `.y`. Any other
is the same for the pair either way round.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.measures.nearest import sparse_unit, unit
from ndsm.core.store.schema import PARTS_OF_SPEECH, SYMMETRIC_KINDS
from ndsm.core.threads import cached_property, in_blocks
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.graph.nearest import nearest
from ndsm.relations.affixes import is_compound_of, opposite_by_prefix
from ndsm.relations.patterns import DIRECTED_KINDS, Patterns, cells
from ndsm.relations.santus import Contexts

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS, BATCH = 20, 8_000
COMPARED_LAYERS = ("context", "encoder")
SENSE_PREFIX, VERDICT_PREFIX = "sense_", "corpus_"
"""These start the names of the features from the senses, and of those that pass on the corpus classifier's answer."""
Named = Iterator[tuple[str, np.ndarray]]


def swapped(name: str) -> str:
    return name[:-1] + {".x": "y", ".y": "x"}[name[-2:]] if name[-2:] in (".x", ".y") else name


def _row_dots(first: "csr_array", x: np.ndarray, second: "csr_array", y: np.ndarray) -> np.ndarray:
    return first[x].multiply(second[y]).sum(axis=1)


@dataclass(frozen=True)
class Features:
    graph: Graph
    contexts: Contexts
    patterns: Patterns
    factors: tuple[np.ndarray, np.ndarray]

    def __call__(self, x: np.ndarray, y: np.ndarray) -> dict[str, np.ndarray]:
        """Each feature for each pair. Both words must have contexts."""
        batches = in_blocks(
            lambda start, end: dict(self._all(x[start:end], y[start:end])), len(x), step=BATCH
        )
        return {
            name: np.nan_to_num(np.concatenate([batch[name] for batch in batches])) for name in batches[0]
        }

    def _all(self, x: np.ndarray, y: np.ndarray) -> Named:
        overlaps = self.contexts.overlaps(x, y)
        yield "ppmi_cosine", np.sqrt(overlaps.cosine)
        yield "weeds.x", overlaps.weeds_prec
        yield "weeds.y", overlaps.weeds_reversed
        yield "window", np.log1p(overlaps.cooccurrence)
        yield from self._shared(x, y)
        for name, values in self._directed(np.concatenate([x, y]), np.concatenate([y, x])):
            yield from zip((f"{name}.x", f"{name}.y"), np.split(values, 2), strict=True)

    def _shared(self, x: np.ndarray, y: np.ndarray) -> Named:
        patterns, names, classes = self.patterns, self.graph.lexicon.names, self.graph.usage["classes"]
        yield "apsyn", np.sqrt(self.contexts.apsyn(x, y))
        for layer in ("association", *self._vector_layers):
            yield layer, self.graph.layer(layer).pairwise(x, y)
        for kind in SYMMETRIC_KINDS:
            yield kind, np.log1p(patterns.count(kind, x, y))
        yield "coordination_ppmi", (cells(patterns.coordinated, x, y) + cells(patterns.coordinated, y, x)) / 2
        for name in ("broader", "narrower", "coordinated"):
            yield f"same_{name}", np.sqrt(_row_dots(self._units[name], x, self._units[name], y))
        yield "same_class", np.sqrt(classes[x] * classes[y]).sum(axis=1)
        negated = [opposite_by_prefix(names[a], names[b]) for a, b in zip(x, y, strict=True)]
        yield "negating_prefix", np.array(negated, float)

    def _directed(self, x: np.ndarray, y: np.ndarray) -> Named:
        """What x is like, and the evidence that y is broader than it."""
        patterns, names, units = self.patterns, self.graph.lexicon.names, self._units
        traits = self.contexts.traits(x)
        for name, values in traits._asdict().items():
            yield name, np.log(values) if name.endswith("frequency") else values
        yield "capitalised", self.graph.name_shares[x]
        for index, name in enumerate(PARTS_OF_SPEECH[1:], 1):
            yield name, self.graph.usage["classes"][x, index]
        for name, totals in self._totals.items():
            yield name, np.log((totals[x] + 0.5) / (traits.frequency + 50))
        for kind in DIRECTED_KINDS:
            yield kind, np.log1p(patterns.count(kind, x, y))
        yield "hearst_ppmi", cells(patterns.broader, x, y)
        yield "hearst_svd", np.cbrt(np.vecdot(self.factors[0][x], self.factors[1][y]))
        yield "hearst_of_coordinates", np.sqrt(_row_dots(units["coordinated"], x, units["narrower"], y))
        yield "hearst_in_two_steps", np.sqrt(_row_dots(units["broader"], x, units["narrower"], y))
        words = self.graph.lexicon.ids
        headed = [is_compound_of(names[a], names[b], words) for a, b in zip(x, y, strict=True)]
        yield "ends_in_other", np.array(headed, float)
        classlike = np.sqrt(self._totals["named_as_class"][y] / (self.contexts.counts[y] + 50)) * 10
        for name, layer in self._vector_layers.items():
            near, _ = nearest(self.graph, layer, np.concatenate([x, y]), NEIGHBOURS)
            near_x, near_y = np.split(near, 2)
            yield f"hearst_of_{name}_neighbours", self._mean_weight(near_x, y[:, None])
            yield f"hearst_under_{name}_neighbours", self._mean_weight(x[:, None], near_y)
            discounts = 1 / np.sqrt(np.arange(1, near_x.shape[1] + 1))
            yield f"{name}_rank", (discounts * (near_x == y[:, None])).sum(axis=1)
            yield f"near_a_class_in_{name}", np.maximum(layer.pairwise(x, y), 0) * classlike
            kinds_of_y = self._centroids(layer, patterns.narrower, y)
            yield f"like_the_{name}_of_its_kinds", np.vecdot(layer.units(x), kinds_of_y)
            classes_of_x = self._centroids(layer, patterns.broader, x)
            yield f"like_the_{name}_of_its_classes", np.vecdot(classes_of_x, layer.units(y))

    def _mean_weight(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        x, y = np.broadcast_arrays(x, y)
        weights = cells(self.patterns.broader, x.ravel(), y.ravel()).reshape(x.shape)
        return np.sqrt((weights * (x >= 0) * (y >= 0)).sum(axis=1) / NEIGHBOURS)

    def _centroids(self, layer: VectorLayer, weights: "csr_array", words: np.ndarray) -> np.ndarray:
        """For each word, the direction of the words in its row of `weights`."""
        distinct, back = np.unique(words, return_inverse=True)
        rows = weights[distinct]
        members = np.unique(rows.indices)
        return unit(rows[:, members] @ layer.units(members))[back]

    @cached_property
    def _totals(self) -> dict[str, np.ndarray]:
        counts = self.patterns.counts
        return {
            "named_as_kind": counts(*DIRECTED_KINDS).sum(axis=1),
            "named_as_class": counts(*DIRECTED_KINDS).sum(axis=0),
            "listed": counts("coordination").sum(axis=0),
            "contrasted": counts("contrast", "alternative").sum(axis=0),
        }

    @cached_property
    def _units(self) -> dict[str, "csr_array"]:
        return {
            name: sparse_unit(getattr(self.patterns, name)) for name in ("broader", "narrower", "coordinated")
        }

    @cached_property
    def _vector_layers(self) -> dict[str, VectorLayer]:
        return {name: self.graph.vector_layer(name) for name in COMPARED_LAYERS if name in self.graph.layers}
