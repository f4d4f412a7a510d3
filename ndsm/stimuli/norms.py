"""Lexical norms for a list of words, and measures of association for a table of pairs."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.graph.texts import single_words
from ndsm.io.sheets import added_names
from ndsm.lexical import properties
from ndsm.lexical.contexts import contexts_of
from ndsm.results.report import Report
from ndsm_loader.io.tables import Table

DENSITY_RANKS, THRESHOLD_QUANTILE, THRESHOLD_WORDS = 20, 0.999, 100
Columns = dict[str, Sequence]


def _threshold(layer: Layer, content: np.ndarray) -> float:
    """The S that one pair in a thousand reaches, among pairs of a common word and any content word."""
    sample = np.random.default_rng(0).choice(content[:5000], THRESHOLD_WORDS)
    return float(
        np.quantile(
            np.where(sample[:, None] == content, 0, next(properties.rows_against(layer, sample, content))),
            THRESHOLD_QUANTILE,
        )
    )


def _counts(values: np.ndarray, known: np.ndarray) -> list[int | None]:
    return [int(value) if flag else None for value, flag in zip(values, known, strict=True)]


def word_norms(graph: Graph, texts: Sequence[str], layer: Layer) -> Columns:
    words, content = single_words(graph.read(texts)), properties.content_words(graph)
    known, threshold, density, size = layer.present[words], _threshold(layer, content), [], []
    for word, row in zip(
        words, chain.from_iterable(properties.rows_against(layer, words, content)), strict=True
    ):
        others = row[content != word]
        density.append(np.sort(others)[-DENSITY_RANKS:].mean())
        size.append((others > threshold).sum())
    corpus, frequency = bool(graph.manifest["corpus"]), graph.lexicon.frequency[words]
    return {
        "read_as": [graph.lexicon.names[word] if word >= 0 else "" for word in words],
        "frequency": np.where((words >= 0) & ((frequency > 0) | corpus), 1e6 * frequency, np.nan).tolist(),
        "zipf": properties.general_zipf(graph, texts).tolist(),
        "length": [len(text.strip()) for text in texts],
        "density": np.where(known, density, np.nan).tolist(),
        "neighbourhood_size": _counts(np.array(size), known),
        "diversity": (
            contexts_of(graph).traits(words)[2] if corpus else np.full(len(words), np.nan)
        ).tolist(),
        "note": ["" if flag else f"not one word of the {layer.name} layer" for flag in known],
    }


def pair_norms(graph: Graph, first: Sequence[str], second: Sequence[str], mediating: Layer) -> Columns:
    """A rank is exact: 1 + the number of words that are more similar. It may lie past the stored depth."""
    x, y, names = single_words(graph.read(first)), single_words(graph.read(second)), graph.lexicon.names
    everyone, columns = np.arange(len(names)), dict[str, Sequence]()
    barred = graph.lexicon.stop | np.isin(names, list(graph.lexicon.offensive))
    for layer in graph.layers.values():
        known, ranks, mediators = layer.present[x] & layer.present[y], [], []
        rows = (chain.from_iterable(properties.rows_against(layer, side, everyone)) for side in (x, y))
        for a, b, there, back in zip(x, y, *rows, strict=True):
            ranks.append(
                [
                    1 + (row > row[other]).sum() - (row[own] > row[other])
                    for row, own, other in ((there, a, b), (back, b, a))
                ]
            )
            weaker = np.where(barred | (everyone == a) | (everyone == b), 0, np.minimum(there, back))
            mediators.append(names[weaker.argmax()] if weaker.max() > 0 else "")
        columns[layer.name] = (similarity := layer.pairwise(x, y)).tolist()
        for name, own in zip(("forward", "backward"), np.reshape(ranks, (-1, 2)).T, strict=True):
            columns[f"{layer.name}_{name}_rank"] = _counts(own, known & (similarity > 0) & (x != y))
        if layer is mediating:
            mediated = mediators
    notes = [
        "; ".join(f"{text!r} is not one known word" for text, word in pair if word < 0)
        for pair in zip(zip(first, x, strict=True), zip(second, y, strict=True), strict=True)
    ]
    return columns | {"mediator": mediated, "note": notes}


def norms(
    graph: Graph, table: Table, columns: str | Sequence[str] | None = None, layer: str | None = None
) -> Report:
    """The table with norms added: for pairs if it has two columns of words, and otherwise for its words."""
    rows = [row.cells for row in table.rows]
    named = columns.split(",") if isinstance(columns, str) else list(columns or ())
    listed = len(named) == 1 or (
        not named
        and not table.has_pairs()
        and (len(table.filled(numbers=False)) < 2 or table.find("word", "term", "target") is not None)
    )
    if listed:
        place = table.list_column(*named)
        added = word_norms(graph, [row[place] for row in rows], graph.layer(layer))
    else:
        first, second = ([row[place] for row in rows] for place in table.text_columns(columns))
        added = pair_norms(graph, first, second, graph.associative(layer))
    header = [*table.header, *added_names(table.header, list(added))]
    return Report(header, [(*row, *values) for row, *values in zip(rows, *added.values(), strict=True)])
