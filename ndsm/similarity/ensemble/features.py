"""The measures that the default models average. Each runs from 0 to 1, and is NaN where it has no answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ndsm.graph.encoder import word_parts
from ndsm.graph.graph import Graph
from ndsm.results.comparison import SIDES, Match, Part
from ndsm.senses.inventory import has_senses
from ndsm.similarity import metrics
from ndsm.similarity.composition.observed import observed_phrases
from ndsm.similarity.ensemble.pairs import InLayer, Pairs
from ndsm.similarity.ensemble.senses import InSenses
from ndsm.similarity.network import word_contributions
from ndsm.similarity.vector import cosines
from ndsm_loader.measures.nearest import to_unit, unit
from ndsm_loader.text.tokens import is_word

WHOLE_TEXT = "encoder.whole-text"
SENSES = "senses"
WORDS, PHRASES, SENTENCES = range(3)


@dataclass(frozen=True)
class Feature:
    """`lengths` are the kinds of pair that it serves. `split` shares its part of one pair's score among words."""

    source: str
    measure: Callable[[Pairs], np.ndarray]
    split: Callable[[Pairs, Part], Part]
    lengths: tuple[int, ...] = (WORDS, PHRASES, SENTENCES)

    def __call__(self, pairs: Pairs) -> np.ndarray:
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.clip(self.measure(pairs), 0, 1)
        return values if self.source == SENSES else np.where(pairs.tagged, np.nan, values)


def _by_word(
    part: Part, words: Sequence[Sequence[str]], between: np.ndarray, terms: Sequence[np.ndarray]
) -> Part:
    """Each word with its best match in the other text, and its share of the part, by its term."""
    total = sum(map(np.sum, terms))
    scale = part.contribution / total if total > 0 else 0
    matches = [
        Match(SIDES[side], word, words[1 - side][row.argmax()], float(row.max()), float(term * scale))
        for side, similarities in enumerate((between, between.T))
        for word, row, term in zip(words[side], similarities, terms[side], strict=True)
    ]
    return replace(part, alignment=tuple(matches))


def neighbourhood(view: InLayer) -> np.ndarray:
    """The `cosine` metric, over the union of each word's ten nearest."""
    return metrics.cosine(view.activated.weighted(*view.weights))


def _split_neighbourhood(layer: str, pairs: Pairs, part: Part) -> Part:
    view = pairs.layers[layer]
    profiles = view.activated.weighted(*view.weights)
    terms = np.nan_to_num(metrics.cosine_terms(profiles)[0])
    terms *= part.contribution / (terms.sum() or 1)
    return replace(part, words=word_contributions(profiles, terms, view.graph.lexicon))


def alignment(view: InLayer) -> Sequence[np.ndarray]:
    """Each word's best S in the other text, by its SIF weight; the mean of the two texts."""
    return view.between.max(axis=2) * view.weights[0] / 2, view.between.max(axis=1) * view.weights[1] / 2


def modifiers(view: InLayer) -> Sequence[np.ndarray]:
    """The S of the two texts' first words."""
    half = view.between[:, :1, 0] / 2
    return [half * (np.arange(side.ids.shape[1]) == 0) for side in (view.first, view.second)]


def usage(view: InLayer) -> Sequence[np.ndarray]:
    """The cosine of the texts' summed vectors, each moved halfway to its observed vector if the corpus has one."""
    observed = observed_phrases(view.graph, view.layer.name)
    first, second = (
        to_unit(observed.layer.units(side.ids).sum(axis=1)) + observed.vectors_of(side.ids)
        for side in (view.first, view.second)
    )
    return [cosines(first, second)[:, None] * weights / 2 for weights in view.weights]


def _of_layer(
    layer: str, terms: Callable[[InLayer], Sequence[np.ndarray]], lengths: tuple[int, ...]
) -> Feature:
    """A feature that is the sum of a term for each word of each text."""

    def measure(pairs: Pairs) -> np.ndarray:
        view = pairs.layers[layer]
        return np.where(view.answered & ~pairs.misread, np.hstack(terms(view)).sum(axis=1), np.nan)

    def split(pairs: Pairs, part: Part) -> Part:
        view, names = pairs.layers[layer], pairs.graph.lexicon.names
        words = [[names[word] for word in side.ids[0]] for side in (view.first, view.second)]
        return _by_word(part, words, view.between[0], [side[0] for side in terms(view)])

    return Feature(layer, measure, split, lengths)


