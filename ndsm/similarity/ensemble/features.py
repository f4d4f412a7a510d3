"""The measures that the default model averages. Each runs from 0 to 1, and is NaN where it has no answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ndsm.graph.encoder import text_vectors
from ndsm.graph.graph import Graph
from ndsm.results.comparison import Match
from ndsm.similarity import metrics
from ndsm.similarity.composition.observed import observed_phrases
from ndsm.similarity.ensemble.pairs import InLayer, Pairs
from ndsm.similarity.network import word_contributions
from ndsm.similarity.vector import cosines
from ndsm_loader.measures.nearest import unit

WHOLE_TEXT = "encoder.whole-text"


def neighbourhood(view: InLayer) -> np.ndarray:
    """The `cosine` metric, over the union of each word's ten nearest."""
    return metrics.cosine(view.field.weighted(*view.weights))


def _neighbourhood_words(view: InLayer, contribution: float) -> dict[str, Any]:
    profiles = view.field.weighted(*view.weights)
    terms = metrics.cosine_terms(profiles)[0]
    return {
        "words": word_contributions(profiles, terms * contribution / (terms.sum() or 1), view.graph.lexicon)
    }


def _alignment_terms(view: InLayer) -> tuple[np.ndarray, np.ndarray]:
    return view.between.max(axis=2) * view.weights[0] / 2, view.between.max(axis=1) * view.weights[1] / 2


def alignment(view: InLayer) -> np.ndarray:
    """Each word's best S in the other text, weighted by its rarity; the mean of the two texts."""
    return sum(terms.sum(axis=1) for terms in _alignment_terms(view))  # type: ignore[return-value]


def _aligned_words(view: InLayer, contribution: float) -> dict[str, Any]:
    names, terms = view.graph.lexicon.names, [side[0] for side in _alignment_terms(view)]
    scale, ids = contribution / (sum(map(np.sum, terms)) or 1), (view.first.ids[0], view.second.ids[0])
    matches = [
        Match(
            ("first", "second")[side],
            names[word],
            names[ids[1 - side][row.argmax()]],
            float(row.max()),
            float(term * scale),
        )
        for side, between in enumerate((view.between[0], view.between[0].T))
        for word, row, term in zip(ids[side], between, terms[side], strict=True)
    ]
    return {"alignment": tuple(matches)}


def modifiers(view: InLayer) -> np.ndarray:
    """The S of the two texts' first words."""
    return view.between[:, 0, 0]


def _modifier_words(view: InLayer, contribution: float) -> dict[str, Any]:
    first, second = (view.graph.lexicon.names[side.ids[0, 0]] for side in (view.first, view.second))
    return {"alignment": (Match("first", first, second, float(view.between[0, 0, 0]), contribution),)}


def usage(view: InLayer) -> np.ndarray:
    """The cosine of the texts' summed vectors, each moved halfway to its observed vector if the corpus has one."""
    examples = observed_phrases(view.graph, view.layer.name)
    vectors = [
        unit(examples.layer.units(side.ids).sum(axis=1)) + examples.vectors_of(side.ids)
        for side in (view.first, view.second)
    ]
    return cosines(*vectors)


def whole_text(pairs: Pairs) -> np.ndarray:
    """The cosine of the encoder's vectors for the two whole texts."""
    first, second = np.split(text_vectors(pairs.graph, [*pairs.first.texts, *pairs.second.texts]), 2)
    return np.where((pairs.first.lengths > 0) & (pairs.second.lengths > 0), cosines(first, second), np.nan)


@dataclass(frozen=True)
class Feature:
    """`lengths` are the kinds of pair that it serves. `detail` splits its part of one pair's score by word."""

    layer: str
    measure: Callable[[Pairs], np.ndarray]
    detail: Callable[[Pairs, float], dict[str, Any]] = lambda _pairs, _contribution: {}
    lengths: tuple[int, ...] = (0, 1, 2)

    def __call__(self, pairs: Pairs) -> np.ndarray:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.clip(self.measure(pairs), 0, 1)


def _measured(measure: Callable[[InLayer], np.ndarray], layer: str, pairs: Pairs) -> np.ndarray:
    return np.where(pairs.layers[layer].answered, measure(pairs.layers[layer]), np.nan)


def _detailed(
    detail: Callable[[InLayer, float], dict[str, Any]], layer: str, pairs: Pairs, contribution: float
) -> dict[str, Any]:
    return detail(pairs.layers[layer], contribution)


def features_of(graph: Graph) -> dict[str, Feature]:
    """The features that a network's layers allow, by name."""
    features = {}
    for layer in graph.main_layers:
        name = layer.name
        for measure, detail, lengths in (
            (neighbourhood, _neighbourhood_words, (0, 1, 2)),
            (alignment, _aligned_words, (0, 1, 2)),
            (modifiers, _modifier_words, (1,)),
        ):
            features[f"{name}.{measure.__name__}"] = Feature(
                name, partial(_measured, measure, name), partial(_detailed, detail, name), lengths
            )
        if "phrases" in layer.entry:
            features[f"{name}.usage"] = Feature(name, partial(_measured, usage, name), lengths=(1,))
    if "encoder" in graph.layers:
        features[WHOLE_TEXT] = Feature("encoder", whole_text)
    return features
