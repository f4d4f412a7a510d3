"""A network's senses: its dictionary, and each sense's vector, which is fetched when first needed."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from ndsm_queries import query

from ndsm.core.errors import InputError
from ndsm.core.measures.nearest import to_unit
from ndsm.core.messages import option
from ndsm.core.store.senses import Mark, SenseIndex, entry_of
from ndsm.core.wordnet.database import POS_LETTERS
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.senses import read_index, read_vectors
from ndsm.results.senses import Sense

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from ndsm.reading.taxonomy import Walk


class Inventory:
    """Senses go by their `id`."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.index = SenseIndex(**graph.table("dictionary", lambda: vars(read_index(graph.connection))))
        self.dictionary = Dictionary(self.index)
        shape = (
            len(self) + (len(self) if is_translated(graph) else len(graph.lexicon)),
            graph.manifest["senses"]["dimensions"],
        )
        self._vectors, self._fetched = np.zeros(shape, np.int8), np.zeros(shape[0], bool)
        """The senses' vectors, and then the gloss vectors."""
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self.index.pos)

    def marked(self, senses: np.ndarray, mark: Mark) -> np.ndarray:
        return self.index.marks[senses] & mark.value > 0

    def vectors(self, senses: np.ndarray) -> np.ndarray:
        """The senses' unit vectors."""
        self._fetch(senses)
        return to_unit(self._vectors[senses].astype(np.float32))

    def gloss_vectors(self, owners: np.ndarray) -> np.ndarray:
        """For the network's words, the direction of the senses whose glosses mention each. Zeros for -1.

        The glosses are English, so in another language it is the senses that have these vectors, from their words.
        """
        return self.vectors(len(self) + np.maximum(owners, 0)) * (owners >= 0)[:, None]

    def walks(self, senses: np.ndarray, kind: "Walk") -> "csr_array":
        """A row for each sense: the senses that a kind of walk leads to, with weights."""
        from ndsm.reading.taxonomy import walks_of  # SciPy loads only now.

        return walks_of(self.graph, len(self))[kind][senses]

    def described(self, senses: Sequence[int]) -> list[Sense]:
        """The :Sense nodes of some senses, in order."""
        nodes = self.graph.connection.one(query("sense-nodes"), ids=list(senses))["senses"]
        return [Sense(**node | {name: tuple(node[name]) for name in ("words", "keys")}) for node in nodes]

    def named(self, word: str, suffix: str) -> int | None:
        """The sense that a name or a key stands for, given as "bank" and ".n.01" or "%1:17:01::".

        In another language, the English word may be no entry, and then only the sense's node has its name.
        """
        senses, named = self.dictionary.senses(entry_of(word)), []
        if is_translated(self.graph) and not self.dictionary.is_english(entry_of(word)):
            named = self.graph.connection.one(query("sense-by-name"), name=(word + suffix).lower())["ids"]
        if not named and suffix.startswith("%"):
            named = [sense.id for sense in self.described(senses) if word + suffix in sense.keys]
        elif not named:
            _, letter, number = suffix.split(".")
            pos = POS_LETTERS.index(letter.replace("s", "a"))
            listed = [
                sense
                for sense in senses
                if is_listed_sense(self.graph, sense) and self.index.pos[sense] == pos
            ]
            named = listed[int(number) - 1 : int(number)]
        return next((sense for sense in named if not self.index.marks[sense] & Mark.NO_VECTOR.value), None)

    def _fetch(self, rows: np.ndarray) -> None:
        if not self._fetched[rows].all():
            with self._lock:
                missing, dimensions = np.unique(rows[~self._fetched[rows]]), self._vectors.shape[1]
                senses, glosses = np.split(missing, [missing.searchsorted(len(self))])
                connection, owners = self.graph.connection, (glosses - len(self)).tolist()
                self._vectors[senses] = read_vectors(connection, "vector", senses.tolist(), dimensions)
                self._vectors[glosses] = (
                    read_vectors(connection, "gloss", owners, dimensions)
                    if is_translated(self.graph)
                    else self.graph.words.vectors("gloss", owners, dimensions, np.int8)
                )
                self._fetched[missing] = True


def has_senses(graph: Graph) -> bool:
    return "senses" in graph.manifest


def is_translated(graph: Graph) -> bool:
    """Whether a wordnet ties the network's own language to the senses."""
    return "translated" in graph.manifest.get("senses", ())


def is_listed_sense(graph: Graph, sense: int) -> bool:
    """Whether a sense is WordNet's or an ontology's. Each word that those lack has one more, with no links."""
    return sense < graph.manifest["senses"]["senses"]


def ontology_senses(graph: Graph) -> range:
    """The ids of the senses that an ontology gave. They follow WordNet's."""
    counts = graph.manifest.get("senses", {"senses": 0})
    return range(counts.get("everyday", counts["senses"]), counts["senses"])


def need_senses(graph: Graph, what: str) -> None:
    if not has_senses(graph):
        raise InputError(
            f"{what} needs a network with word senses, and this one has none. "
            f"Build it with {option('senses', True)}, {option('wordnet')} or {option('ontology')}."
        )


@per_network
def inventory_of(graph: Graph) -> Inventory:
    need_senses(graph, "This")
    return Inventory(graph)
