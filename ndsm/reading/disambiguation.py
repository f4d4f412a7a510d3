"""Weighs each word's senses by the rest of its text, for many texts at once."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from ndsm.core.measures.nearest import to_unit
from ndsm.core.store.cache import Table
from ndsm.core.store.senses import CATEGORIES, SENSE_POS, Mark
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.inventory import Inventory, inventory_of, is_translated, ontology_senses
from ndsm.reading.mentions import Mention, Mentions, mention_finder
from ndsm.reading.taxonomy import Walk
from ndsm.results.senses import SURE

TEMPERATURE = 0.07
"""A sense's weight is multiplied by exp(its cosine with the other words / this)."""
PHRASE_WEIGHT = 1.3
"""A phrase that is an entry weighs this much against each of its own words."""
WALK_POWER = 4
"""Path weights are combined with a p-norm (p = 4), which is a soft maximum."""
MAX_COMPARED_SENSES, RARITY_POWER = 12, 0.15
MIN_WEIGHT = 0.003
NO_CONTEXT = 1e-9
"""A context whose squared length is under this is only rounding error."""
GATHERED_ROWS = 512
MAPPED_WORDS = 5_000
"""A limit on the regression's time. More words choose senses no better."""
MAX_IDIOM_COSINE, MAX_FIGURATIVE_COSINE = 0.3, 0.6
"""A phrase is an idiom if its sense is this far from that of each of its words, and may be figurative up to this."""
LITERAL_LEAD = 3 * TEMPERATURE
"""A phrase is read word by word only where its text makes that 20 times as likely."""
PERSON = CATEGORIES.index("noun.person")


class Evidence(NamedTuple):
    """The weights of a sense's log prior, the log weight of its part of speech, and its cosines with the text's other
    words and with the encoder's state of the word."""

    prior: float
    pos: float
    others: float
    state: float


WITHOUT_STATES = Evidence(1, 1, 1 / TEMPERATURE, 0)
WITH_STATES = Evidence(0.77, 0.54, 5.91, 7.15)
"""From scripts/fit_senses.py."""


