"""The default models on every pair of two lists of single words, as products of matrices.

Only the sums and maxima are done anew here. Each word is read, and each feature says whether it answers, through
the word's pair with itself. A penalty's own function runs on the few pairs that it may apply to, or on one pair
for each kind of wording. The calibration and the mean are the model's.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ndsm.lexical.patterns import patterns_of
from ndsm.senses.inventory import has_senses
from ndsm.similarity.ensemble.calibration import calibration_of
from ndsm.similarity.ensemble.features import WORDS, Feature
from ndsm.similarity.ensemble.model import NEAR_TOP, FusedModel, mean_terms
from ndsm.similarity.ensemble.pairs import Crossed, Pairs
from ndsm.similarity.ensemble.penalties import PENALTIES, unlike_kind
from ndsm.similarity.ensemble.polarity import grammatical_opposites
from ndsm_loader.threads import cached_property, in_threads

TILE, TILES_AT_ONCE = 400, 16


@dataclass(frozen=True)
class Words:
    """Some texts, each paired with itself in `own`."""

    own: Crossed
    features: dict[str, Feature]

    @cached_property
    def answered(self) -> dict[str, np.ndarray]:
        return {name: ~np.isnan(feature(self.own)) for name, feature in self.features.items()}

    def prepare(self) -> None:
        """Fetch and encode what every tile needs, before threads share it."""
        _ = self.answered

    @cached_property
    def numbers(self) -> np.ndarray:
        """Each word's number in `own.senses`, or -1 if it has no sense."""
        return self.own.senses.words[0][:, 0]

    @cached_property
    def walks(self) -> dict[str, csr_array]:
        texts = self.own.senses.texts
        return {
            "reached": texts.walks("reached")[self.numbers],
            "opposed": texts.walks("opposed")[self.numbers],
        }

    @cached_property
    def senses(self) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        """The compared senses' weighted vectors and categories; and for each rank, the words with a sense there.

        The likeliest sense of every word comes first, then the next of those that have one, and so on.
        """
        vectors, senses = self.own.senses.compared(self.numbers)
        real = np.transpose(vectors.any(axis=2))
        categories = self.own.senses.texts.inventory.index.categories[senses.T[real]]
        return vectors.swapaxes(0, 1)[real], categories, list(map(np.flatnonzero, real))

    def best(self, values: np.ndarray) -> np.ndarray:
        """From a row for each of `senses`, a row for each word: the largest values of its senses, and at least 0."""
        found, start = np.zeros((len(self.own), values.shape[1]), np.float32), 0
        for words in self.senses[2]:
            found[words] = np.maximum(found[words], values[start : start + len(words)])
            start += len(words)
        return found

    def profiles(self, layer: str) -> csr_array:
        """A row for each word, with its S to itself and to each of its nearest words."""
        view = self.own.layers[layer]
        members, values = view.activated.members, view.activated.weighted(*view.weights).s_i
        real = members >= 0
        starts = np.append(0, np.cumsum(real.sum(axis=1)))
        shape = len(members), len(self.own.graph.lexicon)
        return csr_array((values[real].astype(np.float32), members[real], starts), shape)

    @cached_property
    def wordings(self) -> tuple[np.ndarray, np.ndarray]:
        """One word of each kind of wording, and each word's kind. Ordinary content words are all of one."""
        kinds: dict[object, int] = {}
        numbers = [
            kinds.setdefault((wording.labels, wording.function_words, len(wording.keys)), len(kinds))
            for wording, _ in self.own.wordings
        ]
        return np.unique(numbers, return_index=True)[1], np.array(numbers)


