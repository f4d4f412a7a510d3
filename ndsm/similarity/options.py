"""The options that choose a model. Each is a keyword, a command-line option and a key of a model file."""

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypedDict, TypeVar, Unpack

from ndsm.activation.custom import SchemeLike
from ndsm.activation.schemes import SCHEMES, SIZE
from ndsm.core.errors import InputError, check_choice
from ndsm.core.io.files import read_toml
from ndsm.core.io.tables import is_number
from ndsm.core.messages import option
from ndsm.graph.graph import Graph
from ndsm.graph.phrases import EVEN
from ndsm.similarity.baselines import BASELINES, BaselineName
from ndsm.similarity.composition.functions import COMPOSITIONS, CompositionName
from ndsm.similarity.composition.regression import REGRESSIONS, RegressionName
from ndsm.similarity.fused.pairs import LENGTHS
from ndsm.similarity.fused.weights import PRESETS, PresetName
from ndsm.similarity.fusion import ALPHA, BETA, FUSIONS, FusionName
from ndsm.similarity.metrics import METRICS, MetricLike
from ndsm.similarity.model import Model
from ndsm.similarity.specs import (
    Baseline,
    Fitted,
    Fusion,
    LayerName,
    ModelSpec,
    NetworkModel,
    Preset,
    VectorModel,
    notice_once,
)

Spec = TypeVar("Spec", NetworkModel, VectorModel)
ModelLike = PresetName | BaselineName | str | PathLike | ModelSpec
DEFAULT = Preset()
CHOOSING = ("model", "layer", "scheme", "size", "metric", "composition", "fusion")
"""Each of these names a model by itself. Any other option only adjusts one."""
NUMERIC = {"size": Integral, "w_act": Real, "w_sim": Real, "alpha": Real, "beta": Real}


class QueryOptions(TypedDict, total=False):
    """The keywords of `cypher`."""

    layer: Annotated[LayerName, "The layer: association, context, vectors or encoder."]
    size: Annotated[int, f"The scheme's size, θ. Default: {SIZE}."]
    head: Annotated[str, "A text's head: last, first or one of its words. Default: last."]


class ActivationOptions(QueryOptions, total=False):
    """The keywords of `activate`."""

    scheme: Annotated[
        SchemeLike,
        f"The activation scheme: {', '.join(SCHEMES)}, or a .cypher file. "
        "Default: union, or in activate senses, where the network has them.",
    ]
    w_act: Annotated[float, f"The modifier's weight in ranking an activation, from 0 to 1. Default: {EVEN}."]


class ModelOptions(ActivationOptions, total=False):
    """The keywords that choose a model, in `compare`, `score`, `search` and `evaluate`."""

    model: Annotated[
        ModelLike,
        f"A preset ({', '.join(PRESETS)}), a model file, or a baseline such as wu-palmer. Default: {DEFAULT.name}.",
    ]
    metric: Annotated[
        MetricLike, f"The metric: {', '.join(METRICS)}; M and P take a k, as in M5. Default: cosine."
    ]
    w_sim: Annotated[float, f"The modifier's weight in M, R, Q and E, from 0 to 1. Default: {EVEN}."]
    composition: Annotated[CompositionName, f"A vector model: {', '.join(COMPOSITIONS)}."]
    regression: Annotated[
        RegressionName, f"How a lexical function is trained: {', '.join(REGRESSIONS)}. Default: ridge."
    ]
    fusion: Annotated[FusionName, f"Fuse the lexical function with another model: {', '.join(FUSIONS)}."]
    alpha: Annotated[float, f"The α of a fusion's weight. Default: {ALPHA}."]
    beta: Annotated[float, f"The β of a fusion's weight. Default: {BETA}."]
    wordnet: Annotated[str | PathLike, "The folder of the WordNet database, for its baselines."]


def model_of(**options: Unpack[ModelOptions]) -> ModelSpec:
    """The model that some options choose. Options of two different kinds of model are refused.

    Parameters
    ----------
    **options
        The keywords of `ModelOptions`. `model` is a name, a TOML file or a model.

    Returns
    -------
    ModelSpec

    Examples
    --------
    >>> ndsm.model_of()
    Preset(name='fused')
    >>> ndsm.model_of(scheme="headedge", size=40) == ndsm.NetworkModel(scheme="headedge", size=40)
    True
    """
    return _chosen(_given(options))


