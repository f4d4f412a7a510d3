"""The measures that the default models average. Each runs from 0 to 1, and is NaN where it has no answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ndsm.core.measures.nearest import unit
from ndsm.core.text.tokens import is_word
from ndsm.graph.encoder import word_parts
from ndsm.graph.graph import Graph
from ndsm.reading.in_senses import InSenses
from ndsm.reading.inventory import has_senses, is_translated
from ndsm.reading.mentions import MAX_PHRASE_TOKENS
from ndsm.reading.readings import Readings
from ndsm.results.comparison import SIDES, Match, Part
from ndsm.similarity import metrics
from ndsm.similarity.fused.in_layer import InLayer
from ndsm.similarity.fused.pairs import PHRASES, SENTENCES, WORDS, Pairs
from ndsm.similarity.network import word_contributions

SENSES, WHOLE_TEXT = "senses", "encoder.whole-text"
Terms = Sequence[np.ndarray]
"""Each word's term of a feature: an array for the first texts, and one for the second. A pair's add up to its value."""


def _weighted(view: InLayer | InSenses, values: Terms) -> Terms:
    """Each word's value by its SIF weight. The two texts count for half each."""
    return [side * weights / 2 for side, weights in zip(values, view.weights, strict=True)]


def alignment(view: InLayer | InSenses) -> Terms:
    """Each word's similarity to its best match in the other text."""
    return _weighted(view, [view.between.max(axis=2), view.between.max(axis=1)])


def glosses(view: InSenses) -> Terms:
    """The cosine of the texts' weighted sums of their words' topical vectors."""
    words, texts = view.texts.topical_vectors, view.texts.topical_sums
    first, second = texts[view.first], texts[view.second]
    norms = np.sqrt(np.vecdot(first, first) * np.vecdot(second, second))[:, None]
    others = zip(view.words, (second, first), strict=True)
    return _weighted(view, [np.vecdot(words[side], other[:, None]) / norms for side, other in others])


def taxonomy(view: InSenses) -> Terms:
    """How strongly each word meets its best match, up the taxonomy."""
    return _weighted(view, view.meetings)


def category(view: InSenses) -> Terms:
    """For two words: the cosine of their closest senses that share a lexicographer file, such as noun.food."""
    return _weighted(view, [view.closest_senses(in_one_category=True)[:, None]] * 2)


def _by_word(part: Part, words: Sequence[Sequence[str]], between: np.ndarray, terms: Terms) -> Part:
    """Each word of one pair with its best match in the other text, and its share of the part."""
    total = sum(map(np.sum, terms))
    scale = part.contribution / total if total > 0 else 0
    matches = [
        Match(SIDES[side], word, words[1 - side][row.argmax()], float(row.max()), float(term * scale))
        for side, similarities in enumerate((between, between.T))
        for word, row, term in zip(words[side], similarities, terms[side], strict=True)
    ]
    return replace(part, alignment=tuple(matches))


@dataclass(frozen=True)
class Feature:
    """A sum of a term for each word. Its `source` is a layer or the senses, and it serves pairs of some `lengths`."""

    source: str
    terms: Callable[[Any], Terms] = alignment
    lengths: tuple[int, ...] = (WORDS, PHRASES, SENTENCES)

    def __call__(self, pairs: Pairs) -> np.ndarray:
        answered = pairs.sides(self.answers(pairs.readings)).all(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(answered, np.clip(self.measure(pairs), 0, 1) if answered.any() else 0, np.nan)

    def view(self, pairs: Pairs) -> Any:
        return pairs.senses if self.source == SENSES else pairs.layers[self.source]

    def answers(self, readings: Readings) -> np.ndarray:
        """Which texts it scores. Beside a wordnet, a layer that could not place a word does not score it."""
        if not is_translated(readings.graph):
            return self.reads(readings)
        return self.reads(readings) & (readings.senses.answered | (readings.token_counts > MAX_PHRASE_TOKENS))

    def reads(self, readings: Readings) -> np.ndarray:
        """Which texts the source can read. A layer cannot follow a tag, or see the noun in "a can"."""
        if self.source == SENSES:
            return readings.senses.answered
        readable = (readings.in_layers[self.source].lengths > 0) & ~readings.tagged
        if has_senses(readings.graph):
            readable &= ~(readings.senses.has_stop_noun & (readings.token_counts <= MAX_PHRASE_TOKENS))
        return readable

    def measure(self, pairs: Pairs) -> np.ndarray:
        return np.hstack(self.terms(self.view(pairs))).sum(axis=1)

    def split(self, pairs: Pairs, part: Part) -> Part:
        """Share the feature's part of one pair's score among words."""
        view = self.view(pairs)
        words = [list(map(view.name, side[0])) for side in view.words]
        return _by_word(part, words, view.between[0], [side[0] for side in self.terms(view)])


class Neighbourhood(Feature):
    """The thesis's `cosine` metric, over the union of each word's ten nearest."""

    def measure(self, pairs: Pairs) -> np.ndarray:
        return metrics.cosine(self.view(pairs).profiles)

    def split(self, pairs: Pairs, part: Part) -> Part:
        profiles = self.view(pairs).profiles
        terms = np.nan_to_num(metrics.cosine_terms(profiles)[0])
        terms *= part.contribution / (terms.sum() or 1)
        return replace(part, words=word_contributions(profiles, terms, pairs.graph.lexicon))


class WholeText(Feature):
    """The cosine of the encoder's vectors for the two texts."""

    def reads(self, readings: Readings) -> np.ndarray:
        """The encoder must be able to read over half of a text's words."""
        unread = np.array([sum(map(is_word, tokens)) if tokens else 0 for tokens in readings.unreadable])
        return (2 * unread < readings.words.lengths) & ~readings.tagged

    def measure(self, pairs: Pairs) -> np.ndarray:
        return np.vecdot(*pairs.sides(pairs.readings.encodings))

    def split(self, pairs: Pairs, part: Part) -> Part:
        """A word's term is its part of its text's vector, times the other text's vector."""
        lexicon = pairs.graph.lexicon
        texts = pairs.sides(pairs.readings.words.texts)[:, 0]
        sides = [word_parts(pairs.graph, lexicon.in_standard_spelling(text)) for text in texts]
        words = [
            [
                " ".join(token.word or token.text for token in lexicon.read_token(word))
                for word in filter(is_word, side.words)
            ]
            for side in sides
        ]
        vectors = [side.vectors[list(map(is_word, side.words))] for side in sides]
        terms = [vectors[side] @ sides[1 - side].vectors.sum(axis=0) for side in (0, 1)]
        return _by_word(part, words, unit(vectors[0]) @ unit(vectors[1]).T, terms)


def features_of(graph: Graph) -> dict[str, Feature]:
    """The features that a network's layers and senses allow, by the names that model files give them."""
    features: dict[str, Feature] = {}
    for layer in graph.main_layers:
        features[f"{layer.name}.neighbourhood"] = Neighbourhood(layer.name)
        features[f"{layer.name}.alignment"] = Feature(layer.name, alignment)
    if has_senses(graph):
        features |= {
            f"senses.{terms.__name__}": Feature(SENSES, terms) for terms in (glosses, alignment, taxonomy)
        }
        features["senses.category"] = Feature(SENSES, category, (WORDS,))
    if "encoder" in graph.layers:
        features[WHOLE_TEXT] = WholeText("encoder")
    return features