@dataclass(frozen=True)
class Grid:
    """Each measure has a row for each word of `first`, and a column for each of `second`."""

    first: Words
    second: Words

    def pairs(self, rows: np.ndarray, columns: np.ndarray) -> Pairs:
        one, other = self.first.own, self.second.own
        return Crossed.among(one.own, one.places[0][rows], other.places[0][columns])

    def cosines(self, vectors: Callable[[Words], np.ndarray]) -> np.ndarray:
        return vectors(self.first) @ vectors(self.second).T

    def alignment(self, layer: str) -> np.ndarray:
        one, other = (side.own.layers[layer] for side in (self.first, self.second))
        return one.layer.similarity(one.first.ids.T, other.first.ids.T)[0]

    def neighbourhood(self, layer: str) -> np.ndarray:
        """A sum over the union of two neighbourhoods is the sum over each, less that over their intersection."""
        sides = [(side.own.layers[layer], side.profiles(layer)) for side in (self.first, self.second)]
        products, squares = [], []
        for (view, own), (_, other) in (sides, sides[::-1]):
            members = np.unique(other.indices)
            across = np.maximum(view.layer.similarity(view.first.ids.T, members[None])[0], 0).T.copy()
            marked = csr_array((np.ones_like(other.data), other.indices, other.indptr), other.shape)
            products.append(other[:, members] @ across)
            shared = (marked @ own.power(2).T).toarray()
            squares.append(own.power(2).sum(axis=1) + marked[:, members] @ across**2 - shared)
        both = (sides[0][1] @ sides[1][1].T).toarray()
        return (products[0].T + products[1] - both) / np.sqrt(squares[0].T * squares[1])

    @cached_property
    def _sense_cosines(self) -> np.ndarray:
        return self.cosines(lambda side: side.senses[0])

    def closest(self, in_category: bool) -> np.ndarray:
        cosines = self._sense_cosines
        if in_category:
            cosines = cosines * (self.first.senses[1][:, None] == self.second.senses[1])
        return self.second.best(self.first.best(cosines).T.copy()).T

    @cached_property
    def meeting(self) -> np.ndarray:
        """The largest product of two words' weights on one sense."""
        one, other = self.first.walks["reached"].tocoo(), self.second.walks["reached"].T.tocsr()
        joined = other[one.col]
        counts, found = np.diff(joined.indptr), np.zeros(one.shape[0] * other.shape[1], np.float32)
        cells = np.repeat(one.row * other.shape[1], counts) + joined.indices
        np.maximum.at(found, cells, (np.repeat(one.data, counts) * joined.data).astype(np.float32))
        return found.reshape(one.shape[0], -1)

    def _where(self, name: str, possible: np.ndarray) -> np.ndarray:
        strengths = np.zeros(possible.shape)
        if possible.any():
            strengths[possible] = PENALTIES[name].strength(self.pairs(*np.nonzero(possible)))
        return strengths

    def opposites(self) -> np.ndarray:
        graph = self.first.own.graph
        opposites = grammatical_opposites(graph)
        possible = np.zeros((len(self.first.own), len(self.second.own)), bool)
        for one, other, marks in ((self.first, self.second, possible), (self.second, self.first, possible.T)):
            columns: dict[str, list[int]] = {}
            for column, (wording, _) in enumerate(other.own.wordings):
                for key in wording.keys:
                    columns.setdefault(key, []).append(column)
            for row, (wording, _) in enumerate(one.own.wordings):
                for key in wording.keys:
                    for opposite in columns.keys() & opposites(key):
                        marks[row, columns[opposite]] = True
            if has_senses(graph):
                marks[(one.walks["opposed"] @ other.walks["reached"].T).nonzero()] = True
        return self._where("opposites", possible)

    def contrast(self) -> np.ndarray:
        graph = self.first.own.graph
        one, other = (
            [graph.lexicon.ids.get(min(wording.content, default=""), 0) for wording, _ in side.own.wordings]
            for side in (self.first, self.second)
        )
        return self._where("contrast", patterns_of(graph).counts("contrast")[one][:, other].toarray() > 0)

    def other_kind(self) -> np.ndarray:
        if not (self.first.numbers.max() >= 0 <= self.second.numbers.max()):
            return np.zeros((len(self.first.own), len(self.second.own)))
        return unlike_kind(self.meeting) * np.outer(self.first.numbers >= 0, self.second.numbers >= 0)

    def by_wording(self, name: str) -> np.ndarray:
        (one, rows), (other, columns) = self.first.wordings, self.second.wordings
        pairs = self.pairs(np.repeat(one, len(other)), np.tile(other, len(one)))
        return PENALTIES[name].strength(pairs).reshape(len(one), -1)[np.ix_(rows, columns)]


