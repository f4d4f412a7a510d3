"""Groups the entries of a matrix, and names each group."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from ndsm.core.errors import InputError, check_range
from ndsm.core.messages import option
from ndsm.core.store.senses import Mark
from ndsm.graph.graph import Graph
from ndsm.reading.disambiguation import disambiguate
from ndsm.reading.inventory import has_senses
from ndsm.reading.offensive import is_offensive
from ndsm.results.matrix import Matrix
from ndsm.results.report import Report

MAX_GROUPS = 100
NAMES_PER_GROUP = 3
"""So many senses are tried as a group's name. If none serves, so many of its entries name it."""


def clusters(graph: Graph, matrix: Matrix, count: int | None) -> Report:
    """Agglomerative clustering of the distinct entries. Without a `count`, the cut with the best silhouette."""
    first = {text: row for row, text in reversed(list(enumerate(matrix.rows)))}
    rows = sorted(row for row in first.values() if not np.isnan(matrix.values[row]).all())
    if len(rows) < 3:
        raise InputError("It takes three different entries with scores to make clusters.")
    entries, scores = [matrix.rows[row] for row in rows], matrix.values[np.ix_(rows, rows)]
    scores = np.nan_to_num((scores + scores.T) / 2, nan=np.nanmedian(scores))
    distances = scores.max() - scores
    np.fill_diagonal(distances, 0)
    if count is not None:
        check_range(option("clusters"), count, 1, len(rows))
    counts = [count] if count else list(range(min(MAX_GROUPS, len(rows) - 1), 1, -1))
    cuts = cut_tree(linkage(squareform(distances), "average"), counts).T
    groups = cuts[0] if count else max(cuts[::-1], key=lambda cut: silhouette(distances, cut))
    names = _names(graph, entries, scores, groups)
    labels = {entry: (group + 1, names[group]) for entry, group in zip(entries, groups.tolist(), strict=True)}
    table = [(entry, *labels.get(entry, (None, ""))) for entry in matrix.rows]
    return Report(("entry", "group", "name"), table, matrix.facts)


def _membership(groups: np.ndarray) -> csr_array:
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))


def silhouette(distances: np.ndarray, groups: np.ndarray) -> float:
    """The mean of (b - a) / max(a, b) (Rousseeuw 1987). An entry that is alone in its group has 0.

    a is an entry's mean distance to the rest of its group, and b that to the nearest other group.
    """
    sizes, everyone = np.bincount(groups), np.arange(len(groups))
    sums = _membership(groups) @ distances
    within = sums[groups, everyone] / np.maximum(sizes[groups] - 1, 1)
    sums[groups, everyone] = np.inf
    nearest = (sums / sizes[:, None]).min(axis=0)
    return float(np.mean((sizes[groups] > 1) * (nearest - within) / np.maximum(within, nearest).clip(1e-9)))


def _names(graph: Graph, entries: Sequence[str], scores: np.ndarray, groups: np.ndarray) -> list[str]:
    """Name each group by a hypernym of most of its entries that no other has taken, or by its typical entries."""
    kinds = _kinds(graph, entries, groups) if has_senses(graph) else {}
    names: list[str] = []
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group)
        typical = [entries[row] for row in members[np.argsort(-scores[np.ix_(members, members)].sum(axis=1))]]
        choices = kinds.get(group, []) if len(members) > 1 else []
        names.append(
            next((name for name in choices if name not in names), ", ".join(typical[:NAMES_PER_GROUP]))
        )
    return names


def _kinds(graph: Graph, entries: Sequence[str], groups: np.ndarray) -> dict[int, list[str]]:
    """For each group, the senses above more than half of its entries' heads, by how well they mark it out."""
    texts = disambiguate(graph, entries)
    heads = texts.word_indices.max(axis=1)
    reached = texts.ancestors[heads]
    members, sizes = _membership(groups), np.bincount(groups)
    counts, strengths = members @ reached.sign(), members @ reached
    totals, kinds = counts.sum(axis=0), {}
    for group, size in enumerate(sizes.tolist()):
        count, strength = counts[[group]].toarray()[0], strengths[[group]].toarray()[0]
        senses = np.flatnonzero(2 * count > size)
        senses = senses[~texts.inventory.marked(senses, Mark.OFFENSIVE)]
        fit = count[senses] / (size + totals[senses]) * (strength[senses] / count[senses]) ** 0.25
        described = texts.inventory.described(
            senses[np.argsort(-fit, kind="stable")[:NAMES_PER_GROUP]].tolist()
        )
        kinds[group] = [
            sense.words[0] for sense in described if not is_offensive(graph.lexicon, sense.words[0])
        ]
    return kinds
