"""A batch of pairs, with the work that several features share done once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ndsm.graph.encoder import text_vectors, unreadable
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer
from ndsm.graph.nearest import nearest
from ndsm.graph.phrases import Phrases, distinct
from ndsm.graph.texts import Texts
from ndsm.lexical.wording import Wording, wording_reader
from ndsm.senses.inventory import has_senses
from ndsm.senses.mentions import Mentions, mention_finder, unknown, untagged
from ndsm.similarity.ensemble.polarity import Polarity, polarity
from ndsm.similarity.ensemble.senses import InSenses
from ndsm.similarity.metrics import ActivatedPairs
from ndsm_loader.threads import cached_property

NEIGHBOURS = 10
ACTIVE_WORDS = 24
"""Of a longer text, just the rarest words activate their neighbours, so that cost grows only with its length."""
LENGTHS = ("words", "phrases", "sentences")
PHRASE_TOKENS = 4


class WordActivations:
    """Each word's nearest words, kept since a batch repeats its words.

    The `cosine` metric runs over all of a pair's members at once, so it needs no more than these.
    """

    def __init__(self, graph: Graph, layer: Layer) -> None:
        self._graph = graph
        self._layer = layer
        self._members = np.full((len(graph.lexicon) + 1, NEIGHBOURS), -1, np.int32)
        self._known = np.arange(len(self._members)) == len(graph.lexicon)

    def __getitem__(self, words: np.ndarray) -> np.ndarray:
        new = np.unique(words[~self._known[words]])
        if len(new):
            found, _ = nearest(self._graph, self._layer, new, min(NEIGHBOURS, self._layer.depth))
            self._members[new, : found.shape[1]] = found
            self._known[new] = True
        return self._members[words].reshape(len(words), -1)


_word_activations = per_network(WordActivations)


@dataclass(frozen=True)
class InLayer:
    """The pairs as one layer sees them."""

    graph: Graph
    layer: Layer
    first: Phrases
    second: Phrases

    @cached_property
    def answered(self) -> np.ndarray:
        return (self.first.lengths > 0) & (self.second.lengths > 0)

    @cached_property
    def weights(self) -> tuple[np.ndarray, np.ndarray]:
        return self.first.sif_weights(self.graph.lexicon), self.second.sif_weights(self.graph.lexicon)

    @cached_property
    def activated(self) -> ActivatedPairs:
        near, first, second = _word_activations(self.graph, self.layer), self.first.ids, self.second.ids
        return ActivatedPairs(
            self.layer.similarity, first, second, near[self._active(first)], near[self._active(second)]
        )

    def _active(self, words: np.ndarray) -> np.ndarray:
        if words.shape[1] <= ACTIVE_WORDS:
            return words
        words = distinct(words)
        frequencies = np.where(words >= 0, self.graph.lexicon.frequency[words], np.inf)
        return np.take_along_axis(words, np.argsort(frequencies, kind="stable")[:, :ACTIVE_WORDS], 1)

    @cached_property
    def between(self) -> np.ndarray:
        """S of each word of the first text with each of the second, and 0 for a negative one."""
        return np.maximum(self.layer.similarity(self.first.ids, self.second.ids), 0)


@dataclass(frozen=True)
class Pairs:
    """`given` are the texts as typed. In `first` and `second` they are without any part of speech that they ask for."""

    graph: Graph
    given: tuple[Texts, Texts]
    first: Texts
    second: Texts

    @classmethod
    def of(cls, graph: Graph, first: Texts, second: Texts) -> "Pairs":
        def plain(texts: Texts) -> Texts:
            typed = texts.texts.tolist()
            bare = list(map(untagged, typed)) if has_senses(graph) else typed
            return texts if bare == typed else graph.read(bare)

        return cls(graph, (first, second), plain(first), plain(second))

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def kinds(self) -> np.ndarray:
        """Each pair's place in LENGTHS: two single content words, two texts of up to four tokens, or longer."""
        tokens = np.maximum(self.first.real.sum(axis=1), self.second.real.sum(axis=1))
        single = np.maximum(self.first.lengths, self.second.lengths) <= 1
        for row in np.flatnonzero(single & (tokens > 1) & has_senses(self.graph)).tolist():
            single[row] = all(
                len(mention_finder(self.graph)(texts.texts[row]).words) <= 1 for texts in self.given
            )
        return np.where(single, 0, np.where(tokens <= PHRASE_TOKENS, 1, 2))

    def by_kind(self) -> Iterator[tuple[int, np.ndarray, "Pairs"]]:
        """Each kind of length that occurs, with its rows and its pairs."""
        for kind in np.unique(self.kinds).tolist():
            rows = np.flatnonzero(self.kinds == kind)
            yield kind, rows, self.rows(rows)

    def rows(self, chosen: np.ndarray) -> "Pairs":
        given = self.given[0].rows(chosen), self.given[1].rows(chosen)
        return Pairs(self.graph, given, self.first.rows(chosen), self.second.rows(chosen))

    @cached_property
    def tagged(self) -> np.ndarray:
        """Whether a text of each pair asks for a part of speech or a sense. Only the senses can then answer."""
        return (self.given[0].texts != self.first.texts) | (self.given[1].texts != self.second.texts)

    @cached_property
    def misread(self) -> np.ndarray:
        """Whether the layers miss a noun of a short text, as it is spelt like a stop word."""
        if not has_senses(self.graph):
            return np.zeros(len(self), bool)
        missed = {text for text, found in self.mentions.items() if found.has_stop_noun}
        either = zip(self.given[0].texts, self.given[1].texts, strict=True)
        return ~np.array(list(map(missed.isdisjoint, either))) & (self.kinds < LENGTHS.index("sentences"))

    @cached_property
    def affirmed(self) -> list[Texts]:
        """The two texts without their negations, which are left to their penalty, unless a text has nothing else."""
        return [texts.without(self.graph.lexicon.negation) for texts in (self.first, self.second)]

    @cached_property
    def layers(self) -> dict[str, InLayer]:
        return {
            layer.name: InLayer(self.graph, layer, *(Phrases.of(texts, layer) for texts in self.affirmed))
            for layer in self.graph.main_layers
        }

    @cached_property
    def mentions(self) -> dict[str, Mentions]:
        """Of each distinct text, as typed."""
        find = mention_finder(self.graph)
        return {text: find(text) for text in dict.fromkeys([*self.given[0].texts, *self.given[1].texts])}

    @cached_property
    def senses(self) -> InSenses:
        return InSenses.of(self.graph, self.mentions, *self.given)

    def unknown(self, side: int) -> list[tuple[str, ...]]:
        """For each text of a side, the words that neither the layers nor the senses have."""
        plain = (self.first, self.second)[side]
        found = plain.unknown()
        for row, text in enumerate(self.given[side].texts if has_senses(self.graph) and any(found) else ()):
            found[row] = found[row] and unknown(plain.reading(row), self.mentions[text])
        return found

    @cached_property
    def wordings(self) -> list[tuple[Wording, Wording]]:
        read = wording_reader(self.graph)
        found = {text: read(text) for text in {*self.first.texts, *self.second.texts}}
        return [
            (found[one], found[other]) for one, other in zip(self.first.texts, self.second.texts, strict=True)
        ]

    @cached_property
    def polarity(self) -> Polarity:
        return polarity(self.graph, self.wordings, self.senses if has_senses(self.graph) else None)

    @cached_property
    def encoded(self) -> list[np.ndarray]:
        """For each side, the encoder's vectors of the whole texts."""
        texts = list(map(self.graph.lexicon.in_standard_spelling, [*self.first.texts, *self.second.texts]))
        return np.split(text_vectors(self.graph, texts, quantised=True), 2)

    @cached_property
    def unreadable(self) -> list[list[list[str]]]:
        """For each side and each text, what the encoder cannot read of it."""
        return [unreadable(self.graph, list(texts.texts)) for texts in (self.first, self.second)]


