"""Reads the graph's senses: the dictionary that their edges make, and their vectors."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from ndsm_queries import query

from ndsm.core.errors import InputError
from ndsm.core.store.senses import (
    CATEGORIES,
    MARK_PROPERTIES,
    SENSE_POS,
    SIDES,
    Mark,
    SenseIndex,
    Use,
    entry_of,
)
from ndsm.core.threads import blocks
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.graph.connection import Connection
from ndsm.graph.words import fill

SENSES_PER_QUERY = 10_000


def read_index(connection: Connection) -> SenseIndex:
    entries, *columns = connection.one(query("sense-uses"))
    cues = connection.records(query("pos-cues"), {})[1]
    index = SenseIndex.of(
        map(Use, map(entry_of, entries), *columns),
        **_by_sense(connection),
        irregular=[{} for _ in SENSE_POS],
        cues=[{name: weights for of, name, weights in cues if of == side} for side in SIDES],
    )
    _add_exceptions(connection, Dictionary(index))
    return index


def _by_sense(connection: Connection) -> dict[str, Any]:
    """The id of a sense that was deleted is left with no vector."""
    answer = connection.one(query("sense-properties"))
    ids = answer["ids"]
    if len(ids) < len(answer["pos"]):
        raise InputError(f"Each :Sense of a network needs its own `id`. The next free one is {max(ids) + 1}.")
    table = np.zeros((3, max(ids) + 1), np.uint8)
    table[2] = Mark.NO_VECTOR
    marks = sum(
        mark * np.array(answer[name]) for name, mark in (MARK_PROPERTIES | {"bare": Mark.NO_VECTOR}).items()
    )
    table[:, ids] = _numbered(answer["pos"], SENSE_POS), _numbered(answer["categories"], CATEGORIES), marks
    return dict(zip(("pos", "categories", "marks"), table, strict=True))


def _numbered(values: list[str], names: Sequence[str]) -> list[int]:
    numbers = {name: number for number, name in enumerate(names)}
    return [numbers.get(value, 0) for value in values]


def _add_exceptions(connection: Connection, dictionary: Dictionary) -> None:
    """A spelling in the graph has the base forms that its edges give it. Any other follows the regular endings."""
    spellings, edges = connection.one(query("base-forms"))
    stored = defaultdict(list)
    for form, part_of_speech, base in edges:
        stored[form, part_of_speech].append(entry_of(base))
    for pos, name in enumerate(SENSE_POS):
        dictionary.index.irregular[pos] |= {
            form: bases
            for form in spellings
            if sorted(dictionary.base_forms(form, pos)) != (bases := sorted(stored.get((form, name), ())))
        }


def read_vectors(connection: Connection, name: str, senses: list[int], dimensions: int) -> np.ndarray:
    """Some senses' vectors, from their property of that name."""
    text = query("sense-vectors").replace("sense.vector", f"sense.{name}")
    vectors = np.zeros((len(senses), dimensions), np.int8)
    for block in blocks(len(senses), SENSES_PER_QUERY):
        fill(vectors[block], connection.one(text, ids=senses[block])[0], f"sense's `{name}`")
    return vectors