def parse_model(spelled: ModelLike | ModelOptions) -> ModelSpec:
    """A model from its name or file, from a dict of options, or from text such as `layer=context,metric=Q`."""
    if isinstance(spelled, Mapping):
        return _chosen(_given(spelled))
    if not isinstance(spelled, str) or "=" not in spelled or Path(spelled).exists():
        return _chosen({"model": spelled})
    pairs = (entry.partition("=") for entry in spelled.split(","))
    return _chosen(_given({name.strip(): _value(value.strip()) for name, _, value in pairs}))


def bind_options(graph: Graph, options: ModelOptions) -> Model:
    """The model that options choose, on a network. If they leave the default without naming a model, say so."""
    model = model_of(**options).bind(graph)
    if _given(options) and options.get("model") is None:
        notice_once(
            graph, f"These options leave the default model, {DEFAULT.name}. The model is now: {model.name}."
        )
    return model


def activation_of(options: Mapping[str, object], what: str) -> NetworkModel:
    """How these options activate a text, for the command `what`."""
    allow(options, what, ActivationOptions.__annotations__)
    return NetworkModel(**_given(options))


def allow(options: Mapping[str, object], what: str, names: Collection[str]) -> None:
    """Refuse every option that is set, other than these."""
    if extra := [option(name) for name in _given(options) if name not in names]:
        raise InputError(f"{', '.join(extra)} cannot be used with {what}.")


def _given(options: Mapping[str, object], where: str = "") -> dict[str, Any]:
    """The options that are set, under their names in Python. `where` names their file, for a message."""
    given = {name.replace("-", "_"): value for name, value in options.items() if value is not None}
    known = ModelOptions.__annotations__
    for name, value in given.items():
        if name not in known:
            raise InputError(f"There is no setting {name!r}{where}. Choose from: {', '.join(known)}.")
        if not isinstance(value, NUMERIC[name]) if name in NUMERIC else isinstance(value, Real | list | dict):
            raise InputError(f"{option(name)} cannot be {value!r}{where}.")
    return given


def _value(text: str) -> int | float | str:
    return int(text) if text.isdecimal() else float(text) if is_number(text) else text


def _chosen(given: dict[str, Any]) -> ModelSpec:
    """The model that `model` names, or else the one that the other options describe."""
    model = given.get("model", None if given.keys() & CHOOSING else DEFAULT)
    if model is None:
        return _described(given)
    if model in BASELINES:
        allow(given, option("model", model), ["model", "wordnet"])
        return Baseline(model, given.get("wordnet"))
    if model in PRESETS:
        model = Preset(model)
    if isinstance(model, ModelSpec):
        others = ", ".join(map(option, ("scheme", "metric")))
        what = f"a preset or a model object. Instead, choose a model with {others} or {option('composition')}"
        allow(given, what, ["model", "wordnet"])
        return model
    path = Path(str(given.pop("model")))
    if not path.is_file():
        raise InputError(
            f"There is no model {str(model)!r}. Give a model file, or one of: {', '.join([*PRESETS, *BASELINES])}."
        )
    table = read_toml(path)
    if table.keys() & LENGTHS:
        allow(given, "a fitted model", ())
        return Fitted(table, path.name)
    given = _given(table, f" in {path}") | given
    check_choice("model", given.get("model", DEFAULT.name), [*PRESETS, *BASELINES])
    return _chosen(given) if "model" in given else _described(given)


def _described(given: dict[str, Any]) -> ModelSpec:
    if "fusion" in given:
        return _fusion(given)
    if "composition" in given:
        return _built(VectorModel, given, option("composition"))
    return _built(NetworkModel, given, "a network model")


def _built(kind: type[Spec], given: dict[str, Any], what: str) -> Spec:
    allow(given, what, [item.name for item in fields(kind)])
    return kind(**given)


def _fusion(given: dict[str, Any]) -> Fusion:
    """The options that are not the fusion's own are the other model's. Both models take the head."""
    name = given.pop("fusion")
    check_choice("fusion", name, FUSIONS)
    settings = {item.name: given.pop(item.name) for item in fields(Fusion) if item.name in given}
    fusion = Fusion(calibrated=name == "calibrated", **settings)
    if name == "additive":
        allow(given, option("fusion", name), ["layer"])
        return replace(fusion, other=VectorModel("additive", **given))
    other = _built(NetworkModel, vars(fusion.other) | given, option("fusion", name))
    return replace(fusion, other=replace(other, head=fusion.head))
