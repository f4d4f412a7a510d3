"""A layer's exact word similarity S, from each word's profile in Neo4j, which is fetched when first needed.

A profile is a word's vector, its ranked edges, or its record of counts.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
from ndsm_queries import WRITTEN_TYPES, WRITTEN_VECTOR

from ndsm.core.errors import InputError, check_range
from ndsm.core.measures.association import MEASURES
from ndsm.core.measures.contexts import APSYN_CONTEXTS, apsyn, harmonic
from ndsm.core.measures.nearest import best_of
from ndsm.core.messages import option
from ndsm.core.store.cache import Table
from ndsm.core.store.codecs import unpack_counts, unpack_sparse
from ndsm.core.store.manifest import LayerEntry
from ndsm.core.store.schema import NEAR_RANKS, edge_types, layer_arrays
from ndsm.core.threads import BLOCK_CELLS, blocks, cached_property
from ndsm.graph.texts import padded
from ndsm.graph.words import Words

GATHERED_FLOATS = 2**18
"""Vectors are gathered in blocks of this many numbers, which stay in the processor's cache."""


WHOLE_IF_CACHED, WHOLE_IF_NOT = 1 / 32, 1 / 4
"""Once this share of a layer's profiles is wanted, it is faster to take them all, from the cache or else into it."""


