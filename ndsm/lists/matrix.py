"""Scores every pair of two lists, or of one."""

from collections.abc import Iterator, Sequence

import numpy as np

from ndsm.graph.texts import Texts
from ndsm.io.extended import like_sized, refusals
from ndsm.lexical.readings import Readings
from ndsm.lexical.spelling import did_you_mean
from ndsm.results.matrix import Matrix
from ndsm.similarity.ensemble.grid import are_words, tiles
from ndsm.similarity.ensemble.model import FusedModel
from ndsm.similarity.ensemble.pairs import Pairs
from ndsm.similarity.model import Model
from ndsm.similarity.vector import VectorScorer, composed
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.measures.nearest import unit
from ndsm_loader.messages import first_few
from ndsm_loader.progress import stage

MAX_CELLS, MAX_ENTRIES = 25_000_000, 50_000
BLOCK_CELLS, NAMED = 2**22, 10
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
    too_long = {distinct[place] for place in refusals(model.graph.lexicon, distinct)}
    rows, columns = (
        [text for text in dict.fromkeys(side) if text not in too_long] for side in (first, others)
    )
    values = np.full((len(rows) + 1, len(columns) + 1), np.nan)
    mirrored = rows == columns and isinstance(model, FusedModel)
    with stage("Scoring", len(rows) * len(columns) // (1 + mirrored)) as advance:
        for own, other, scores in _scored(model, rows, columns, mirrored) if rows and columns else ():
            values[own, other] = scores
            if mirrored:
                values[other, own] = scores
            advance(scores.size)
    values = values[np.ix_(_places(first, rows), _places(others, columns))]
    unknown = _unknown(model, [text for text in distinct if text not in too_long])
    lacking = np.isnan(values)
    unscored = (
        text
        for side, axis in ((first, 1), (others, 0))
        for text, lacks in zip(side, lacking.all(axis=axis), strict=True)
        if lacks and text not in too_long
    )
    facts = {
        "Model": model.name,
        "Unknown": first_few(unknown, NAMED),
        "No answer": first_few([repr(text[:40]) for text in dict.fromkeys(unscored)], NAMED),
        "Too long": first_few([repr(text[:40]) for text in distinct if text in too_long], NAMED),
        "Note": did_you_mean(model.graph, unknown[:NAMED]),
    }
    return Matrix(tuple(first), tuple(others), values, facts, tuple(unknown))


def _places(texts: Sequence[str], scored: Sequence[str]) -> list[int]:
    places = {text: place for place, text in enumerate(scored)}
    return [places.get(text, -1) for text in texts]


def _unknown(model: Model, texts: Sequence[str]) -> list[str]:
    batches = (
        model.graph.read([texts[row] for row in rows]) for rows in like_sized(enumerate(map(len, texts)))
    )
    return list(dict.fromkeys(word for batch in batches for words in model.unknown(batch) for word in words))


def _scored(model: Model, rows: list[str], columns: list[str], mirrored: bool) -> Iterator[Scored]:
    """Vectors, and single words under the default models, are scored as products. The rest go pair by pair."""
    first, second = model.graph.read(rows), model.graph.read(columns)
    if isinstance(model, VectorScorer):
        sides = map(model.phrases, (first, second))
        vectors = (composed(side, model.compose, model.setting.layer.units(side.heads)) for side in sides)
        one, other = (unit(side.astype(np.float64)) for side in vectors)
        cosines = np.where(np.outer(one.any(axis=1), other.any(axis=1)), (one @ other.T).clip(-1, 1), np.nan)
        yield np.arange(len(first))[:, None], np.arange(len(second)), cosines
    elif isinstance(model, FusedModel):
        yield from _by_default_model(model, first, second, mirrored)
    else:
        for own, others in _batches(model, first, second, np.ones((len(first), len(second)), bool)):
            yield own, others, model.score_batch(first.rows(own), second.rows(others)).values


def _by_default_model(model: FusedModel, first: Texts, second: Texts, mirrored: bool) -> Iterator[Scored]:
    readings = Readings.of(model.graph, first if mirrored else first + second)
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


def odd_one_out(found: Matrix) -> str:
    """The entry whose mean score with the others is lowest."""
    if len(set(found.rows)) < 3:
        raise InputError("It takes three different entries to have an odd one out.")
    scores = np.where(np.eye(len(found.rows), dtype=bool), np.nan, found.values)
    if lacking := [repr(text) for text, row in zip(found.rows, scores, strict=True) if np.isnan(row).all()]:
        raise InputError(f"There is no score for {first_few(lacking, NAMED)}. {found.facts['Note']}".strip())
    return found.rows[np.nanmean(scores, axis=1).argmin()]
