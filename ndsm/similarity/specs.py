"""Models as frozen values. They need no open network, and `bind` makes one ready to score on a network."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from operator import index
from os import PathLike
from typing import Literal

import numpy as np

from ndsm.activation.custom import SchemeLike, scheme_of
from ndsm.activation.schemes import SIZE, Activator
from ndsm.core.errors import InputError, check_choice, check_range
from ndsm.core.messages import notice, option
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.phrases import EVEN
from ndsm.similarity.baselines import BASELINES, BaselineName, baseline
from ndsm.similarity.composition.functions import COMPOSITIONS, Compose, CompositionName, Setting
from ndsm.similarity.composition.observed import observed_phrases
from ndsm.similarity.composition.regression import REGRESSIONS, RegressionName
from ndsm.similarity.fused.model import FusedModel, preset_model
from ndsm.similarity.fused.weights import PRESETS, PresetName, Weights, checked
from ndsm.similarity.fusion import ALPHA, BETA, FusionScorer
from ndsm.similarity.metrics import MetricLike, metric
from ndsm.similarity.model import Model
from ndsm.similarity.network import NetworkScorer
from ndsm.similarity.vector import VectorScorer

LayerName = Literal[
    "association", "context", "vectors", "wordnet", "encoder", "response", "edges", "apsyn", "esa"
]


@per_network
def notice_once(_graph: Graph, message: str) -> None:
    """Give a notice once for each open network, so that a loop of calls does not fill the screen."""
    notice(message)


@dataclass(frozen=True)
class ModelSpec(ABC):
    """The base of every model that `model=` takes.

    Examples
    --------
    >>> isinstance(ndsm.Preset("network"), ndsm.ModelSpec)
    True
    """

    @abstractmethod
    def bind(self, graph: Graph) -> Model:
        """This model on one network."""


@dataclass(frozen=True)
class Preset(ModelSpec):
    """A shipped model, with the weights that were fitted for the network's layers.

    Parameters
    ----------
    name : str
        `fused` is the default model, and `network` is the same without running an encoder. On a network with
        senses, `similarity` rates likeness alone, and `relatedness` any association.

    Examples
    --------
    >>> net.compare("cat", "dog", model=ndsm.Preset("network")).model
    'network'
    """

    name: PresetName = "fused"

    def __post_init__(self) -> None:
        check_choice("preset", self.name, PRESETS)

    def bind(self, graph: Graph) -> Model:
        return preset_model(graph, self.name)


@dataclass(frozen=True)
class Fitted(ModelSpec):
    """The default model's features, under other weights.

    Parameters
    ----------
    weights : dict
        For `words`, `phrases` and `sentences`, each feature's weight, as in a file that `fit` saves.
    name : str
        What results call the model.

    Examples
    --------
    >>> weights = {length: {"encoder.alignment": 1} for length in ("words", "phrases", "sentences")}
    >>> found = net.compare("cat", "dog", model=ndsm.Fitted(weights))
    >>> [part.name for part in found.parts if part.contribution]
    ['encoder.alignment']
    """

    weights: Weights = field(hash=False)
    name: str = "fitted"

    def bind(self, graph: Graph) -> Model:
        return FusedModel(graph, self.name, checked(self.weights, graph, self.name))


@dataclass(frozen=True)
class Baseline(ModelSpec):
    """One of the methods that chapter 2 of the thesis surveys.

    Parameters
    ----------
    name : str
        Such as `wu-palmer`, `apsyn` or `tensor-product`.
    wordnet : path, optional
        The folder of the WordNet database, for the measures on WordNet.

    Examples
    --------
    >>> wiki.compare("cat", "dog", model=ndsm.Baseline("apsyn")).model
    'apsyn'
    """

    name: BaselineName
    wordnet: str | PathLike | None = None

    def __post_init__(self) -> None:
        check_choice("baseline", self.name, BASELINES)

    def bind(self, graph: Graph) -> Model:
        return baseline(graph, self.name, self.wordnet)


def _modifier_weight(name: str, weight: float | None) -> float:
    """The checked value of w_act or w_sim. By default a modifier weighs as much as the head."""
    if weight is None:
        return EVEN
    check_range(option(name), weight, 0, 1)
    return float(weight)


@dataclass(frozen=True, kw_only=True)
class NetworkModel(ModelSpec):
    """The thesis's model (Georgiladakis 2015): each text activates words, and a metric compares the two sets.

    Parameters
    ----------
    layer : str, optional
        The word similarity S. By default the network's first layer of context, vectors, encoder and association.
    scheme : str, path or function
        A scheme's name, or your own: a Cypher text, a .cypher file or a function.
    size : int
        The scheme's size, θ.
    metric : str or function
        A metric's name, or your own function of two `ActivatedText`.
    w_act, w_sim : float, optional
        A modifier's weight in the scheme (Eq. 3.2) and in the metric (Eq. 3.5). By default 0.5, as the head's is.
    head : str, optional
        `last`, which is the default, `first` or a word of the texts.

    Examples
    --------
    >>> model = ndsm.NetworkModel(scheme="most-similar", size=10, metric="Q")
    >>> net.compare("capital market", "stock exchange", model=model).model
    'encoder, most-similar of 10, Q'
    """

    layer: LayerName | None = None
    scheme: SchemeLike = "union"
    size: int = SIZE
    w_act: float | None = None
    head: str | None = None
    metric: MetricLike = "cosine"
    w_sim: float | None = None

    def __post_init__(self) -> None:
        scheme_of(self.scheme)
        metric(self.metric)
        _modifier_weight("w_act", self.w_act)
        _modifier_weight("w_sim", self.w_sim)

    def activator(self, graph: Graph) -> Activator:
        """The model's scheme on one network."""
        w_act = _modifier_weight("w_act", self.w_act)
        return Activator(graph, graph.layer(self.layer), scheme_of(self.scheme), index(self.size), w_act)

    def bind(self, graph: Graph) -> NetworkScorer:
        activator, measure = self.activator(graph), metric(self.metric)
        if self.w_act is not None and not activator.definition.uses_w_act:
            notice_once(graph, f"{option('w_act')} has no effect on the {activator.name} scheme.")
        if self.w_sim is not None and not measure.uses_w_sim:
            notice_once(graph, f"{option('w_sim')} has no effect on the metric {measure.name}.")
        return NetworkScorer(graph, activator, measure, _modifier_weight("w_sim", self.w_sim), self.head)


