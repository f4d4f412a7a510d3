"""Ranks a list of phrases against texts. Cheap vectors draw up a shortlist, and the model scores only that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ndsm.graph.encoder import text_vectors
from ndsm.graph.layers import VectorLayer, best_of
from ndsm.graph.phrases import Phrases
from ndsm.io.extended import NewColumns, like_sized, refusals
from ndsm.lexical.spelling import suggester
from ndsm.results.reading import joined
from ndsm.similarity.ensemble.model import FusedModel
from ndsm.similarity.ensemble.weights import runs_encoder
from ndsm.similarity.model import Model
from ndsm.similarity.scoring import ADDED
from ndsm_loader.measures.nearest import unit
from ndsm_loader.progress import stage

SHORTLIST = 40
BLOCK_CELLS, BLOCK_PAIRS, BLOCK_TEXTS, BLOCK_CHARACTERS = 2**23, 20_000, 1_024, 2**17
Ranking = list[tuple[Any, ...]]
"""Rows of a rank, an entry, its score, the unknown words and a note. With no answer, one row says why."""


def search(
    model: Model, queries: Sequence[str], listed: Sequence[str], top: int
) -> tuple[list[Ranking], list[str]]:
    """Each query's `top` entries, best first, and the entries that have no known word.

    The entries pass by in blocks, and only each query's shortlist is kept, so their vectors are never all held.
    """
    model.graph.vector_layer()
    width = min(max(SHORTLIST, 4 * top), len(listed))
    blocks = _blocks(queries, BLOCK_CELLS // (width + BLOCK_TEXTS))
    rows: list[Ranking] = []
    suggest = suggester(model.graph)
    with stage("Searching", len(blocks) * len(listed) + len(queries) * width) as advance:
        for asked in blocks:
            shortlists, unreadable = _shortlists(model, asked, listed, width, advance)
            for some in _blocks(range(len(asked)), max(1, BLOCK_PAIRS // width)):
                candidates = [listed[place] for place in shortlists[some].ravel().tolist()]
                rows += _ranked(model, [asked[row] for row in some], candidates, top, suggest)
                advance(len(candidates))
    return rows, unreadable


def _blocks(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _shortlists(
    model: Model, queries: Sequence[str], entries: Sequence[str], width: int, advance: Callable[[int], object]
) -> tuple[np.ndarray, list[str]]:
    """The places of the `width` entries whose sketches are nearest each query's, and the entries with no sketch."""
    too_long = refusals(model.graph.lexicon, queries)
    asked = _sketches(model, ["" if row in too_long else text for row, text in enumerate(queries)])
    places = np.zeros((len(queries), 0), np.int32)
    cosines = np.zeros((len(queries), 0), np.float32)
    unreadable = []
    for block in _blocks(range(len(entries)), max(width, BLOCK_TEXTS)):
        sketches = _sketches(model, [entries[place] for place in block])
        blank = ~sketches.any(axis=1)
        unreadable += [entries[block[row]] for row in np.flatnonzero(blank).tolist()]
        kept, cosines = best_of(np.hstack([cosines, np.where(blank, -2, asked @ sketches.T)]), width)
        new = np.broadcast_to(np.array(block, np.int32), (len(queries), len(block)))
        places = np.take_along_axis(np.hstack([places, new]), kept, axis=1)
        advance(len(block))
    return places, unreadable


def _sketches(model: Model, texts: Sequence[str]) -> np.ndarray:
    """For each text: its words' weighted sum in each vector layer, and its encoding if the model runs that."""
    graph = model.graph
    batches = list(like_sized(enumerate(map(len, texts)), BLOCK_CHARACTERS))
    blocks = []
    for batch in batches:
        some = graph.read([texts[row] for row in batch])
        ids = np.where(some.content, some.ids, -1)
        weights = Phrases(ids, []).sif_weights(graph.lexicon).astype(np.float32)
        layers = (layer for layer in graph.layers.values() if isinstance(layer, VectorLayer))
        parts = [unit((weights[:, None] @ layer.units(ids))[:, 0]) for layer in layers]
        if isinstance(model, FusedModel) and runs_encoder(model.weights):
            parts.append(text_vectors(graph, list(some.texts)) * np.sqrt(len(parts), dtype=np.float32))
        blocks.append(unit(np.hstack(parts)))
    return np.vstack(blocks)[np.argsort(np.concatenate(batches))]


def _ranked(
    model: Model, queries: list[str], candidates: list[str], top: int, suggest: Callable[[Sequence[str]], str]
) -> Iterator[Ranking]:
    """The rankings for some queries. `candidates` holds their shortlists, one after another."""

    def compute(*texts: Sequence[str]) -> Iterable[tuple[Any, ...]]:
        asked, listed = map(model.graph.read, texts)
        scores = model.score(asked, listed)
        unknown = model.unknown(asked)
        notes = joined(scores.notes, map(suggest, unknown))
        return zip(scores.values.tolist(), map(" ".join, unknown), notes, strict=True)

    width = len(candidates) // len(queries)
    scorer = NewColumns(ADDED, compute, model.graph.lexicon, "Searching")
    values = scorer.values([text for text in queries for _ in range(width)], candidates)
    scores = np.array([score for score, *_ in values], float)
    for shortlist in _blocks(range(len(candidates)), width):
        order = (shortlist[at] for at in np.argsort(-scores[shortlist], kind="stable")[:top])
        best = [place for place in order if not np.isnan(scores[place])]
        _, unknown, note = values[shortlist[0]]
        ranked: Ranking = [(rank, candidates[place], *values[place]) for rank, place in enumerate(best, 1)]
        yield ranked or [(None, None, None, unknown or "", note)]