@dataclass(frozen=True)
class Disambiguated:
    """Texts with their words' senses. The words of all the texts are numbered in one run, and then the phrases.

    `probabilities` has a row for each of those, and a column for each of `senses`.
    """

    inventory: Inventory
    texts: list[Mentions]
    senses: np.ndarray
    sense_vectors: np.ndarray
    probabilities: csr_array
    weights: csr_array
    """A row for each text: its words' SIF weights, which add up to 1."""

    @cached_property
    def words(self) -> list[Mention]:
        return [word for text in self.texts for word in text.words]

    @cached_property
    def _phrases(self) -> list[Mention]:
        return [phrase for text in self.texts for phrase in text.phrases]

    def mention(self, number: int) -> Mention:
        return self.words[number] if number < len(self.words) else self._phrases[number - len(self.words)]

    @cached_property
    def answered(self) -> np.ndarray:
        """As in a layer, a text has no answer when half or more of its content words have no sense."""
        return np.array([len(text.words) > len(text.lacking) for text in self.texts], bool)

    @cached_property
    def has_stop_noun(self) -> np.ndarray:
        return np.array([text.has_stop_noun for text in self.texts], bool)

    @cached_property
    def word_indices(self) -> np.ndarray:
        """The indices of each text's words, padded with -1."""
        starts, counts = self.weights.indptr[:-1], np.diff(self.weights.indptr)
        columns = np.arange(counts.max(initial=1))
        return np.where(columns < counts[:, None], starts[:, None] + columns, -1)

    @cached_property
    def word_weights(self) -> np.ndarray:
        """By a word's number, with a last 0 for -1."""
        return np.append(self.weights.data, 0)

    @cached_property
    def blend(self) -> csr_array:
        """A row for each word: its own senses, unless it is in an idiom, and its phrase's, unless that is literal."""
        sums, count = self.probabilities @ self.sense_vectors, len(self.words)
        scaled = _scaled(self.probabilities, 1 / np.maximum(np.sqrt(np.vecdot(sums, sums)), 1e-6))
        members = _scaled(self._members[0], ~self.are_literal).T
        own = _scaled(scaled[:count], members @ self.are_idioms == 0)
        blend = (own + np.float32(PHRASE_WEIGHT) * (members @ scaled[count:])).tocsr()
        blend.eliminate_zeros()
        return blend

    @cached_property
    def _members(self) -> tuple[csr_array, np.ndarray]:
        return _members(self.texts, len(self.words))

    @cached_property
    def word_vectors(self) -> np.ndarray:
        """Each word's unit vector in its text, with a last row of zeros for -1."""
        return to_unit(_with_empty_row(self.blend) @ self.sense_vectors)

    @cached_property
    def text_vectors(self) -> np.ndarray:
        return to_unit(self.weights @ self.word_vectors[:-1])

    @cached_property
    def topical_vectors(self) -> np.ndarray:
        """`word_vectors`, each moved halfway to the senses whose glosses mention its word.

        The words of a text that is as a whole one entry, such as "red tape", move towards that entry too.
        """
        if is_translated(self.inventory.graph):
            glosses = to_unit(_with_empty_row(self.blend) @ self.inventory.gloss_vectors(self.senses))
        else:
            distinct, back = np.unique([*(word.word for word in self.words), -1], return_inverse=True)
            glosses = self.inventory.gloss_vectors(distinct)[back]
        vectors = to_unit(self.word_vectors + glosses)
        entries = np.repeat(self.entries, np.diff(self.weights.indptr))
        words = np.flatnonzero(entries >= 0)
        vectors[words] = to_unit(vectors[words] + PHRASE_WEIGHT * self.mention_vectors(entries[words]))
        return vectors

    @cached_property
    def topical_sums(self) -> np.ndarray:
        return self.weights @ self.topical_vectors[:-1]

    @cached_property
    def entries(self) -> np.ndarray:
        """For each text that is as a whole one entry of several words: that phrase's number. Otherwise -1."""
        return np.where([text.is_entry for text in self.texts], self._first_phrases, -1)

    @cached_property
    def _first_phrases(self) -> np.ndarray:
        return len(self.words) + np.cumsum([0, *(len(text.phrases) for text in self.texts)])[:-1]

    def entry_vectors(self, texts: np.ndarray) -> np.ndarray:
        """Some texts' `text_vectors`, but that a text which is an entry has that entry's own vector."""
        vectors, entries = to_unit(self.weights[texts] @ self.word_vectors[:-1]), self.entries[texts]
        vectors[entries >= 0] = self.mention_vectors(entries[entries >= 0])
        return vectors

    @cached_property
    def _relative_weights(self) -> csr_array:
        """Each word's senses against its likeliest, with a last empty row for -1."""
        return _with_empty_row(_against_likeliest(self.blend))

    @cached_property
    def weights_of_senses(self) -> csr_array:
        """The same for each word and then each phrase, by its own senses.

        A phrase with one content word, such as "close to", is often only that word, so it has the word's senses too.
        """
        members, words = self._members[0], len(self.words)
        own = _against_likeliest(self.probabilities)
        lone = _scaled(members, np.diff(members.indptr) == 1)
        return vstack([own[:words], own[words:].maximum(lone @ own[:words])], "csr")

    @cached_property
    def ancestors(self) -> csr_array:
        """A row for each word: how strongly it reaches each sense by a short walk up the taxonomy."""
        return self.walked(self._relative_weights, "reached")

    @cached_property
    def opposites(self) -> csr_array:
        """A row for each word: how strongly it is opposed to each sense."""
        return self.walked(self._relative_weights, "opposed")

    @cached_property
    def likeliest_senses(self) -> np.ndarray:
        """The id of each word's likeliest sense, and then of each phrase's."""
        cells = self.probabilities.tocoo()
        return self.senses[
            cells.col[np.lexsort((cells.col, -cells.data, cells.row))][self.probabilities.indptr[:-1]]
        ]

    @cached_property
    def _phrase_readings(self) -> tuple[np.ndarray, np.ndarray]:
        """For each phrase: the cosine of its senses with those of the nearest of its own words, and how much nearer
        than the phrase one of those words is to a word in the rest of the text."""
        held, owners = self._members
        rows, words = held.tocoo().row, self.mention_vectors(np.arange(len(self.words)))
        phrases = self.mention_vectors(len(self.words) + np.arange(held.shape[0]))
        literalness = _row_reduce(np.maximum, _with_data(held, np.vecdot(phrases[rows], words[held.indices])))
        leads = np.zeros(len(phrases))
        for row, (owner, span) in enumerate(zip(owners[len(words) :], pairwise(held.indptr), strict=True)):
            own, (start, end) = held.indices[slice(*span)], self.weights.indptr[owner : owner + 2]
            if len(own) and len(rest := np.delete(words[start:end], own - start, axis=0)):
                leads[row] = (rest @ words[own].T).max() - (rest @ phrases[row]).max()
        return literalness, leads

    @cached_property
    def are_literal(self) -> np.ndarray:
        """For each phrase: whether its text uses its words in their own senses, as in "she ate a piece of cake"."""
        literalness, leads = self._phrase_readings
        return (literalness < MAX_FIGURATIVE_COSINE) & (leads > LITERAL_LEAD)

    @cached_property
    def are_idioms(self) -> np.ndarray:
        return (self._phrase_readings[0] < MAX_IDIOM_COSINE) & ~self.are_literal

    def is_idiom(self, phrase: int) -> bool:
        return self.are_idioms.item(phrase - len(self.words))

    def is_literal(self, phrase: int) -> bool:
        return self.are_literal.item(phrase - len(self.words))

    def may_be_concept(self, number: int) -> bool:
        """Whether one of a word's or a phrase's senses is an ontology's."""
        concepts = ontology_senses(self.inventory.graph)
        return bool(concepts) and any(
            sense in concepts for sense in self.mention(number).candidates.senses.tolist()
        )

    def may_be_name(self, number: int, sense: int) -> bool:
        """WordNet has few people, so its Tom is a cat and its John an apostle."""
        mention, index = self.mention(number), self.inventory.index
        if not mention.text.istitle() or " " in mention.text:
            return False
        if index.marks[sense] & Mark.PROPER.value:
            return index.categories[sense] == PERSON
        return mention.start > 0 and not self.inventory.graph.lexicon.normaliser.rules.noun_capitals

    def are_unlike(self, pairs: np.ndarray) -> np.ndarray:
        """For some pairs of mentions: whether their likeliest senses, and probably their true ones, are in two
        lexicographer files, such as noun.animal and noun.artifact."""
        categories = self.inventory.index.categories
        in_category = np.eye(len(CATEGORIES), dtype=np.float32)[categories[self.senses]]
        shared = np.vecdot(*(self.probabilities[numbers] @ in_category for numbers in pairs.T))
        return (shared < SURE) & np.not_equal(*categories[self.likeliest_senses[pairs.T]])

    def walked(self, weights: csr_array, kind: Walk) -> csr_array:
        """From rows of weights for `senses`: how strongly each row reaches each sense of the network."""
        walked = weights @ self.inventory.walks(self.senses, kind).power(WALK_POWER)
        walked.data = np.minimum(walked.data, 1) ** (1 / WALK_POWER)
        return walked

    def mention_vectors(self, numbers: Sequence[int] | np.ndarray) -> np.ndarray:
        """Of words or phrases, each by its own senses alone."""
        return to_unit(self.probabilities[numbers] @ self.sense_vectors)

    def likeliest(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A row for each word: its likeliest senses' vectors, shortened for a rare sense, and their ids.

        Zero vectors pad a row.
        """
        relative = self._relative_weights[words].tocoo()
        order = np.lexsort((relative.col, -relative.data, relative.row))
        ranks = np.arange(len(order)) - np.searchsorted(relative.row[order], relative.row[order])
        kept, ranks = order[ranks < MAX_COMPARED_SENSES], ranks[ranks < MAX_COMPARED_SENSES]
        shape = len(words), ranks.max(initial=0) + 1
        columns, lengths = np.zeros(shape, int), np.zeros(shape, np.float32)
        columns[relative.row[kept], ranks] = relative.col[kept]
        lengths[relative.row[kept], ranks] = relative.data[kept] ** RARITY_POWER
        return self.sense_vectors[columns] * lengths[..., None], self.senses[columns]

    def ranked(self, number: int) -> list[tuple[int, float]]:
        """A word's or a phrase's senses, with their probabilities, from the likeliest down."""
        row = slice(*self.probabilities.indptr[number : number + 2])
        senses = self.senses[self.probabilities.indices[row]].tolist()
        weighed = zip(senses, self.probabilities.data[row].tolist(), strict=True)
        return sorted((item for item in weighed if item[1] > 0), key=lambda item: (-item[1], item[0]))

    def mentions(self, text: int) -> list[tuple[int, Mention]]:
        """A text's words and then its phrases, each with its number."""
        in_text = self.texts[text]
        return [
            *enumerate(in_text.words, int(self.weights.indptr[text])),
            *enumerate(in_text.phrases, self._first_phrases.item(text)),
        ]


def disambiguate(graph: Graph, texts: Sequence[str]) -> Disambiguated:
    """Without running the encoder."""
    return weigh_senses(graph, list(map(mention_finder(graph), texts)))


def weigh_senses(
    graph: Graph, texts: list[Mentions], states: np.ndarray | None = None, fitted: Evidence = WITH_STATES
) -> Disambiguated:
    """P(sense | text) ∝ exp(a weighted sum of the `Evidence`).

    The other words are the SIF-weighted sum of their senses' vectors, each sense at its prior. `states` has the
    encoder's state of each run of each text. They count only in sentences, as they mislead in a bare phrase. A word
    with no other beside it has only its prior and its part of speech.
    """
    inventory = inventory_of(graph)
    words = [word for text in texts for word in text.words]
    mentions = words + [phrase for text in texts for phrase in text.phrases]
    senses, priors, pos_weights = _priors(inventory, mentions)
    vectors = inventory.vectors(senses)
    offsets = np.cumsum([0, *(len(text.words) for text in texts)])
    sif = np.array([word.weight for word in words], np.float32)
    weights = _normalised(csr_array((sif, np.arange(len(words)), offsets), (len(texts), len(words))))
    members, owners = _members(texts, len(words))

    probabilities = _normalised(_with_data(priors, priors.data * pos_weights))
    weighted = to_unit(probabilities[: len(words)] @ vectors)
    weighted *= weights.data[:, None]
    others = (csr_array((np.ones_like(sif), weights.indices, offsets), weights.shape) @ weighted)[owners]
    others[: len(words)] -= weighted
    others[len(words) :] -= members @ weighted
    has_context = np.vecdot(others, others) >= NO_CONTEXT
    uses_states = np.array([states is not None and text.is_sentence for text in texts], bool)
    by_prior, by_pos, by_others, by_state = (
        np.where(uses_states[owners, None], fitted, WITHOUT_STATES).astype(np.float32).T
    )
    contexts = by_others[:, None] * to_unit(others)
    if states is not None and uses_states.any():
        states = _run_spans(texts, mentions, owners, len(states)) @ states
        contexts += by_state[:, None] * to_unit(states @ states_to_senses(graph))
    counts = np.diff(priors.indptr)
    rows = np.repeat(np.arange(len(counts)), counts)
    open_cells = np.flatnonzero(((counts > 1) & has_context)[rows] & (pos_weights > 0))
    for cells in np.split(open_cells, range(GATHERED_ROWS, len(open_cells), GATHERED_ROWS)):
        fit = np.vecdot(vectors.take(priors.indices[cells], axis=0), contexts.take(rows[cells], axis=0))
        odds = priors.data[cells] ** by_prior[rows[cells]] * pos_weights[cells] ** by_pos[rows[cells]]
        probabilities.data[cells] = odds * np.exp(fit)
    return Disambiguated(inventory, texts, senses, vectors, _normalised(probabilities), weights)


@per_network
def states_to_senses(graph: Graph) -> np.ndarray:
    """The matrix that takes a vector of the encoder into the senses' space.

    It is a ridge regression, from the commonest words' vectors to the means of their senses.
    """

    def regress() -> Table:
        lexicon = graph.lexicon
        commonest = np.argsort(-lexicon.frequency, kind="stable")[:MAPPED_WORDS]
        texts = disambiguate(graph, [lexicon.names[word] for word in commonest])
        x = graph.vector_layer("encoder").units(commonest) * texts.answered[:, None]
        return {"map": np.linalg.solve(x.T @ x + np.eye(x.shape[1], dtype=x.dtype), x.T @ texts.text_vectors)}

    return graph.table("states", regress)["map"]


def _run_spans(texts: list[Mentions], mentions: list[Mention], owners: np.ndarray, runs: int) -> csr_array:
    """A row for each mention, with a 1 for each of its runs among those of all the texts."""
    firsts = np.cumsum([0, *(text.runs[-1] for text in texts)])[owners]
    spans = np.reshape(
        [
            (texts[owner].runs[mention.start], texts[owner].runs[mention.end - 1] + 1)
            for mention, owner in zip(mentions, owners.tolist(), strict=True)
        ],
        (-1, 2),
    ).astype(int)
    offsets = np.append(0, np.cumsum(sizes := spans[:, 1] - spans[:, 0]))
    columns = np.repeat(firsts + spans[:, 0] - offsets[:-1], sizes) + np.arange(offsets[-1])
    return csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(mentions), runs))