def _of_neighbourhoods(layer: str) -> Feature:
    def measure(pairs: Pairs) -> np.ndarray:
        view = pairs.layers[layer]
        return np.where(view.answered & ~pairs.misread, neighbourhood(view), np.nan)

    return Feature(layer, measure, partial(_split_neighbourhood, layer))


def _of_senses(terms: Callable[[InSenses, int], np.ndarray], lengths: tuple[int, ...]) -> Feature:
    """A feature that is the sum of a term for each word of each side."""

    def measure(pairs: Pairs) -> np.ndarray:
        view = pairs.senses
        if not view.answered.any():
            return np.full(len(pairs), np.nan)
        return np.where(view.answered, terms(view, 0).sum(axis=1) + terms(view, 1).sum(axis=1), np.nan)

    def split(pairs: Pairs, part: Part) -> Part:
        view = pairs.senses
        numbers = [side[0][side[0] >= 0] for side in view.words]
        words = [[view.texts.words[number].lemma for number in side] for side in numbers]
        between = view.between[0][0, : len(numbers[0]), : len(numbers[1])]
        return _by_word(part, words, between, [terms(view, side)[0, : len(numbers[side])] for side in (0, 1)])

    return Feature(SENSES, measure, split, lengths)


def whole_text(pairs: Pairs) -> np.ndarray:
    """The cosine of the encoder's vectors for the two texts. It has no answer if it cannot read half of one's words."""
    readable = [
        2 * np.array([sum(map(is_word, tokens)) for tokens in lost]) < texts.lengths
        for lost, texts in zip(pairs.unreadable, (pairs.first, pairs.second), strict=True)
    ]
    return np.where(readable[0] & readable[1], cosines(*pairs.encoded), np.nan)


def _split_whole_text(pairs: Pairs, part: Part) -> Part:
    """A word's term is its part of its text's vector, times the other text's vector."""
    standard = pairs.graph.lexicon.in_standard_spelling
    sides = [word_parts(pairs.graph, standard(texts.texts[0])) for texts in (pairs.first, pairs.second)]
    kept = [[at for at, word in enumerate(side.words) if is_word(word)] for side in sides]
    words = [
        [
            " ".join(token.word or token.text for token in pairs.graph.lexicon.read_token(side.words[at]))
            for at in own
        ]
        for side, own in zip(sides, kept, strict=True)
    ]
    vectors = [side.vectors[own] for side, own in zip(sides, kept, strict=True)]
    terms = [vectors[side] @ sides[1 - side].vectors.sum(axis=0) for side in (0, 1)]
    return _by_word(part, words, unit(vectors[0]) @ unit(vectors[1]).T, terms)


def features_of(graph: Graph) -> dict[str, Feature]:
    """The features that a network's layers and senses allow, by the names that model files give them."""
    features = {}
    for layer in graph.main_layers:
        name = layer.name
        features[f"{name}.neighbourhood"] = _of_neighbourhoods(name)
        features[f"{name}.alignment"] = _of_layer(name, alignment, (WORDS, PHRASES, SENTENCES))
        features[f"{name}.modifiers"] = _of_layer(name, modifiers, (PHRASES,))
        if "phrases" in layer.entry:
            features[f"{name}.usage"] = _of_layer(name, usage, (PHRASES,))
    if has_senses(graph):
        features["senses.composition"] = _of_senses(InSenses.composition_terms, (WORDS, PHRASES, SENTENCES))
        features["senses.glosses"] = _of_senses(InSenses.gloss_terms, (WORDS, PHRASES, SENTENCES))
        features["senses.closest"] = _of_senses(InSenses.closest_terms, (WORDS,))
        features["senses.category"] = _of_senses(InSenses.category_terms, (WORDS,))
        features["senses.entry"] = _of_senses(InSenses.entry_terms, (PHRASES,))
        features["senses.alignment"] = _of_senses(InSenses.alignment_terms, (PHRASES, SENTENCES))
        features["senses.coverage"] = _of_senses(InSenses.coverage_terms, (SENTENCES,))
        features["senses.taxonomy"] = _of_senses(InSenses.taxonomy_terms, (WORDS, PHRASES, SENTENCES))
    if "encoder" in graph.layers:
        features[WHOLE_TEXT] = Feature("encoder", whole_text, _split_whole_text)
    return features