@dataclass(frozen=True)
class VectorModel(ModelSpec):
    """The cosine of two composed vectors (section 2.2.6 of the thesis).

    Parameters
    ----------
    composition : str
        How a modifier's vector and a head's make a phrase's.
    layer : str, optional
        A layer of vectors. A trained composition needs `context`.
    regression : str, optional
        How `lexical-function` is trained: `ridge`, which is the default, or `least-squares`.
    head : str, optional
        `last`, which is the default, `first` or a word of the texts.

    Examples
    --------
    >>> net.compare("red car", "car red", model=ndsm.VectorModel("additive")).score
    1.0
    """

    composition: CompositionName = "additive"
    layer: LayerName | None = None
    regression: RegressionName | None = None
    head: str | None = None

    def __post_init__(self) -> None:
        check_choice("composition", self.composition, COMPOSITIONS)
        check_choice("regression", self.regression or "ridge", REGRESSIONS)

    def bind(self, graph: Graph) -> VectorScorer:
        trained = COMPOSITIONS[self.composition].trained
        layer = observed_phrases(graph, self.layer).layer if trained else graph.vector_layer(self.layer)
        setting = Setting(graph, layer, self.regression or "ridge")
        compose = _composer(graph, self.composition, setting)
        return VectorScorer(graph, self.composition, setting, compose, self.head)


@per_network
def _composer(_graph: Graph, composition: str, setting: Setting) -> Compose:
    """Train a composition, once for each open network."""
    return COMPOSITIONS[composition].make(setting)


@dataclass(frozen=True)
class Fusion(ModelSpec):
    """The lexical function fused with another model (section 3.3 of the thesis).

    The score is (1 - λ) S_lf + λ S_other (Eq. 3.15), where λ = α / (1 + exp(-T)) - β (Eq. 3.14), and T is the
    mean training error of the pair's modifiers.

    Parameters
    ----------
    other : ModelSpec
        By default the thesis's: most-similar of 20 with Q, on the association layer.
    calibrated : bool
        Make each score a z-score among random phrases first, and let either model answer alone.
    alpha, beta : float
        The α and β of λ.
    regression, head : str, optional
        The lexical function's, as in `VectorModel`.

    Examples
    --------
    >>> wiki.compare("wild horse", "young cow", model=ndsm.Fusion(ndsm.VectorModel("additive"))).model
    'fusion of [context, lexical-function, ridge] and [context, additive]'
    """

    other: ModelSpec = NetworkModel(layer="association", scheme="most-similar", metric="Q")
    calibrated: bool = False
    alpha: float = ALPHA
    beta: float = BETA
    regression: RegressionName | None = None
    head: str | None = None

    def __post_init__(self) -> None:
        check_choice("regression", self.regression or "ridge", REGRESSIONS)
        if not np.isfinite([self.alpha, self.beta]).all():
            raise InputError(f"{option('alpha')} and {option('beta')} must be finite numbers.")

    def bind(self, graph: Graph) -> Model:
        function = VectorModel("lexical-function", regression=self.regression, head=self.head).bind(graph)
        return FusionScorer(graph, function, self.other.bind(graph), self.calibrated, self.alpha, self.beta)
