"""Scores every pair of two lists, or of one."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress

import numpy as np

from ndsm.core.errors import InputError, check_range
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import MAX_NAMED, first_few
from ndsm.core.progress import stage
from ndsm.core.threads import BLOCK_CELLS
from ndsm.graph.texts import Texts
from ndsm.io.extended import quoted, refusals
from ndsm.reading.readings import Readings
from ndsm.reading.spelling import did_you_mean
from ndsm.results.matrix import Matrix
from ndsm.similarity.fused.grid import are_words, tiles
from ndsm.similarity.fused.model import FusedModel
from ndsm.similarity.fused.pairs import Pairs
from ndsm.similarity.fused.weights import runs_encoder
from ndsm.similarity.model import Model
from ndsm.similarity.vector import VectorScorer

MAX_CELLS, MAX_ENTRIES = 25_000_000, 50_000
Scored = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Rows and columns, which broadcast, and the scores there."""


def matrix(model: Model, first: Sequence[str], second: Sequence[str] | None = None) -> Matrix:
    """Each distinct text is scored once. One that is too long has no scores, and is named."""
    others = first if second is None else second
    if not (first and others):
        raise InputError("A matrix needs a list with something in it.")
    check_range("The length of a matrix's list", max(len(first), len(others)), 1, MAX_ENTRIES)
    check_range("The number of cells in a matrix", len(first) * len(others), 1, MAX_CELLS)
    distinct = list(dict.fromkeys([*first, *others]))
    too_long = dict.fromkeys(distinct[index] for index in refusals(model.graph.lexicon, distinct))
    rows, columns = (
        model.graph.read([text for text in dict.fromkeys(side) if text not in too_long])
        for side in (first, others)
    )
    values = np.full((len(rows) + 1, len(columns) + 1), np.nan)  # The last of each is for over-long texts.
    mirrored = first == others and isinstance(model, FusedModel)
    with stage("Scoring", len(rows) * len(columns) // (1 + mirrored)) as advance:
        for row, column, scores in _scored(model, rows, columns, mirrored) if rows and columns else ():
            values[row, column] = scores
            if mirrored:
                values[column, row] = scores
            advance(scores.size)
    values = values[np.ix_(_indexes(first, rows), _indexes(others, columns))]
    unknown = tuple(dict.fromkeys(chain(*model.unknown(rows), *model.unknown(columns))))
    unscored = np.isnan(values)
    facts = {
        "Model": model.name,
        "Unknown": first_few(unknown),
        "No answer": quoted(
            [*compress(first, unscored.all(axis=1)), *compress(others, unscored.all(axis=0))]
        ),
        "Too long": quoted(too_long),
        "Note": did_you_mean(model.graph, unknown[:MAX_NAMED]),
    }
    return Matrix(tuple(first), tuple(others), values, facts, unknown)


def _indexes(texts: Sequence[str], scored: Texts) -> list[int]:
    indexes = {text: index for index, text in enumerate(scored.texts)}
    return [indexes.get(text, -1) for text in texts]


def _scored(model: Model, first: Texts, second: Texts, mirrored: bool) -> Iterator[Scored]:
    """Vectors, and single words under the default models, are scored as products. The rest go pair by pair."""
    if isinstance(model, VectorScorer):
        one, other = (unit(model.vectors(model.phrases(side)).astype(float)) for side in (first, second))
        cosines = np.where(np.outer(one.any(axis=1), other.any(axis=1)), (one @ other.T).clip(-1, 1), np.nan)
        yield np.arange(len(first))[:, None], np.arange(len(second)), cosines
    elif isinstance(model, FusedModel):
        yield from _by_default_model(model, first, second, mirrored)
    else:
        for rows, columns in _batches(model, first, second, np.ones((len(first), len(second)), bool)):
            yield rows, columns, model.score_batch(first.rows(rows), second.rows(columns)).values


def _by_default_model(model: FusedModel, first: Texts, second: Texts, mirrored: bool) -> Iterator[Scored]:
    readings = Readings.of(model.graph, first if mirrored else first + second, runs_encoder(model.weights))
    offset, single = 0 if mirrored else len(first), are_words(model, readings)
    rows, columns = np.flatnonzero(single[: len(first)]), np.flatnonzero(single[offset:]) + offset
    for tile, scores in tiles(model, readings, rows, None if mirrored else columns):
        yield tile.rows[:, None], tile.columns - offset, scores
    left = ~np.outer(single[: len(first)], single[offset:])
    for rows, columns in _batches(model, first, second, np.triu(left) if mirrored else left):
        for _, pairs in Pairs(readings, rows, columns + offset).by_length():
            yield pairs.first, pairs.second - offset, model.trace(pairs).scores


def _batches(
    model: Model, first: Texts, second: Texts, wanted: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The rows and the columns of the wanted cells, as many at a time as the model can hold."""
    step = max(1, BLOCK_CELLS // (len(second) * max(first.ids.shape[1], second.ids.shape[1])))
    for start in range(0, len(first), step):
        rows, columns = np.nonzero(wanted[start : start + step])
        for batch in model.batches(first.rows(rows + start), second.rows(columns)):
            yield rows[batch] + start, columns[batch]


def odd_one_out(scored: Matrix) -> str:
    """The entry whose mean score with the others is lowest."""
    if len(set(scored.rows)) < 3:
        raise InputError("It takes three different entries to have an odd one out.")
    scores = np.where(np.eye(len(scored.rows), dtype=bool), np.nan, scored.values)
    if lacking := quoted(compress(scored.rows, np.all(np.isnan(scores), axis=1))):
        raise InputError(f"There is no score for {lacking}. {scored.facts['Note']}".strip())
    return scored.rows[np.nanmean(scores, axis=1).argmin()]