def weigh_in_context(priors: np.ndarray, vectors: np.ndarray, context: np.ndarray) -> np.ndarray:
    """The formula without the encoder, for one word whose context is a vector. The weights are not normalised."""
    return priors * np.exp(vectors @ context / TEMPERATURE)


def _priors(inventory: Inventory, mentions: list[Mention]) -> tuple[np.ndarray, csr_array, np.ndarray]:
    """The senses that the mentions may have, each mention's priors, and each prior's weight of its part of speech."""
    listed = np.concatenate([np.zeros(0, np.int32), *(mention.candidates.senses for mention in mentions)])
    priors = np.concatenate([[], *(mention.candidates.priors for mention in mentions)])
    counts = np.array([len(mention.candidates.senses) for mention in mentions], int)
    pos_weights = np.fromiter(
        chain.from_iterable(mention.pos_weights for mention in mentions), np.float32
    ).reshape(-1, len(SENSE_POS))
    senses, columns = np.unique(listed, return_inverse=True)
    offsets = np.append(0, np.cumsum(counts))
    return (
        senses,
        csr_array((priors.astype(np.float32), columns, offsets), (len(mentions), len(senses))),
        pos_weights[np.repeat(np.arange(len(mentions)), counts), inventory.index.pos[listed]],
    )


