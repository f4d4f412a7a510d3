"""The activation layer: the schemes that compose a phrase's neighbourhood from its words'.

Cypher finds the members. Python only settles, by exact S, what the stored edges cannot.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from ndsm_queries import query

from ndsm.activation.projection import DOMAIN_SIZE, closest_domains
from ndsm.graph.graph import EDGES_A_QUERY, Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import padded
from ndsm_loader.errors import check_choice, check_range


@dataclass(frozen=True)
class Activations:
    """A row of member ids for each phrase, padded with -1, and a note where one is empty or short."""

    ids: np.ndarray
    notes: list[str]


@dataclass(frozen=True)
class Activator:
    """One scheme at one size, on one layer of a network."""

    graph: Graph
    layer: Layer
    scheme: str = "union"
    size: int = 20
    w_act: float = 0.5

    def __post_init__(self) -> None:
        check_choice("scheme", self.scheme, SCHEMES)
        check_range("w_act", self.w_act, 0, 1)
        self.layer.check_size(self.size)
        self.layer.check_size(self.reach)

    def __call__(self, phrases: Phrases) -> Activations:
        """Each distinct phrase is activated once."""
        ids, first, back = np.unique(phrases.ids, axis=0, return_index=True, return_inverse=True)
        found = SCHEMES[self.scheme].compose(self, phrases.rows(first))
        empty = (ids[:, 0] >= 0) & (found.ids < 0).all(axis=1)
        notes = [
            f"the {self.scheme} is empty" if none else note
            for none, note in zip(empty, found.notes, strict=True)
        ]
        return Activations(found.ids[back], [notes[row] for row in back])

    @property
    def reach(self) -> int:
        """The size that the scheme's query takes."""
        return DOMAIN_SIZE if self.scheme == "projection" else self.size

    @property
    def cypher(self) -> str:
        scheme = SCHEMES[self.scheme]
        return query(scheme.query, *self.layer.types(None if scheme.reads_all_ranks else self.reach))

    def ask(self, phrases: Phrases) -> dict[str, list[Any]]:
        """Run the scheme's query. Each of its columns has an entry for each phrase."""
        names = phrases.names(self.graph.lexicon)
        reach = self.layer.depth if SCHEMES[self.scheme].reads_all_ranks else self.reach
        step = max(1, EDGES_A_QUERY // (reach * phrases.ids.shape[1]))
        columns: dict[str, list[Any]] = {}
        for start in range(0, len(names), step):
            record = self.graph.connection.one(
                self.cypher, phrases=names[start : start + step], size=self.reach
            )
            for name, values in record.items():
                columns.setdefault(name, []).extend(values)
        return columns

    def numbered(self, rows: list[list[str]]) -> np.ndarray:
        ids = self.graph.lexicon.ids
        return padded([ids[name] for name in row] for row in rows)

    def closeness(self, phrases: Phrases, members: np.ndarray) -> np.ndarray:
        """S(i, x) for each member x of each phrase i (Eq. 3.2)."""
        similarities = self.layer.similarity(phrases.ids, members)
        return np.einsum("pw,pwm->pm", phrases.role_weights(self.w_act), similarities)

    def ranked(self, phrases: Phrases, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The members by falling S(i, x), with ties broken by the word, and those S."""
        closeness = np.where(members >= 0, self.closeness(phrases, members), -np.inf)
        order = np.lexsort((self.graph.lexicon.alphabetical[members], -closeness.round(6)), axis=1)
        return np.take_along_axis(members, order, 1), np.take_along_axis(closeness, order, 1)


def _as_found(activator: Activator, phrases: Phrases) -> Activations:
    return Activations(activator.numbered(activator.ask(phrases)["activations"]), [""] * len(phrases))


def _variable_intersection(activator: Activator, phrases: Phrases) -> Activations:
    ids = _as_found(activator, phrases).ids
    short = f"the stored lists share fewer than {activator.size} words"
    short += "; a greater --depth would find more" if activator.layer.entry["cut"] else ""
    return Activations(ids, [short if 0 < count < activator.size else "" for count in (ids >= 0).sum(axis=1)])


def _most_similar(activator: Activator, phrases: Phrases) -> Activations:
    """The union, ranked by S(i, x) and cut to the size."""
    members, _ = activator.ranked(phrases, _as_found(activator, phrases).ids)
    return Activations(members[:, : activator.size], [""] * len(phrases))


def _head_edge(activator: Activator, phrases: Phrases) -> Activations:
    """Settles Eq. 3.3, S(candidate, head) >= S(modifier, head), where the query could not."""
    found = activator.ask(phrases)
    modifiers, candidates = (
        activator.numbered([[pair[side] for pair in pairs] for pairs in found["undecided"]])
        for side in (0, 1)
    )
    both = activator.layer.similarity(phrases.heads[:, None], np.hstack([candidates, modifiers]))[:, 0]
    reach, link = np.hsplit(both, 2)
    admitted = np.where(reach >= link, candidates, -1).tolist()
    decided = activator.numbered(found["activations"]).tolist()
    rows = (list({*first, *second} - {-1}) for first, second in zip(decided, admitted, strict=True))
    return Activations(padded(rows), [""] * len(phrases))


@per_network
def _known_domains(_graph: Graph, _layer: Layer) -> dict[tuple[int, ...], list[int]]:
    return {}


def _projection(activator: Activator, phrases: Phrases) -> Activations:
    """The members of the domain where the phrase's words lie closest, ranked by S(i, x) and cut to the size."""
    known = _known_domains(activator.graph, activator.layer)
    keys = [tuple(sorted(set(row) - {-1})) for row in phrases.ids.tolist()]
    new = np.array([row for row, key in enumerate(keys) if len(key) > 1 and key not in known], int)
    if len(new):
        centres = activator.numbered(activator.ask(phrases.rows(new))["centres"])
        wanted = [keys[row] for row in new]
        known.update(
            zip(wanted, closest_domains(activator.graph, activator.layer, wanted, centres), strict=True)
        )
    members, _ = activator.ranked(phrases, padded(known.get(key, []) for key in keys))
    rows, notes = members[:, : activator.size].tolist(), [""] * len(phrases)
    others = np.flatnonzero(members[:, 0] < 0)
    fallback = (
        replace(activator, scheme="most-similar")(phrases.rows(others)).ids.tolist() if len(others) else []
    )
    for row, found in zip(others, fallback, strict=True):
        rows[row], notes[row] = (
            found,
            "no domain holds all the words, so most-similar is used" * (len(keys[row]) > 1),
        )
    return Activations(padded(rows), notes)


@dataclass(frozen=True)
class Scheme:
    query: str
    compose: Callable[[Activator, Phrases], Activations]
    reads_all_ranks: bool = False
    uses_w_act: bool = False
    wholly_cypher: bool = False


SCHEMES = {
    "intersection": Scheme("intersection", _as_found, wholly_cypher=True),
    "intersection-variable": Scheme(
        "intersection-variable", _variable_intersection, reads_all_ranks=True, wholly_cypher=True
    ),
    "union": Scheme("union", _as_found, wholly_cypher=True),
    "most-similar": Scheme("union", _most_similar, uses_w_act=True),
    "headedge": Scheme("headedge", _head_edge, reads_all_ranks=True),
    "projection": Scheme("projection", _projection, uses_w_act=True),
}
