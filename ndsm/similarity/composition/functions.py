"""Vector composition (section 2.2.6 of the thesis): from a modifier's vector u and a head's v, a phrase's.

Each function here makes a `Compose`, which takes a batch: the modifiers' ids, and the heads' vectors.
A longer text is composed from its head outwards, one modifier at a time.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ndsm.core.measures.nearest import unit
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.graph.nearest import nearest
from ndsm.similarity.composition.observed import ObservedPhrases, observed_phrases
from ndsm.similarity.composition.regression import least_squares

CompositionName = Literal[
    "additive",
    "multiplicative",
    "weighted-additive",
    "dilation",
    "full-additive",
    "predication",
    "lexical-function",
]
Compose = Callable[[np.ndarray, np.ndarray], np.ndarray]
PREDICATE_NEIGHBOURS, PREDICATE_KEPT = 100, 5


@dataclass(frozen=True)
class Setting:
    graph: Graph
    layer: VectorLayer
    regression: str = "ridge"

    @property
    def examples(self) -> ObservedPhrases:
        return observed_phrases(self.graph, self.layer.name)

    def training(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Modifiers u, heads v and observed phrases p."""
        sample = self.examples.sample
        return self.layer.units(sample.modifiers), self.layer.units(sample.heads), sample.vectors


def additive(setting: Setting) -> Compose:
    """`additive`: p = u + v.

    Mitchell and Lapata (2010).

    Examples
    --------
    >>> pairs = [("wild horse", "young cow"), ("wild horse", "sharp axe")]
    >>> like, unlike = wiki.score(pairs, composition="additive").score
    >>> like > unlike
    True
    """
    return lambda modifiers, v: setting.layer.units(modifiers) + v


def multiplicative(setting: Setting) -> Compose:
    """`multiplicative`: p = u ⊙ v, element by element.

    Mitchell and Lapata (2010).

    Examples
    --------
    >>> round(net.compare("red car", "car red", composition="multiplicative").score, 3)
    1.0
    """
    return lambda modifiers, v: unit(setting.layer.units(modifiers) * v)


def fit_weights(u: np.ndarray, v: np.ndarray, p: np.ndarray) -> tuple[float, float]:
    """The α and β of least squared error in p = α u + β v."""
    alpha, beta = least_squares(np.stack([u.ravel(), v.ravel()], 1), p.ravel(), intercept=False).weights
    return alpha, beta


def weighted_additive(setting: Setting) -> Compose:
    """`weighted-additive`: p = α u + β v, with α and β fitted to the corpus's observed phrases.

    Mitchell and Lapata (2010).

    Examples
    --------
    >>> pairs = [("wild horse", "young cow"), ("wild horse", "sharp axe")]
    >>> like, unlike = wiki.score(pairs, composition="weighted-additive").score
    >>> like > unlike
    True
    """
    alpha, beta = fit_weights(*setting.training())
    return lambda modifiers, v: unit(alpha * setting.layer.units(modifiers) + beta * v)


def dilate(u: np.ndarray, v: np.ndarray, stretch: float) -> np.ndarray:
    """(u·u) v + (λ - 1)(u·v) u: v, stretched λ times along u."""
    return (u * u).sum(1, keepdims=True) * v + (stretch - 1) * (u * v).sum(1, keepdims=True) * u


def fit_stretch(u: np.ndarray, v: np.ndarray, p: np.ndarray) -> float:
    """The λ of least squared error."""
    rest = dilate(u, v, 0)
    along = dilate(u, v, 1) - rest
    return float((along * (p - rest)).sum() / max((along * along).sum(), 1e-30))


def dilation(setting: Setting) -> Compose:
    """`dilation`: p = (u·u) v + (λ - 1)(u·v) u, with λ fitted to the corpus's observed phrases.

    Mitchell and Lapata (2010).

    Examples
    --------
    >>> pairs = [("wild horse", "young cow"), ("wild horse", "sharp axe")]
    >>> like, unlike = wiki.score(pairs, composition="dilation").score
    >>> like > unlike
    True
    """
    stretch = fit_stretch(*setting.training())
    return lambda modifiers, v: unit(dilate(setting.layer.units(modifiers), v, stretch))


def full_additive(setting: Setting) -> Compose:
    """`full-additive`: p = A u + B v, with the matrices fitted to the corpus's observed phrases.

    Guevara (2010); Georgiladakis (2015), Eq. 2.27.

    Examples
    --------
    >>> pairs = [("wild horse", "young cow"), ("wild horse", "sharp axe")]
    >>> like, unlike = wiki.score(pairs, composition="full-additive").score
    >>> like > unlike
    True
    """
    u, v, p = setting.training()
    both = least_squares(np.hstack([u, v]), p, intercept=False)
    return lambda modifiers, v: unit(both(np.hstack([setting.layer.units(modifiers), v])))


def predication(setting: Setting) -> Compose:
    """`predication`: p = u + v + the 5 of the modifier's 100 nearest words that lie closest to v.

    Kintsch (2001); Georgiladakis (2015), Eq. 2.28.

    Examples
    --------
    >>> pairs = [("wild horse", "young cow"), ("wild horse", "sharp axe")]
    >>> like, unlike = wiki.score(pairs, composition="predication").score
    >>> like > unlike
    True
    """
    graph, layer = setting.graph, setting.layer
    layer.check_size(PREDICATE_NEIGHBOURS)

    def compose(modifiers: np.ndarray, v: np.ndarray) -> np.ndarray:
        near, _ = nearest(graph, layer, modifiers, PREDICATE_NEIGHBOURS)
        closeness = np.where(near >= 0, layer.towards(unit(v)[:, None], near)[:, 0], -np.inf)
        kept = np.take_along_axis(near, np.argsort(-closeness, axis=1, kind="stable")[:, :PREDICATE_KEPT], 1)
        return layer.units(modifiers) + v + layer.units(kept).sum(axis=1)

    return compose


def lexical_function(setting: Setting) -> Compose:
    """`lexical-function`: p = F v + b, with F and b learnt for each modifier.

    Baroni and Zamparelli (2010); Georgiladakis (2015), Eq. 2.31. A modifier with too few examples gives zeros.

    Examples
    --------
    >>> pairs = [("wild horse", "young cow"), ("wild horse", "sharp axe")]
    >>> like, unlike = wiki.score(pairs, composition="lexical-function").score
    >>> like > unlike
    True
    """
    examples = setting.examples

    def compose(modifiers: np.ndarray, v: np.ndarray) -> np.ndarray:
        phrases = np.zeros_like(v)
        for modifier in np.unique(modifiers).tolist():
            if function := examples.function(modifier, setting.regression):
                rows = (modifiers == modifier) & v.any(axis=1)
                phrases[rows] = function(v[rows])
        return unit(phrases)

    return compose


@dataclass(frozen=True)
class Composition:
    make: Callable[[Setting], Compose]
    trained: bool = False


COMPOSITIONS = {
    "additive": Composition(additive),
    "multiplicative": Composition(multiplicative),
    "weighted-additive": Composition(weighted_additive, trained=True),
    "dilation": Composition(dilation, trained=True),
    "full-additive": Composition(full_additive, trained=True),
    "predication": Composition(predication),
    "lexical-function": Composition(lexical_function, trained=True),
}
