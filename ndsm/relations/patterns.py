"""What the corpus's patterns say of pairs of words, raw and smoothed, and the sentences that show them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from ndsm_queries import query

from ndsm.core.measures.weighting import Margins, ppmi, weighted
from ndsm.core.store.cache import Table
from ndsm.core.store.schema import PATTERN_KINDS, SYMMETRIC_KINDS
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.sentences import WITHHELD
from ndsm.results.relation import Quotation

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RANK = 50
DIRECTED_KINDS = ("hyponymy", "definition")


def cells(matrix: "csr_array", first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.asarray(matrix[first, second], float) if len(first) else np.zeros(0)


class Patterns:
    """In a matrix of a directed kind, the row is the narrower word and the column the broader."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._arrays: dict[str, Any] = graph.table("patterns", self._read)
        self._keys = np.append(self._key(*(self._arrays[name] for name in ("kind", "x", "y"))), -2)
        self._matrices: dict[str, csr_array] = {}

    def _read(self) -> Table:
        """The PATTERN edges, in the order of their keys. A symmetric kind leads from the lower id."""
        ids, rows = self.graph.lexicon.ids, []
        for word, edges in self.graph.connection.records(query("patterns"), {"kinds": PATTERN_KINDS})[1]:
            for kind, other, count in edges:
                ends = sorted((ids[word], ids[other])) if kind in SYMMETRIC_KINDS else (ids[word], ids[other])
                rows.append((PATTERN_KINDS.index(kind), *ends, count))
        columns = np.array(sorted(rows), np.int32).reshape(-1, 4).T.copy()
        return dict(zip(("kind", "x", "y", "count"), columns, strict=True))

    @staticmethod
    def _key(kind: Any, x: Any, y: Any) -> Any:
        return (np.asarray(kind, np.int64) << 48) | (np.asarray(x, np.int64) << 24) | y

    def counts(self, kind: str, *more: str) -> "csr_array":
        """The counts of one kind, or of several added together."""
        from scipy.sparse import csr_array

        if kind not in self._matrices:
            of_kind = self._arrays["kind"] == PATTERN_KINDS.index(kind)
            x, y, count = (self._arrays[name][of_kind] for name in ("x", "y", "count"))
            matrix = csr_array((count.astype(np.float32), (x, y)), (len(self.graph.lexicon),) * 2)
            self._matrices[kind] = matrix + matrix.T if kind in SYMMETRIC_KINDS else matrix
        return self._matrices[kind] + self.counts(*more) if more else self._matrices[kind]

    def _find(self, kind: str, x: Any, y: Any) -> tuple[Any, Any]:
        """Where each pair stands among the stored ones, and whether it does."""
        x, y = (np.minimum(x, y), np.maximum(x, y)) if kind in SYMMETRIC_KINDS else (x, y)
        keys = np.where((x >= 0) & (y >= 0), self._key(PATTERN_KINDS.index(kind), x, y), -1)
        at = np.searchsorted(self._keys[:-1], keys)
        return at, self._keys[at] == keys

    def count(self, kind: str, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """How often a pattern of a kind joins each x to each y."""
        at, stored = self._find(kind, x, y)
        counts = np.zeros(at.shape)
        counts[stored] = self._arrays["count"][at[stored]]
        return counts

    @cached_property
    def broader(self) -> "csr_array":
        """The PPMI of both directed kinds together."""
        return _weights(self.counts(*DIRECTED_KINDS))

    @cached_property
    def narrower(self) -> "csr_array":
        return self.broader.T.tocsr()

    @cached_property
    def coordinated(self) -> "csr_array":
        """The PPMI of "X and Y" and "X or Y" together."""
        return _weights(self.counts("coordination", "alternative"))

    def factors(self) -> tuple[np.ndarray, np.ndarray]:
        """Two matrices whose product is `broader` at rank 50, which fills in unseen pairs (Roller et al. 2018)."""
        from ndsm.core.measures.reduction import svd

        if not self.broader.nnz:
            none = np.zeros((self.broader.shape[0], 1), np.float32)
            return none, none
        space = svd(self.broader, RANK)
        return space.vectors, space.map


def _weights(counts: "csr_array") -> "csr_array":
    return weighted(counts, ppmi, Margins.of(counts, 0.75))


@per_network
def patterns_of(graph: Graph) -> Patterns:
    graph.need_corpus("Telling how words are related")
    return Patterns(graph)


def quotations(graph: Graph, x: int, y: int) -> tuple[Quotation, ...]:
    """The patterns that join two words, commonest first."""
    words, quoted = [graph.lexicon.names[word] for word in (x, y)], []
    edges = graph.connection.records(query("quotations"), {"words": words, "kinds": PATTERN_KINDS})[1]
    for kind, first, second, count, sentence, source in edges:
        first, second = words if kind in SYMMETRIC_KINDS else (first, second)
        quoted.append(Quotation(kind, first, second, count, sentence or WITHHELD, source or ""))
    return tuple(quoted)
