"""The one reading of a batch of texts: their words, senses, wording and encoding, each worked out once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ndsm.core.threads import cached_property
from ndsm.graph.encoder import encoder_of, unreadable
from ndsm.graph.graph import Graph
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import Texts
from ndsm.reading.inventory import has_senses, is_translated
from ndsm.reading.mentions import Mentions, mention_finder, unknown, untagged
from ndsm.reading.terms import place_in_layer, place_in_senses
from ndsm.reading.wording import Wording, wording_reader

if TYPE_CHECKING:
    from ndsm.reading.disambiguation import Disambiguated


@dataclass(frozen=True)
class Readings:
    """Every property has an item for each text.

    `words` are the texts without the parts of speech or senses that they ask for. If a reading `runs_encoder`, the
    encoder's states help to choose the senses.
    """

    graph: Graph
    typed: list[str]
    words: Texts
    runs_encoder: bool

    @classmethod
    def of(cls, graph: Graph, texts: Texts, runs_encoder: bool = False) -> "Readings":
        typed = texts.texts.tolist()
        bare = list(map(untagged, typed)) if has_senses(graph) else typed
        return cls(graph, typed, texts if bare == typed else graph.read(bare), runs_encoder)

    @classmethod
    def of_pairs(
        cls, graph: Graph, first: Texts, second: Texts, runs_encoder: bool = False
    ) -> tuple["Readings", np.ndarray, np.ndarray]:
        """The readings of the distinct texts of some pairs, and the indices of the first and the second texts."""
        texts = first + second
        last_rows = dict(zip(texts.texts, range(len(texts)), strict=True))
        rows, indices = np.unique([last_rows[text] for text in texts.texts], return_inverse=True)
        return cls.of(graph, texts.rows(rows), runs_encoder), indices[: len(first)], indices[len(first) :]

    @cached_property
    def tagged(self) -> np.ndarray:
        """Whether a text asks for a part of speech or a sense."""
        return self.words.texts != np.array(self.typed, object)

    @cached_property
    def token_counts(self) -> np.ndarray:
        return self.words.real.sum(axis=1)

    @cached_property
    def is_word(self) -> np.ndarray:
        """Whether a text has one content word at most. The senses may find a second in a stop word, as in "tin can",
        or in a compound."""
        is_word = self.words.lengths <= 1
        may_be_more = (self.token_counts > 1) | is_translated(self.graph)
        for row in np.flatnonzero(is_word & may_be_more & has_senses(self.graph)).tolist():
            is_word[row] = len(mention_finder(self.graph)(self.typed[row]).words) <= 1
        return is_word

    @cached_property
    def affirmed(self) -> Texts:
        """The texts without their negations, which are left to a penalty, unless a text has nothing else."""
        return self.words.without(self.graph.lexicon.negation)

    @cached_property
    def in_layers(self) -> dict[str, Phrases]:
        """The content words that each main layer has."""
        return {layer.name: Phrases.of(self.affirmed, layer) for layer in self.graph.main_layers}

    @cached_property
    def mentions(self) -> list[Mentions]:
        return list(map(mention_finder(self.graph), self.typed))

    @cached_property
    def senses(self) -> "Disambiguated":
        from ndsm.reading.disambiguation import weigh_senses  # SciPy loads only now.

        return weigh_senses(self.graph, self.mentions, self._encoded[1] if self.runs_encoder else None)

    @cached_property
    def wordings(self) -> list[Wording]:
        wordings = list(map(wording_reader(self.graph), self.words.texts))
        if has_senses(self.graph):
            place_in_senses(wordings, self.senses)
        else:
            place_in_layer(wordings, self.in_layers[self.graph.layer().name].ids)
        return wordings

    @cached_property
    def _encoded(self) -> tuple[np.ndarray, np.ndarray | None]:
        texts = list(map(self.graph.lexicon.in_standard_spelling, self.words.texts))
        return encoder_of(self.graph).encode_with_states(texts)

    @property
    def encodings(self) -> np.ndarray:
        return self._encoded[0]

    @cached_property
    def unreadable(self) -> list[list[str]]:
        """The words and symbols that the encoder cannot read."""
        return unreadable(self.graph, self.words.texts.tolist())

    @cached_property
    def unknown(self) -> list[tuple[str, ...]]:
        """The words that neither the layers nor the senses have."""
        return [
            unknown(self.words.reading(row), self.mentions[row])
            if words and has_senses(self.graph)
            else words
            for row, words in enumerate(self.words.unknown())
        ]
