"""A default model on every pair of two lists of single words, as products of matrices.

Scoring the pairs one by one gives the same result, but takes over ten times as long.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ndsm.core.threads import blocks, cached_property, in_threads
from ndsm.reading.inventory import has_senses
from ndsm.reading.readings import Readings
from ndsm.reading.wording import Kind
from ndsm.results.senses import Difference
from ndsm.similarity.alignment.naming import LINKS, grammatical_opposites, strongest_links
from ndsm.similarity.fused.calibration import calibration_of
from ndsm.similarity.fused.features import WHOLE_TEXT, features_of
from ndsm.similarity.fused.model import NEAR_TOP, FusedModel, mean_terms
from ndsm.similarity.fused.pairs import WORDS, Pairs
from ndsm.similarity.fused.penalties import PENALTY_OF

TILE_SIDE = 400


@dataclass(frozen=True)
class Tile:
    """`rows` and `columns` are indices in `readings`. Each measure has a cell for each pair of them."""

    readings: Readings
    rows: np.ndarray
    columns: np.ndarray

    def pairs(self, cells: np.ndarray) -> Pairs:
        rows, columns = np.nonzero(cells)
        return Pairs(self.readings, self.rows[rows], self.columns[columns])

    @cached_property
    def words(self) -> list[np.ndarray]:
        """The indices of the rows' words and the columns' among the disambiguated words, or -1."""
        return [self.readings.senses.word_indices[side, 0] for side in (self.rows, self.columns)]

    def feature(self, name: str) -> np.ndarray:
        readings = self.readings
        if name == WHOLE_TEXT:
            return readings.encodings[self.rows] @ readings.encodings[self.columns].T
        if name in ("senses.alignment", "senses.glosses"):
            vectors = (
                readings.senses.topical_vectors if name == "senses.glosses" else readings.senses.word_vectors
            )
            return vectors[self.words[0]] @ vectors[self.words[1]].T
        if name.startswith("senses."):
            return self.meetings if name == "senses.taxonomy" else self._closest_in_category()
        layer = readings.graph.layer(name.partition(".")[0])
        words = readings.in_layers[layer.name].ids[:, 0]
        return layer.similarity(words[None, self.rows], words[None, self.columns])[0]

    @cached_property
    def meetings(self) -> np.ndarray:
        """The largest product of two words' weights on one ancestor."""
        ancestors = self.readings.senses.ancestors
        first = ancestors[self.words[0]].tocoo()
        second = ancestors[self.words[1]].T.tocsr()[first.col].tocoo()
        meetings = np.zeros(len(self.rows) * len(self.columns), np.float32)
        products = (first.data[second.row] * second.data).astype(np.float32)
        np.maximum.at(meetings, first.row[second.row] * len(self.columns) + second.col, products)
        return meetings.reshape(len(self.rows), -1)

    def _closest_in_category(self) -> np.ndarray:
        """Each side's senses are listed by rank: every word's likeliest, then the second of those that have one."""
        vectors, categories, has_sense = [], [], []
        for padded, senses in map(self.readings.senses.likeliest, self.words):
            has_sense.append(np.transpose(padded.any(axis=2)))
            vectors.append(padded.swapaxes(0, 1)[has_sense[-1]])
            categories.append(self.readings.senses.inventory.index.categories[senses.T[has_sense[-1]]])
        cosines = vectors[0] @ vectors[1].T * np.equal.outer(*categories)
        return _best_by_word(_best_by_word(cosines, has_sense[0]).T.copy(), has_sense[1]).T

    def opposed_by_grammar(self) -> np.ndarray:
        cells = np.zeros((len(self.rows), len(self.columns)), bool)
        keys = [[self.readings.wordings[text].keys[0] for text in side] for side in (self.rows, self.columns)]
        for side, marked in enumerate((cells, cells.T)):
            for row, opposites in enumerate(map(grammatical_opposites(self.readings.graph), keys[side])):
                if opposites:
                    marked[row] |= [other in opposites for other in keys[1 - side]]
        return cells

    def differences(self) -> np.ndarray:
        """Each cell's index in `LINKS`, or -1 if its words' senses have no link."""
        texts, links = self.readings.senses, np.full((len(self.rows), len(self.columns)), -1)
        weights = [texts.weights_of_senses[words] for words in self.words]
        may_meet = np.zeros(links.shape, bool)
        for link in LINKS:  # A sum of products is no less than the largest of them.
            first, second = map(texts.walked, weights, link[1:3])
            may_meet |= (first @ second.T).toarray() >= link.least
        rows, columns = np.nonzero(may_meet & np.outer(self.words[0] >= 0, self.words[1] >= 0))
        if len(rows):
            chosen, ranks, *_ = strongest_links(
                texts, np.transpose([self.words[0][rows], self.words[1][columns]])
            )
            links[rows, columns] = np.where(ranks > 0, chosen, -1)
        return links


