"""Ranks words by how much their meaning differs between two networks, allowing for their frequency."""

from itertools import islice

import numpy as np

from ndsm.core.errors import InputError, check_range
from ndsm.core.measures.nearest import top_k
from ndsm.core.messages import option
from ndsm.graph.graph import Graph
from ndsm.reading.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report

COLUMNS = ("word", "change", "distance", "expected", "count", "count_against", "gained", "lost")
MIN_COUNT = 20
"""A word is compared only if each corpus has it this many times."""
ANCHORS = 10_000
"""A word is described by its cosines with this many of the commonest shared words."""
WORDS_PER_BAND = 400
MIN_CHANGE, MAX_LISTED = 5, 50
MIN_DISTANCE, MIN_DEVIATION = 0.01, 0.02
"""These floors on a distance and on a band's deviation keep rounding error from counting as a change."""
NEIGHBOURS, MAX_NEIGHBOURS_NAMED = 30, 5


class Space:
    """One network's vectors, with the ids of the words that have enough evidence to be compared."""

    def __init__(self, graph: Graph, name: str | None) -> None:
        name = name or next((name for name in ("context", "vectors") if name in graph.layers), "encoder")
        if name == "encoder":
            raise InputError(
                "Change is measured in a context or a vectors layer, as an encoder reads every corpus's words alike. "
                f"Give two networks that were built with {option('corpus')} or {option('vectors')}."
            )
        self.layer, self.name = graph.vector_layer(name), f"{name} of {graph.connection.name}"
        self.has_corpus = bool(graph.manifest["corpus"])
        # Without a corpus, a word's frequency per billion stands in for its count.
        self.counts = graph.usage["counts"] if self.has_corpus else graph.lexicon.frequency * 1e9
        usable = self.layer.present[:-1] & ~graph.lexicon.stop
        if name == "context":
            usable &= self.counts >= MIN_COUNT
        self.ids = {graph.lexicon.names[word]: word for word in np.flatnonzero(usable).tolist()}

    def select(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """The unit vectors and the counts of some words."""
        ids = np.array([self.ids[word] for word in words])
        return self.layer.units(ids), self.counts[ids].astype(float).clip(1e-3)

    def count(self, word: str) -> int | None:
        return int(self.counts[self.ids[word]]) if self.has_corpus else None


def distances(first: np.ndarray, second: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """For each word, 1 - the correlation of its cosines with the anchor words in one space and in the other.

    This second-order measure needs no alignment of the spaces, which may differ in their dimensions.
    """
    one, other = (side[anchors] - side[anchors].mean(axis=0) for side in (first, second))
    covariance = np.vecdot(first @ (one.T @ other), second)
    variances = np.vecdot(first @ (one.T @ one), first) * np.vecdot(second @ (other.T @ other), second)
    return (1 - covariance / np.sqrt(variances.clip(1e-12))).clip(0)


def standardised(distance: np.ndarray, log_counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distance as a robust z-score among the words of like frequency, and the median distance of those words.

    Rare words differ more by chance alone (Dubossarsky, Weinshall and Grossman 2017). Square roots of the distances
    are compared, as those are nearer to normal. A normal upper quartile is 0.6745 deviations above the median.
    """
    roots = np.sqrt(distance.clip(MIN_DISTANCE))
    bands = np.array_split(np.argsort(log_counts, kind="stable"), max(1, len(roots) // WORDS_PER_BAND))
    quartiles = np.array([np.percentile(roots[band], (50, 75)) for band in bands])
    centres = [np.median(log_counts[band]) for band in bands]
    median, upper = (np.interp(log_counts, centres, column) for column in quartiles.T)
    return (roots - median) / np.maximum((upper - median) / 0.6745, MIN_DEVIATION), median**2


def _neighbours(vectors: np.ndarray, rows: list[int], anchors: np.ndarray) -> list[list[int]]:
    """Each row's nearest anchors. Both networks have those, so a gap in one vocabulary is no lost neighbour."""
    top, nearest = min(NEIGHBOURS, len(anchors) // 3), []
    candidates = vectors[anchors]
    for row in rows:
        cosines = np.where(anchors == row, -np.inf, candidates @ vectors[row])
        nearest.append(anchors[top_k(cosines, top)].tolist())
    return nearest


def change(graph: Graph, against: Graph, top: int | None, layer: str | None, show_offensive: bool) -> Report:
    """The `top` words or, without that, those that stand out. Neighbours are `gained` in `graph`."""
    check_range(option("top"), 1 if top is None else top, 1, 10**6)
    new, old = Space(graph, layer), Space(against, layer)
    words = [word for word in new.ids if word in old.ids]
    if len(words) < NEIGHBOURS:
        raise InputError(
            f"The networks share {len(words)} content words that each corpus has {MIN_COUNT} times, "
            f"and change needs {NEIGHBOURS}."
        )
    (new_vectors, new_counts), (old_vectors, old_counts) = new.select(words), old.select(words)
    log_counts = -np.log(1 / new_counts + 1 / old_counts)  # The smaller count limits the evidence.
    anchors = np.argsort(-log_counts, kind="stable")[:ANCHORS]
    distance = distances(new_vectors, old_vectors, anchors)
    scores, expected = standardised(distance, log_counts)
    changed = int((scores >= MIN_CHANGE).sum())

    hidden = hidden_words(graph.lexicon, [], show_offensive) | hidden_words(
        against.lexicon, [], show_offensive
    )
    passed_over: set[str] = set()

    def is_shown(row: int) -> bool:
        passed_over.update(hidden & {words[row]})
        return words[row] not in hidden

    def only_in(these: list[int], those: list[int]) -> str:
        rows = [row for row in these if row not in those][:MAX_NEIGHBOURS_NAMED]
        return ", ".join(words[row] for row in filter(is_shown, rows))

    ranked = np.argsort(-scores, kind="stable")[: None if top else changed]
    listed = list(islice(filter(is_shown, ranked), top or MAX_LISTED))
    table = []
    neighbours = _neighbours(new_vectors, listed, anchors), _neighbours(old_vectors, listed, anchors)
    for row, now, before in zip(listed, *neighbours, strict=True):
        word, figures = words[row], (scores.item(row), distance.item(row), expected.item(row))
        table.append(
            (word, *figures, new.count(word), old.count(word), only_in(now, before), only_in(before, now))
        )
    facts = {
        "Model": f"{new.name}, against {old.name}",
        "Compared": f"{len(words):,} words. Stop words, and those that are absent or rare in either network, are not.",
        "Changed": f"{changed:,} stand out from words of like frequency, with a change of {MIN_CHANGE} or more.",
        "Hidden": hidden_note(len(passed_over)),
    }
    return Report(COLUMNS, table, facts)
