"""Lexical and network norms for a list of words, and measures of association for a table of pairs."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, compress
from typing import Any

import numpy as np

from ndsm.activation.spreading import Spreader
from ndsm.apps.network_norms import centrality, path_length, sense_count
from ndsm.core.io.columns import WORDS, ColumnNames
from ndsm.core.io.headers import familiar_pairs
from ndsm.core.io.tables import Table
from ndsm.core.messages import notice, option
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer, StrengthLayer
from ndsm.graph.texts import single_words
from ndsm.io.extended import Extended, NewColumns
from ndsm.reading import properties
from ndsm.reading.inventory import has_senses
from ndsm.reading.offensive import hidden_words
from ndsm.relations.santus import contexts_of
from ndsm.results.hidden import hidden_note
from ndsm.results.reading import one_note
from ndsm.similarity.compositionality import compositionality

DENSITY_RANKS, THRESHOLD_QUANTILE = 20, 0.999
THRESHOLD_WORDS, COMMON_WORDS = 100, 5000
"""The threshold of `neighbourhood_size` is estimated from a sample of the commonest words."""
WORD_NORMS = (
    "read_as frequency zipf length lemma_frequency density neighbourhood_size diversity "
    "degree clustering pagerank senses compositionality note"
).split()
"""`frequency`, `zipf` and `length` are of the form as it is written. The rest are of the word that it is read as."""
LAYER_NORMS = ("", "_forward_rank", "_backward_rank")
STRENGTH_NORMS = ("", "_backward", "_forward_rank", "_backward_rank")


@per_network
def _threshold(graph: Graph, layer: Layer) -> float:
    """The S that one pair in a thousand reaches, among pairs of a common word and any content word.

    In a user's own graph, every edge makes a neighbour.
    """
    if layer.name == "edges":
        return 0
    content = properties.content_words(graph)
    sample = np.random.default_rng(0).choice(content[:COMMON_WORDS], THRESHOLD_WORDS)
    rows = list(properties.rows_against(layer, sample, content))
    return float(np.quantile(np.where(sample[:, None] == content, 0, rows), THRESHOLD_QUANTILE))


def word_norms(graph: Graph, layer: Layer, texts: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """The values of WORD_NORMS for each text."""
    lexicon, corpus = graph.lexicon, graph.manifest["corpus"]
    words, content = single_words(graph.read(texts)), properties.content_words(graph)
    general = general_frequencies(lexicon.normaliser.language)
    diversities = contexts_of(graph).traits(words).entropy.tolist() if corpus else [np.nan] * len(words)
    rows, compounds = properties.rows_against(layer, words, content), compositionality(graph, texts)
    for text, word, row, diversity, (rating, basis) in zip(
        map(str.strip, texts), words.tolist(), rows, diversities, compounds, strict=True
    ):
        density, size, notes = np.nan, None, [f"not one word of the {layer.name} layer", basis]
        if layer.present[word]:
            others = row[content != word]
            density = float(np.sort(others)[-DENSITY_RANKS:].mean())
            size, notes = int((others > _threshold(graph, layer)).sum()), [basis]
        form, lemma = lexicon.normaliser.fold(text), lexicon.names[word] if word >= 0 else ""
        counted = lemma and (corpus or lexicon.frequency[word])
        of_lemma = 1e6 * float(lexicon.frequency[word]) if counted else np.nan
        in_corpus, in_general = of_lemma, general.get(form, np.nan)
        if lemma and form != lexicon.normaliser.fold(lemma):
            in_corpus = np.nan  # A corpus counts a word's forms together.
            notes.append(f"frequency, zipf and length are of {form}, and the other figures are of {lemma}")
        yield (
            lemma,
            in_corpus if corpus else 1e6 * in_general,
            properties.zipf(in_general),
            len(text),
            of_lemma,
            density,
            size,
            diversity,
            *centrality(graph, layer, word),
            sense_count(graph, lemma or text),
            rating,
            one_note(*notes),
        )


def _rank(row: np.ndarray, word: int, other: int) -> int:
    """The exact rank of `other` in a word's row, in which the word itself does not count."""
    return int(1 + (row > row[other]).sum() - (row[word] > row[other]))