OF_LAYERS = {"alignment": Grid.alignment, "neighbourhood": Grid.neighbourhood}
KERNELS: dict[str, Callable[[Grid], np.ndarray | float]] = {
    "senses.composition": lambda grid: grid.cosines(
        lambda side: side.own.senses.texts.word_vectors[side.numbers]
    ),
    "senses.glosses": lambda grid: grid.cosines(
        lambda side: side.own.senses.texts.glossed_vectors[side.numbers]
    ),
    "senses.closest": lambda grid: grid.closest(in_category=False),
    "senses.category": lambda grid: grid.closest(in_category=True),
    "senses.taxonomy": lambda grid: grid.meeting,
    "encoder.whole-text": lambda grid: grid.cosines(lambda side: side.own.encoded[0]),
    "opposites": Grid.opposites,
    "contrast": Grid.contrast,
    "other-kind": Grid.other_kind,
    "numbers": lambda grid: grid.by_wording("numbers"),
    "function-words": lambda grid: grid.by_wording("function-words"),
    **dict.fromkeys(
        ("negation", "head", "order", "roles"), lambda _: 0.0
    ),  # Each needs a text of several words.
}


def _measured(grid: Grid, name: str) -> np.ndarray | float:
    layer, _, measure = name.partition(".")
    return KERNELS[name](grid) if name in KERNELS else OF_LAYERS[measure](grid, layer)


def are_words(model: FusedModel, own: Pairs) -> np.ndarray:
    """Of texts that are each paired with itself: which the grid can score, as all of the model reads one word."""
    weighted = model.weighted[WORDS]
    names = [*weighted.features, *weighted.penalties]
    served = all(name in KERNELS or name.partition(".")[2] in OF_LAYERS for name in names)
    found = (own.first.real.sum(axis=1) == 1) & ~own.tagged & served
    for row in np.flatnonzero(found).tolist():
        wording = own.wordings[row][0]
        found[row] = (len(wording.keys) == 1 or not wording.content) and len(wording.roles) <= 1
        found[row] &= not wording.negated
        if has_senses(model.graph):
            mentions = own.senses.texts.texts[own.senses.rows[0][row]]
            found[row] &= len(mentions.words) + len(mentions.lacking) <= 1 and not mentions.phrases
    return found


def tiles(
    model: FusedModel, own: Pairs, first: np.ndarray, second: np.ndarray | None
) -> Iterator[tuple[slice, slice, np.ndarray]]:
    """The scores of the words at some places of `own`, a tile at a time. Without `second`, the upper triangle."""

    def split(places: np.ndarray) -> list[tuple[slice, Words]]:
        parts = (slice(start, start + TILE) for start in range(0, len(places), TILE))
        features = model.weighted[WORDS].features
        return [(part, Words(Crossed.among(own, places[part], places[part]), features)) for part in parts]

    above = split(first if second is None else second)
    beside = above if second is None else split(first)
    cells = [
        (rows, columns, one, other)
        for place, (rows, one) in enumerate(beside)
        for columns, other in above[place if second is None else 0 :]
    ]
    for _, words in (*above, *beside):
        words.prepare()
    for start in range(0, len(cells), TILES_AT_ONCE):
        some = cells[start : start + TILES_AT_ONCE]
        yield from in_threads(lambda cell: (*cell[:2], _scores(model, Grid(*cell[2:]))), some)


def _scores(model: FusedModel, grid: Grid) -> np.ndarray:
    weighted, calibration = model.weighted[WORDS], calibration_of(model.graph)
    shape = len(grid.first.own), len(grid.second.own)
    scaled = np.full((len(weighted.features), *shape), np.nan)
    for values, name in zip(scaled, weighted.features, strict=True):
        answered = np.outer(grid.first.answered[name], grid.second.answered[name])
        if answered.any():
            with np.errstate(divide="ignore", invalid="ignore"):
                np.copyto(
                    values, calibration.scaled(WORDS, name, np.asarray(_measured(grid, name))), where=answered
                )
    scores = mean_terms(scaled.reshape(len(scaled), -1).T, weighted.weights).sum(axis=1).reshape(shape)
    for name, share in zip(weighted.penalties, weighted.shares, strict=True):
        scores *= 1 - share * _measured(grid, name)
    if (near_top := scores > NEAR_TOP).any():
        scores[near_top] = model.scores(grid.pairs(*np.nonzero(near_top)))[0]
    return scores.round(6)