@dataclass(frozen=True)
class Crossed(Pairs):
    """Pairs among some texts, each of which is read, disambiguated and encoded only once, for `own`."""

    own: Pairs
    places: tuple[np.ndarray, np.ndarray]

    @classmethod
    def among(cls, own: Pairs, one: np.ndarray, other: np.ndarray) -> "Crossed":
        """`own` pairs each text with itself, and `one` and `other` are places in it."""
        given = own.given[0].rows(one), own.given[0].rows(other)
        return cls(own.graph, given, own.first.rows(one), own.first.rows(other), own, (one, other))

    def rows(self, chosen: np.ndarray) -> Pairs:
        return self.among(self.own, self.places[0][chosen], self.places[1][chosen])

    @property
    def mentions(self) -> dict[str, Mentions]:
        return self.own.mentions

    @cached_property
    def senses(self) -> InSenses:
        rows = self.own.senses.rows[0]
        return InSenses(self.own.senses.texts, (rows[self.places[0]], rows[self.places[1]]))

    @cached_property
    def wordings(self) -> list[tuple[Wording, Wording]]:
        own = self.own.wordings
        return [(own[one][0], own[other][0]) for one, other in np.transpose(self.places).tolist()]

    @cached_property
    def encoded(self) -> list[np.ndarray]:
        return [self.own.encoded[0][places] for places in self.places]

    @cached_property
    def unreadable(self) -> list[list[list[str]]]:
        return [[self.own.unreadable[0][place] for place in places.tolist()] for places in self.places]
