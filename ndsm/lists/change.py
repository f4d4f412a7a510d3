"""Ranks words by how much their meaning differs between two networks, allowing for their frequency."""

from dataclasses import dataclass

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer, best_of
from ndsm.lexical.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.measures.nearest import unit
from ndsm_loader.messages import option
from ndsm_loader.threads import cached_property

COLUMNS = ("word", "change", "distance", "expected", "count", "count_against", "gained", "lost")
LEAST_COUNT, FEWEST_WORDS = 20, 30
ANCHORS, BAND = 10_000, 400
STANDS_OUT, LISTED = 5, 50
LEAST_DISTANCE, LEAST_SPREAD = 0.01, 0.02
"""Floors on a distance and on the spread of distances, so that rounding error is never a change."""
NEIGHBOURS, NAMED = 30, 5


@dataclass(frozen=True)
class Side:
    """One network's view of the words that are compared. `words` are their ids there."""

    graph: Graph
    layer: VectorLayer
    words: np.ndarray

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.layer.units(self.words)

    @property
    def counts(self) -> np.ndarray:
        """Without a corpus, a word's frequency stands for its count."""
        has_corpus = self.graph.manifest["corpus"]
        return (self.graph.usage["counts"] if has_corpus else self.graph.lexicon.frequency)[self.words]


def _layer(graph: Graph, name: str | None) -> VectorLayer:
    """An encoder gives a word one vector whatever the corpus, so it can show no change."""
    name = name or next((own for own in ("context", "vectors") if own in graph.layers), "encoder")
    if name == "encoder":
        raise InputError(
            f"Change is measured in a context or a vectors layer, as an encoder reads every corpus's words alike. "
            f"Give two networks that were built with {option('corpus')} or {option('vectors')}."
        )
    return graph.vector_layer(name)


def _usable(graph: Graph, layer: VectorLayer) -> dict[str, int]:
    usable = layer.present[:-1] & ~graph.lexicon.stop
    if graph.manifest["corpus"] and layer.name == "context":
        usable &= graph.usage["counts"] >= LEAST_COUNT
    return {graph.lexicon.names[word]: word for word in np.flatnonzero(usable).tolist()}


def distances(first: np.ndarray, second: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """For each word, 1 - the correlation of its cosines with the anchor words in one space and in the other.

    This second-order measure needs no alignment of the spaces, which may differ in their dimensions.
    """
    one, other = (side[anchors] - side[anchors].mean(axis=0) for side in (first, second))

    def covariance(left: np.ndarray, between: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.vecdot(left @ between, right)

    variances = covariance(first, one.T @ one, first) * covariance(second, other.T @ other, second)
    return 1 - covariance(first, one.T @ other, second) / np.sqrt(variances.clip(1e-12))


def standardised(distance: np.ndarray, evidence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each distance as a robust z-score among the words of like frequency, and the median distance of those.

    Rare words differ more by chance alone (Dubossarsky, Weinshall and Grossman 2017). Roots of the distances are
    compared, as those are nearer to normal.
    """
    roots = np.sqrt(np.maximum(distance, LEAST_DISTANCE))
    bands = np.array_split(np.argsort(evidence, kind="stable"), max(1, len(roots) // BAND))
    quartiles = np.array([np.percentile(roots[band], (50, 75)) for band in bands])
    middles = [np.median(evidence[band]) for band in bands]
    median, upper = (np.interp(evidence, middles, column) for column in quartiles.T)
    return (roots - median) / np.maximum((upper - median) / 0.6745, LEAST_SPREAD), median**2


def change(graph: Graph, against: Graph, top: int | None, name: str | None, show_offensive: bool) -> Report:
    """The `top` words or, without that, those that stand out. Neighbours are `gained` in `graph`."""
    check_range(option("top"), 1 if top is None else top, 1, 10**6)
    layers = [_layer(own, name) for own in (graph, against)]
    usable = [_usable(own, layer) for own, layer in zip((graph, against), layers, strict=True)]
    words = [word for word in usable[0] if word in usable[1]]
    if len(words) < FEWEST_WORDS:
        raise InputError(
            f"The networks share {len(words)} content words that each corpus has {LEAST_COUNT} times, "
            f"and change needs {FEWEST_WORDS}."
        )
    new, old = (
        Side(own, layer, np.array([ids[word] for word in words]))
        for own, layer, ids in zip((graph, against), layers, usable, strict=True)
    )
    counts = [side.counts.astype(np.float64).clip(1e-12) for side in (new, old)]
    scales = [1 if side.graph.manifest["corpus"] else 1e9 for side in (new, old)]
    evidence = -np.log(sum(1 / (own * scale) for own, scale in zip(counts, scales, strict=True)))
    anchors = np.argsort(-evidence, kind="stable")[:ANCHORS]
    distance = distances(new.vectors, old.vectors, anchors)
    scores, expected = standardised(distance, evidence)
    hidden = hidden_words(graph.lexicon, [], show_offensive) | hidden_words(
        against.lexicon, [], show_offensive
    )
    shown = np.array([word not in hidden for word in words])
    standing = int((scores >= STANDS_OUT).sum())
    order = np.argsort(-scores, kind="stable")[: standing if top is None else None]
    listed = order[shown[order]][: top or LISTED]
    passed = {
        words[word] for word in order[~shown[order]] if not len(listed) or scores[word] > scores[listed[-1]]
    }
    counted = [
        side.counts.tolist() if side.graph.manifest["corpus"] else [None] * len(words) for side in (new, old)
    ]
    rows = []
    for block in np.split(listed, range(256, len(listed), 256)) if len(listed) else ():
        near = [_neighbours(side, block, anchors) for side in (new, old)]
        for word, now, before in zip(block.tolist(), *near, strict=True):
            moved = []
            for own, other in ((now, before), (before, now)):
                named = [words[near] for near in own if near not in other][:NAMED]
                passed |= hidden.intersection(named)
                moved.append(", ".join(near for near in named if near not in hidden))
            figures = (float(column[word]) for column in (scores, distance.clip(0), expected))
            rows.append((words[word], *figures, counted[0][word], counted[1][word], *moved))
    facts = {
        "Model": f"{new.layer.name} of {graph.connection.name}, against {old.layer.name} of {against.connection.name}",
        "Compared": f"{len(words):,} words. Stop words, and those that are absent or rare in either network, are not.",
        "Changed": f"{standing:,} stand out from words of like frequency, with a change of {STANDS_OUT} or more.",
        "Hidden": hidden_note(len(passed)),
    }
    return Report(COLUMNS, rows, facts)


def _neighbours(side: Side, words: np.ndarray, among: np.ndarray) -> list[list[int]]:
    """Among the commonest of the words that both networks have, so that a gap in one vocabulary is no loss."""
    cosines = unit(side.vectors[words]) @ side.vectors[among].T
    cosines[words[:, None] == among] = -np.inf
    return among[best_of(cosines, min(NEIGHBOURS, len(among) // 3))[0]].tolist()