def _best_by_word(values: np.ndarray, has_sense: np.ndarray) -> np.ndarray:
    """From a row for each sense, in the order of their ranks: the greatest values of each word's senses."""
    best = np.zeros((has_sense.shape[1], values.shape[1]), np.float32)
    for words, rows in zip(has_sense, np.split(values, has_sense.sum(axis=1).cumsum()), strict=False):
        best[words] = np.maximum(best[words], rows)
    return best


def are_words(model: FusedModel, readings: Readings) -> np.ndarray:
    """Which texts a tile can hold: those that are one ordinary word to every part of the model."""
    formula = model.formula(WORDS)
    has_kernels = not any(name.endswith("neighbourhood") for name in formula.features)
    has_kernels &= has_senses(model.graph) or "replaced" not in formula.penalties
    single = (readings.token_counts == 1) & ~readings.tagged & has_kernels
    single &= [
        len(text.keys) == 1 and [term.kind for term in text.terms] == [Kind.CONTENT]
        for text in readings.wordings
    ]
    if has_senses(model.graph):
        single &= [len(text.words + text.lacking) <= 1 and not text.phrases for text in readings.mentions]
    return single


def tiles(
    model: FusedModel, readings: Readings, rows: np.ndarray, columns: np.ndarray | None
) -> Iterator[tuple[Tile, np.ndarray]]:
    """The scores of some words with others, a tile at a time. Without `columns`, the upper triangle of `rows`."""
    score = _tile_scorer(model, readings)
    for block in blocks(len(rows), TILE_SIDE):
        others = rows[block.start :] if columns is None else columns
        band = [Tile(readings, rows[block], others[span]) for span in blocks(len(others), TILE_SIDE)]
        yield from zip(band, in_threads(score, band), strict=True)


def _tile_scorer(model: FusedModel, readings: Readings) -> Callable[[Tile], np.ndarray]:
    formula, features, calibration = (
        model.formula(WORDS),
        features_of(model.graph),
        calibration_of(model.graph),
    )
    readable = {name: features[name].answers(readings) for name in formula.features}
    by_name = dict(zip(formula.penalties, formula.shares, strict=True))
    kinds = *(link.difference for link in LINKS), Difference.REPLACED
    shares = np.array([by_name.get(PENALTY_OF.get(kind, ""), 0) for kind in kinds])
    if WHOLE_TEXT in readable:
        _ = readings.encodings  # Encode now, so that the threads do not each do so.

    def score(tile: Tile) -> np.ndarray:
        scaled = np.full((len(readable), len(tile.rows), len(tile.columns)), np.nan)
        for values, (name, reads) in zip(scaled, readable.items(), strict=True):
            if (answered := np.outer(reads[tile.rows], reads[tile.columns])).any():
                np.copyto(values, calibration.scaled(WORDS, name, tile.feature(name)), where=answered)
        scores = mean_terms(np.moveaxis(scaled, 0, -1), formula.weights).sum(axis=-1)
        aligned = (scores > NEAR_TOP) | tile.opposed_by_grammar()
        if has_senses(model.graph):
            links, cosines = tile.differences(), np.clip(tile.feature("senses.alignment"), 0, 1)
            cosines *= np.outer(tile.words[0] >= 0, tile.words[1] >= 0)
            scores *= 1 - shares[links] * np.where(links < 0, 1 - cosines, 1)
        if aligned.any():
            scores[aligned] = model.trace(tile.pairs(aligned)).scores
        return scores.round(6)

    return score