def _members(texts: list[Mentions], words: int) -> tuple[csr_array, np.ndarray]:
    """Which words each phrase holds; and the text of each word and then of each phrase."""
    columns: list[int] = []
    offsets, owners, first = [0], [], 0
    for number, text in enumerate(texts):
        for phrase in text.phrases:
            held = (bisect_left(text.words, at, key=attrgetter("start")) for at in (phrase.start, phrase.end))
            columns += range(*(first + index for index in held))
            offsets.append(len(columns))
            owners.append(number)
        first += len(text.words)
    members = csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(owners), words))
    of_words = np.repeat(np.arange(len(texts)), [len(text.words) for text in texts])
    return members, np.append(of_words, np.array(owners, int))


def _against_likeliest(weights: csr_array) -> csr_array:
    relative = _scaled(weights, 1 / _row_reduce(np.maximum, weights))
    relative.data[relative.data < MIN_WEIGHT] = 0
    relative.eliminate_zeros()
    return relative


def _with_empty_row(matrix: csr_array) -> csr_array:
    offsets = np.append(matrix.indptr, matrix.indptr[-1])
    return csr_array((matrix.data, matrix.indices, offsets), (len(offsets) - 1, matrix.shape[1]))


def _row_reduce(operation: np.ufunc, matrix: csr_array) -> np.ndarray:
    """An empty row gives 1."""
    filled, result = np.diff(matrix.indptr) > 0, np.ones(matrix.shape[0], np.float32)
    result[filled] = operation.reduceat(matrix.data, matrix.indptr[:-1][filled])
    return result


def _with_data(matrix: csr_array, data: np.ndarray) -> csr_array:
    return csr_array((data, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)


def _scaled(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return _with_data(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def _normalised(matrix: csr_array) -> csr_array:
    return _scaled(matrix, 1 / _row_reduce(np.add, matrix))
