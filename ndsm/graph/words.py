"""Reads the graph's words: their spellings, their properties and their edges. Python knows a word by its index."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from ndsm_queries import query

from ndsm.core.errors import InputError
from ndsm.core.store.cache import Cache, Table
from ndsm.core.store.codecs import in_bytes
from ndsm.core.store.schema import FLAGS, NEAR_RANKS, Key
from ndsm.core.text.languages import Rules
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.threads import blocks
from ndsm.graph.records import Records

DELETED = "deleted#"
VALUES_PER_QUERY = 400_000
"""The most edges, or numbers of vectors, that one query returns."""


class Words:
    """A word's index is its `id`. Words that a user has added come after those of the build, by name.

    A word that a user has deleted keeps its index, as a stop word that is in no layer.
    """

    def __init__(self, records: Records, cache: Cache) -> None:
        self.records, self.connection, self.cache = records, records.connection, cache
        table = cache.table("lexicon", self._read_lexicon)
        reading = table.pop("reading")
        normaliser = Normaliser(**reading["normaliser"], own_rules=Rules.from_dict(reading["rules"]))
        self.lexicon = Lexicon(normaliser, **table, contractions=reading["contractions"])

    def _read_lexicon(self) -> Table:
        built, reading = self.records.manifest["words"], json.loads(self.records.blob(Key.READING))
        names, frequency = [f"{DELETED}{index}" for index in range(built)], [0.0] * built
        deleted = set(names)
        for name, index, share in sorted(map(tuple, self.connection.records(query("words"), {})[1])):
            if index not in range(built) or names[index] not in deleted:
                index = len(names)
            names[index : index + 1], frequency[index : index + 1] = [name], [share]
        ids = {name: index for index, name in enumerate(names)}
        flagged, attested, inflections = self.connection.one(query("forms"), flags=list(FLAGS))
        flagged[0] += deleted.intersection(ids)
        fold = Normaliser(**reading["normaliser"]).fold
        for rule, words in zip(FLAGS.values(), flagged, strict=True):
            reading["rules"][rule] = " ".join(fold(word).replace(" ", "_") for word in words)
        forms = {form: word for word, form in sorted((ids[name], form) for form, name in attested)}
        return {
            "reading": reading,
            "names": names,
            "frequency": np.array(frequency, float),
            "forms": forms,
            "lemmas": dict(sorted(inflections)),
        }

    def _values(self, expression: str, names: Sequence[str]) -> list[Any]:
        text = query("word-values").replace("word.frequency", expression)
        return self.connection.one(text, words=names)["values"]

    def column(self, expression: str, dtype: type) -> np.ndarray:
        """The value for every word of a Cypher expression of `word`, which is never null."""
        names = self.lexicon.names
        batches = (self._values(expression, names[block]) for block in blocks(len(names), VALUES_PER_QUERY))
        return np.array(list(chain.from_iterable(batches)), dtype)

    def vectors(self, name: str, words: Sequence[int], dimensions: int, dtype: type) -> np.ndarray:
        """Some words' vectors, from their property of that name. A word that has none gets zeros."""
        names = [self.lexicon.names[word] for word in words]
        vectors: np.ndarray = np.zeros((len(words), dimensions), dtype)
        for block in blocks(len(names), VALUES_PER_QUERY // dimensions):
            fill(vectors[block], self._values(f"coalesce(word.{name}, [])", names[block]), f"word's `{name}`")
        return vectors

    def neighbours(
        self, types: Sequence[str], words: Sequence[str], size: int | None
    ) -> Iterator[tuple[list[str], list[float]]]:
        """The ends and the weights of each word's first `size` edges of some types, or of all of them."""
        for block in blocks(len(words), VALUES_PER_QUERY // (size or NEAR_RANKS)):
            answer = self.connection.one(query("neighbours", *types), words=words[block], size=size)
            yield from zip(*answer, strict=True)

    def edges(self, types: Sequence[str], words: Sequence[str], size: int | None) -> Table:
        """`neighbours` as arrays. Word n has the `targets` and the `weights` from offsets[n] to offsets[n + 1]."""
        ids, offsets, targets, weights = self.lexicon.ids, [0], list[int](), list[float]()
        for near, strengths in self.neighbours(types, words, size):
            targets += map(ids.__getitem__, near)
            weights += strengths
            offsets.append(len(targets))
        return {
            "offsets": np.array(offsets),
            "targets": np.array(targets, np.int32),
            "weights": np.array(weights, np.float32),
        }

    def edge_table(self, kind: str, types: Sequence[str], size: int | None) -> Table:
        """`edges` for every word. A kind of edge is always asked for at one size."""
        return self.cache.table(f"{kind}.edges", lambda: self.edges(types, self.lexicon.names, size))


def fill(matrix: np.ndarray, vectors: list[Any], what: str) -> None:
    """Copy vectors into the rows of a matrix. An empty one leaves its row as it is.

    A user may give a list where the matrix has bytes. It is scaled to fit them.
    """
    for row, vector in zip(matrix, vectors, strict=True):
        if vector and len(vector) != len(row):
            raise InputError(
                f"A {what} in this network has {len(vector)} numbers, and each must have {len(row)}."
            )
        if isinstance(vector, bytes):
            row[:] = np.frombuffer(vector, np.int8)
        elif vector:
            row[:] = in_bytes(np.array(vector)) if matrix.dtype == np.int8 else vector
