"""Lexical and network norms for a list of words, and measures of association for a table of pairs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from ndsm.activation.spreading import Spreader
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer, StrengthLayer
from ndsm.graph.texts import single_words
from ndsm.io.extended import Extended, NewColumns
from ndsm.lexical import properties
from ndsm.lexical.contexts import contexts_of
from ndsm.lexical.network_norms import centrality, path_length, sense_count
from ndsm.lexical.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm.senses.inventory import has_senses
from ndsm.similarity.compositionality import compositionality
from ndsm_loader.io.columns import WORDS
from ndsm_loader.io.headers import familiar_pairs
from ndsm_loader.io.tables import Table
from ndsm_loader.messages import notice, option
from ndsm_loader.text.dictionaries import general_frequencies

DENSITY_RANKS, THRESHOLD_QUANTILE, THRESHOLD_WORDS, COMMON_WORDS = 20, 0.999, 100, 5000
WORD_NORMS = (
    *("read_as", "frequency", "zipf", "length"),
    *("lemma_frequency", "density", "neighbourhood_size", "diversity"),
    *("degree", "clustering", "pagerank", "senses", "compositionality", "note"),
)
"""`frequency`, `zipf` and `length` are of the form as it is written. The rest are of the word that it is read as."""
LAYER_NORMS = ("", "_forward_rank", "_backward_rank")
STRENGTH_NORMS = ("", "_backward", "_forward_rank", "_backward_rank")


@per_network
def _threshold(graph: Graph, layer: Layer) -> float:
    """The S that one pair in a thousand reaches, among pairs of a common word and any content word."""
    content = properties.content_words(graph)
    sample = np.random.default_rng(0).choice(content[:COMMON_WORDS], THRESHOLD_WORDS)
    rows = list(properties.rows_against(layer, sample, content))
    return float(np.quantile(np.where(sample[:, None] == content, 0, rows), THRESHOLD_QUANTILE))


def word_norms(graph: Graph, layer: Layer, texts: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """The values of WORD_NORMS for each text."""
    words = single_words(graph.read(texts))
    content = properties.content_words(graph)
    corpus = bool(graph.manifest["corpus"])
    frequency = graph.lexicon.frequency[words]
    per_million = np.where((words >= 0) & ((frequency > 0) | corpus), 1e6 * frequency, np.nan).tolist()
    fold, general = graph.lexicon.normaliser.fold, general_frequencies(graph.lexicon.normaliser.language)
    zipf = properties.general_zipf(graph, texts).tolist()
    diversity = contexts_of(graph).traits(words).entropy.tolist() if corpus else [np.nan] * len(words)
    compounds = compositionality(graph, texts)
    for place, row in enumerate(properties.rows_against(layer, words, content)):
        word, (rating, basis) = words[place], compounds[place]
        density, size, notes = np.nan, None, [f"not one word of the {layer.name} layer", basis]
        if layer.present[word]:
            others = row[content != word]
            density = float(np.sort(others)[-DENSITY_RANKS:].mean())
            size, notes = int((others > _threshold(graph, layer)).sum()), [basis]
        form, lemma = fold(texts[place].strip()), graph.lexicon.names[word] if word >= 0 else ""
        inflected = bool(lemma) and form != fold(lemma)
        if inflected:
            notes.append(f"frequency, zipf and length are of {form}, and the other figures are of {lemma}")
        in_corpus = np.nan if inflected else per_million[place]  # A corpus counts a word's forms together.
        yield (
            lemma,
            in_corpus if corpus else 1e6 * general.get(form, np.nan),
            zipf[place],
            len(texts[place].strip()),
            per_million[place],
            density,
            size,
            diversity[place],
            *centrality(graph, layer, int(word)),
            sense_count(graph, lemma or texts[place]),
            rating,
            "; ".join(filter(None, notes)),
        )


def _rank(row: np.ndarray, own: int, other: int) -> int:
    """1 + the number of words that are more similar. It is exact, so it may lie past the stored depth."""
    return int(1 + (row > row[other]).sum() - (row[own] > row[other]))


def _strengths(layer: Layer, first: int, second: int) -> list[float | None]:
    """The forward and the backward strength, and then their ranks. A word that was never a cue has neither."""
    strengths: list[float | None] = []
    ranks: list[float | None] = []
    for cue, response in ((first, second), (second, first)):
        row = layer.forward(np.array([[cue]]), np.arange(len(layer.present) - 1)[None])[0, 0]
        asked = np.count_nonzero(row) > 1 and response >= 0 and cue != response  # A row holds the cue itself.
        strengths.append(float(row[response]) if asked else np.nan)
        ranks.append(_rank(row, cue, response) if asked and row[response] else None)
    return strengths + ranks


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
    names = graph.lexicon.names
    everyone = np.arange(len(names))
    hidden = np.isin(names, list(hidden_words(graph.lexicon, ())))
    values: list[list[Any]] = [[] for _ in first]
    endings, activation = [], spreader.between(x, y).tolist()
    for layer in graph.layers.values():
        similarity = layer.pairwise(x, y).tolist()
        rows = zip(x, y, *(properties.rows_against(layer, side, everyone) for side in (x, y)), strict=True)
        for place, (a, b, there, back) in enumerate(rows):
            ranks = (
                (_rank(there, a, b), _rank(back, b, a)) if similarity[place] > 0 and a != b else (None, None)
            )
            directed = isinstance(layer, StrengthLayer)
            values[place] += _strengths(layer, a, b) if directed else [similarity[place], *ranks]
            if layer is mediating:
                links = np.where(graph.lexicon.stop | np.isin(everyone, (a, b)), 0, np.minimum(there, back))
                shown = np.where(hidden, 0, links)
                texts = ((first[place], a), (second[place], b))
                notes = [f"{text!r} is not one known word" for text, word in texts if word < 0]
                if links.max() > shown.max():
                    notes.append(f"passed over as the mediator: {hidden_note(1, can_show=False)}")
                length = path_length(graph, linking, int(a), int(b))
                if length is None and min(a, b) >= 0:
                    notes.append("no path joins the two words")
                mediator = names[shown.argmax()] if shown.max() > 0 else ""
                endings.append([mediator, length, activation[place], "; ".join(notes)])
    return [own + ending for own, ending in zip(values, endings, strict=True)]


def _is_list(table: Table) -> bool:
    texts = table.filled(numbers=False)
    return not familiar_pairs(table.header) and (
        len(texts) < 2 or table.find("word", "term", "target") is not None
    )


def norms(graph: Graph, table: Table, columns: str | Sequence[str] | None, layer: str | None) -> Extended:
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
    places, spreader = table.text_columns(columns), Spreader(graph)
    names = [
        name + ending
        for name, own in graph.layers.items()
        for ending in (STRENGTH_NORMS if isinstance(own, StrengthLayer) else LAYER_NORMS)
    ]
    new = NewColumns(
        [*names, "mediator", "path_length", "activation", "note"],
        partial(pair_norms, graph, graph.associative(layer), chosen, spreader),
        graph.lexicon,
        "Measuring",
        {"layer": chosen.name, "activation": spreader.name},
    )
    return new.added_to(table, places)
