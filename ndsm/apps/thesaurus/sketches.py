"""Word sketches (Kilgarriff et al. 2004): a word's collocates, by grammatical relation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from ndsm.core.store.codecs import unpack_counts
from ndsm.core.store.schema import Key
from ndsm.core.text.grammar import slot_names
from ndsm.graph.graph import Graph, per_network

Side = Literal["first", "second", "both"]
MIN_COUNT = 2
SHARED_GAP = 2
"""A collocate belongs to both words if its two scores differ by less than this: a factor of four."""


class Collocation(NamedTuple):
    """A collocate of two words in one relation, with its count and its logDice for each. Unseen, it has no score."""

    relation: str
    word: str
    side: Side
    counts: tuple[int, int]
    scores: tuple[float | None, float | None]


def log_dice(both: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """14 + log2(2 f(w, r, c) / (f(w, r, *) + f(*, *, c))), for a word w, a relation r and a collocate c.

    Rychlý (2008). It is -inf for a pair that never occurs.

    Examples
    --------
    >>> log_dice(np.array([2]), np.array([6]), np.array([10])).tolist()
    [12.0]
    """
    with np.errstate(divide="ignore"):
        return 14 + np.log2(2 * both / (first + second))


def has_sketches(graph: Graph) -> bool:
    return graph.records.has(Key.SKETCHES)


@per_network
def _arrays(graph: Graph) -> dict[str, np.ndarray]:
    return graph.records.arrays(Key.SKETCHES)


def sketch_difference(graph: Graph, first: int, second: int, top: int) -> list[Collocation]:
    """Two words' `top` collocates in each relation and on each side. The commonest relation comes first."""
    names, arrays = graph.lexicon.names, _arrays(graph)
    totals = arrays["totals"]
    rows = [
        unpack_counts(*graph.records.rows(Key.SKETCHES, [word])) if totals[word] else np.zeros((2, 0), int)
        for word in (first, second)
    ]
    contexts = np.union1d(rows[0][0], rows[1][0])
    counts = np.zeros((len(contexts), 2), int)
    for side, (seen, times) in enumerate(rows):
        counts[np.searchsorted(contexts, seen), side] = times
    slots, words = np.divmod(contexts, graph.manifest["words"])
    relations = slot_names([names[word] for word in arrays["prepositions"]])
    collocations = []
    for slot in sorted(set(slots.tolist()), key=lambda slot: (-counts[slots == slot].sum(), slot)):
        seen, collocates = counts[slots == slot], words[slots == slot]
        scores = log_dice(seen, seen.sum(axis=0), totals[collocates, None])
        for which, row in _strongest(seen, scores, top):
            x, y = (score if np.isfinite(score) else None for score in scores[row].tolist())
            collocations.append(
                Collocation(relations[slot], names[collocates[row]], which, tuple(seen[row].tolist()), (x, y))
            )
    return collocations


def _strongest(counts: np.ndarray, scores: np.ndarray, top: int) -> Iterator[tuple[Side, int]]:
    gap = scores[:, 0] - scores[:, 1]
    sides: dict[Side, tuple[np.ndarray, np.ndarray]] = {
        "first": ((gap >= SHARED_GAP) & (counts[:, 0] >= MIN_COUNT), scores[:, 0]),
        "second": ((gap <= -SHARED_GAP) & (counts[:, 1] >= MIN_COUNT), scores[:, 1]),
        "both": ((abs(gap) < SHARED_GAP) & (counts.max(axis=1) >= MIN_COUNT), scores.min(axis=1)),
    }
    for side, (kept, strength) in sides.items():
        rows = np.flatnonzero(kept)
        for row in rows[np.argsort(-strength[rows], kind="stable")[:top]].tolist():
            yield side, row