def _strength(layer: Layer, cue: int, response: int) -> tuple[float, int | None]:
    """The strength from a cue to a response, and its rank. A word that was never a cue has neither."""
    row = layer.forward(np.array([[cue]]), np.arange(len(layer.present) - 1)[None])[0, 0]
    if np.count_nonzero(row) < 2 or response in (-1, cue):  # A row holds the cue itself.
        return np.nan, None
    return float(row[response]), _rank(row, cue, response) if row[response] else None


def pair_norms(
    graph: Graph,
    mediating: Layer,
    linking: Layer,
    spreader: Spreader,
    first: Sequence[str],
    second: Sequence[str],
) -> list[list[Any]]:
    """For each pair: each layer's S and two ranks, the mediator, the path length, the activation and a note."""
    x, y = single_words(graph.read(first)), single_words(graph.read(second))
    names, everyone = graph.lexicon.names, np.arange(len(graph.lexicon))
    hidden = np.isin(names, list(hidden_words(graph.lexicon, ())))
    rows: list[list[Any]] = [[] for _ in first]
    mediators = []
    for layer in graph.layers.values():
        profiles = (properties.rows_against(layer, side, everyone) for side in (x, y))
        for row, a, b, value, of_a, of_b in zip(
            rows, x, y, layer.pairwise(x, y).tolist(), *profiles, strict=True
        ):
            if isinstance(layer, StrengthLayer):
                row += chain(*zip(_strength(layer, a, b), _strength(layer, b, a), strict=True))
            else:
                row += (
                    (value, _rank(of_a, a, b), _rank(of_b, b, a))
                    if value > 0 and a != b
                    else (value, None, None)
                )
            if layer is mediating:
                links = np.where(graph.lexicon.stop | np.isin(everyone, (a, b)), 0, np.minimum(of_a, of_b))
                shown = links * ~hidden
                mediators.append(
                    (names[shown.argmax()] if shown.max() > 0 else "", links.max() > shown.max())
                )
    for row, *texts, a, b, activation, (mediator, passed_over) in zip(
        rows, first, second, x.tolist(), y.tolist(), spreader.between(x, y).tolist(), mediators, strict=True
    ):
        notes = [f"{text!r} is not one known word" for text in compress(texts, (a < 0, b < 0))]
        if (length := path_length(graph, linking, a, b)) is None and not notes:
            notes.append("no path joins the two words")
        if passed_over:
            notes.append(f"passed over as the mediator: {hidden_note(1, can_show=False)}")
        row += mediator, length, activation, "; ".join(notes)
    return rows


def _is_list(table: Table) -> bool:
    texts = table.filled(numbers=False)
    return not familiar_pairs(table.header) and (
        len(texts) < 2 or table.find("word", "term", "target") is not None
    )


def norms(graph: Graph, table: Table, columns: ColumnNames, layer: str | None) -> Extended:
    """The table with norms added: for pairs if it has two columns of words, and otherwise for its words."""
    named = columns.split(",") if isinstance(columns, str) else list(columns or ())
    chosen = graph.layer(layer)
    if len(named) == 1 or (not named and _is_list(table)):
        if not has_senses(graph):
            notice(
                "The network has no senses, which `senses` and most `compositionality` need. "
                f"For those, build with {option('senses', True)}."
            )
        compute = partial(word_norms, graph, chosen)
        new = NewColumns(WORD_NORMS, compute, graph.lexicon, "Measuring", {"layer": chosen.name})
        return new.added_to(
            table, *table.columns_for(WORDS._replace(option="columns", given=named), passed_through=True)
        )
    indexes, spreader = table.text_columns(columns), Spreader(graph)
    names = [
        name + ending
        for name, stored in graph.layers.items()
        for ending in (STRENGTH_NORMS if isinstance(stored, StrengthLayer) else LAYER_NORMS)
    ]
    new = NewColumns(
        [*names, "mediator", "path_length", "activation", "note"],
        partial(pair_norms, graph, graph.associative(layer), chosen, spreader),
        graph.lexicon,
        "Measuring",
        {"layer": chosen.name, "activation": spreader.name},
    )
    return new.added_to(table, indexes)