class Layer(ABC):
    """Word ids come in padded arrays, where -1 is no word. Its similarity to anything is 0."""

    def __init__(self, name: str, entry: LayerEntry, words: Words) -> None:
        self.name = name
        self.entry = entry
        self._words = words
        self._loaded = np.zeros(len(words.lexicon) + 1, bool)
        self._loaded[-1] = True
        self._lock = threading.Lock()
        self._allocate(len(self._loaded))

    @property
    def condition(self) -> str:
        """The Cypher condition under which the layer has `word`."""
        return f"EXISTS {{ (word)-[:{self.types()[0]}]-() }}"

    @cached_property
    def arrays(self) -> dict[str, np.ndarray]:
        """What the layer's record says of it. A layer whose profiles are records lists the words that are `present`."""
        return self._words.records.arrays(layer_arrays(self.name))

    @cached_property
    def present(self) -> np.ndarray:
        """Whether the layer has each word. The extra last element answers for -1."""

        def read() -> Table:
            if self.entry["kind"] in ("counts", "sparse"):
                return {"present": self.arrays["present"]}
            return {"present": self._words.column(f"word IS NOT NULL AND {self.condition}", bool)}

        return np.append(self._words.cache.table(f"{self.name}.present", read)["present"], False)

    @property
    def depth(self) -> int:
        return self.entry["depth"]

    def types(self, size: int | None = None) -> tuple[str, ...]:
        """The relationship types that hold the first `size` ranks, or all ranks."""
        return edge_types(self.name)[: 1 if (size or self.depth) <= NEAR_RANKS else 2]

    def adapted(self, cypher: str, size: int | None = None) -> str:
        """A query for this layer, and for its first `size` ranks or all of them."""
        return cypher.replace(WRITTEN_TYPES, "|".join(self.types(size))).replace(
            WRITTEN_VECTOR, f".{self.name}"
        )

    def check_size(self, size: int) -> None:
        """Refuse a size that the stored lists were cut short of."""
        check_range("The size", size, 1, 10**6)
        if size > self.depth and self.entry["cut"]:
            raise InputError(
                f"The {self.name} layer stores each word's {self.depth} nearest words, and this needs {size}. "
                f"Ask for {self.depth} or fewer, or build the network again with {option('depth', size)}."
            )

    @abstractmethod
    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """S between each row's words: shapes (rows, m) and (rows, n) give (rows, m, n). Keep m the smaller."""

    def forward(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The weight that an edge from the first word to the second would have. In most layers that is S."""
        return self.similarity(first, second)

    def pairwise(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """S between two flat arrays of words, element by element. NaN where the layer lacks either."""
        values = self.similarity(first[:, None], second[:, None])[:, 0, 0]
        return np.where(self.present[first] & self.present[second], values, np.nan)

    def load(self, words: np.ndarray) -> None:
        """Fetch the profiles of any of these words that are not here yet."""
        if not self._loaded[words].all():
            with self._lock:
                missing = np.unique(words[~self._loaded[words]])
                if stored := missing[self.present[missing]].tolist():
                    self._fetch(stored)
                self._loaded[missing] = True

    def _records(self, words: list[int]) -> Iterator[tuple[int, bytes]]:
        return zip(words, self._words.records.rows(self.name, words), strict=True)

    @abstractmethod
    def _allocate(self, words: int) -> None:
        """Make room for this many words' profiles."""

    @abstractmethod
    def _fetch(self, words: list[int]) -> None:
        """Read the profiles of some words that the layer has."""


class _MatrixLayer(Layer):
    """The profiles are in the graph, and all have one length."""

    def _fetch(self, words: list[int]) -> None:
        cache, name = self._words.cache, f"{self.name}.profiles"
        if self._loaded.mean() + len(words) / len(self._loaded) > (
            WHOLE_IF_CACHED if cache.has(name) else WHOLE_IF_NOT
        ):
            everyone = np.flatnonzero(self.present).tolist()
            self._keep(everyone, cache.table(name, lambda: {"rows": self._read(everyone)})["rows"])
            self._loaded[:] = True
        else:
            self._keep(words, self._read(words))

    @abstractmethod
    def _read(self, words: list[int]) -> np.ndarray:
        """A row for each word."""

    @abstractmethod
    def _keep(self, words: list[int], rows: np.ndarray) -> None:
        """Make those rows the words' profiles."""


class VectorLayer(_MatrixLayer):
    """S is the cosine of two vectors."""

    @property
    def condition(self) -> str:
        return f"word.{self.name} IS NOT NULL"

    def _allocate(self, words: int) -> None:
        self._units = np.zeros((words, self.entry["dimensions"]), np.float32)
        self._lengths = np.zeros(words, np.float32)

    def units(self, words: np.ndarray) -> np.ndarray:
        """The words' vectors at length 1."""
        self.load(words)
        return self._units.take(words, axis=0)

    def vectors(self, words: np.ndarray) -> np.ndarray:
        """The words' vectors at their stored lengths."""
        return self.units(words) * self._lengths[words][..., None]

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        self.load(first)
        return self.towards(first, second)

    def towards(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """As `similarity`, but `first` holds loaded words, or unit vectors of shape (rows, m, dimensions)."""
        self.load(second)
        result = np.empty((*first.shape[:2], second.shape[1]), np.float32)
        for rows in blocks(len(first), GATHERED_FLOATS // max(1, second.shape[1] * self._units.shape[1])):
            left = first[rows] if first.ndim == 3 else self._units.take(first[rows], axis=0)
            np.matmul(left, self._units.take(second[rows], axis=0).swapaxes(1, 2), out=result[rows])
        return np.clip(result, -1, 1, out=result)

    def search(self, vectors: np.ndarray, top: int) -> tuple[np.ndarray, np.ndarray]:
        """The nearest words to any unit vectors, and their cosines, over the whole vocabulary. Padded with -1."""
        words = len(self._units)
        self.load(np.arange(words))
        top = min(top, words)
        ids, weights = np.empty((len(vectors), top), np.int32), np.empty((len(vectors), top), np.float32)
        for rows in blocks(len(vectors), BLOCK_CELLS // words):
            ids[rows], weights[rows] = best_of(vectors[rows] @ self._units.T, top)
        return np.where(weights > 0, ids, -1), weights

    def _read(self, words: list[int]) -> np.ndarray:
        return self._words.vectors(self.name, words, self.entry["dimensions"], np.float32)

    def _keep(self, words: list[int], rows: np.ndarray) -> None:
        lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float64)).astype(np.float32)
        self._lengths[words], self._units[words] = lengths, rows / np.where(lengths > 0, lengths, 1)[:, None]


class _RowLayer(Layer):
    """A profile is a sparse row of a matrix of words by words."""

    def _allocate(self, words: int) -> None:
        self._rows: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def cells(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The matrix's cells, in the shapes of `similarity`."""
        self.load(first)
        flat = first.ravel()
        cells = np.zeros((len(flat), second.shape[1]), np.float32)
        order = np.argsort(flat)
        words, starts = np.unique(flat[order], return_index=True)
        dense = np.zeros(len(self._loaded), np.float32)
        for word, positions in zip(words.tolist(), np.split(order, starts[1:]), strict=False):
            if word in self._rows:
                columns, values = self._rows[word]
                wanted = second[positions // first.shape[1]]
                if 8 * wanted.size > len(columns):
                    dense[columns] = values
                    cells[positions] = dense[wanted]
                    dense[columns] = 0
                else:  # A binary search is faster for a few cells of a long row.
                    indices = columns[:-1].searchsorted(wanted)
                    cells[positions] = values[indices] * (columns[indices] == wanted)
        return cells.reshape(*first.shape, second.shape[1])


class CountLayer(_RowLayer):
    """S is a measure of how often two words share a sentence."""

    shared = _RowLayer.cells
    """The number of sentences with both words."""

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        alone, measure = self._sentences, MEASURES[self.entry["measure"]]
        left, right = first[:, :, None], second[:, None, :]
        values = measure(self.shared(first, second), alone[left], alone[right], self.entry["sentences"])
        return np.where((left == right) & self.present[left], np.float32(1), values)

    @cached_property
    def _sentences(self) -> np.ndarray:
        return np.append(self.arrays["sentences"], 0)

    def _fetch(self, words: list[int]) -> None:
        rows = ((word, unpack_counts(data)) for word, data in self._records(words))
        self._rows |= {word: row for word, row in rows if len(row[0])}


class RankLayer(_MatrixLayer):
    """S is APSyn, divided by its maximum. A profile is a word's top contexts, in order."""

    @property
    def condition(self) -> str:
        return "EXISTS { (word)-[:TOP_CONTEXT]->() }"

    def tops(self, words: np.ndarray) -> np.ndarray:
        """Each word's top contexts, padded with -1."""
        self.load(words)
        return self._tops[words]

    def _allocate(self, words: int) -> None:
        self._tops = np.full((words, APSYN_CONTEXTS), -1, np.int32)

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        self.load(first)
        self.load(second)
        values = np.zeros((*first.shape, second.shape[1]), np.float32)
        for row, column in np.argwhere(first >= 0):
            top = self._tops[first[row, column]]
            values[row, column] = apsyn(top, self._tops[second[row]], len(self._tops))
        itself = (first[:, :, None] == second[:, None, :]) & self.present[first][:, :, None]
        return np.where(itself, np.float32(1), values / np.float32(harmonic(APSYN_CONTEXTS)))

    def _read(self, words: list[int]) -> np.ndarray:
        lexicon = self._words.lexicon
        lists = self._words.neighbours(
            ["TOP_CONTEXT"], [lexicon.names[word] for word in words], APSYN_CONTEXTS
        )
        return padded([lexicon.ids[word] for word in contexts[:APSYN_CONTEXTS]] for contexts, _ in lists)

    def _keep(self, words: list[int], rows: np.ndarray) -> None:
        self._tops[words, : rows.shape[1]] = rows


class SparseLayer(Layer):
    """S is the cosine of two sparse unit vectors."""

    def _allocate(self, words: int) -> None:
        self._columns = np.zeros((words, self.entry["kept"]), np.int32)
        self._values = np.zeros(self._columns.shape, np.float32)

    def summed(self, words: np.ndarray) -> np.ndarray:
        """The sum of some words' vectors, as a dense one."""
        self.load(words)
        columns, values = self._columns[words].ravel(), self._values[words].ravel()
        return np.bincount(columns, values, self.entry["dimensions"])

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        self.load(second)
        values = np.zeros((*first.shape, second.shape[1]), np.float32)
        for row, index in np.argwhere(first >= 0):
            dense = self.summed(first[row, index : index + 1])
            values[row, index] = np.vecdot(dense[self._columns[second[row]]], self._values[second[row]])
        return np.minimum(values, 1)

    def _fetch(self, words: list[int]) -> None:
        for word, data in self._records(words):
            columns, values = unpack_sparse(data)
            self._columns[word, : len(columns)] = columns
            self._values[word, : len(values)] = values


class StrengthLayer(_RowLayer):
    """An edge has a given weight, such as a forward strength. S is the greater of the two directions."""

    forward = _RowLayer.cells

    def similarity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.maximum(self.forward(first, second), self.forward(second, first).swapaxes(1, 2))

    @cached_property
    def _edges(self) -> Table:
        return self._words.edge_table(self.name, self.types(), self.depth)

    def _fetch(self, words: list[int]) -> None:
        for word in words:
            cells = slice(*self._edges["offsets"][word : word + 2])
            # A word's S to itself is 1, even if it has a loop.
            targets, places = np.unique(np.append(word, self._edges["targets"][cells]), return_index=True)
            self._rows[word] = targets, np.append(np.float32(1), self._edges["weights"][cells])[places]


KINDS: dict[str, type[Layer]] = {
    "vectors": VectorLayer,
    "counts": CountLayer,
    "ranks": RankLayer,
    "sparse": SparseLayer,
    "strengths": StrengthLayer,
}
