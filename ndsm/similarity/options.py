"""From a user's options to a model: a preset, a model file, or a model spelled out."""

from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

from ndsm.activation.schemes import Activator
from ndsm.graph.graph import Graph
from ndsm.similarity.baselines import BASELINES
from ndsm.similarity.ensemble.model import FusedModel, preset_model
from ndsm.similarity.ensemble.pairs import LENGTHS
from ndsm.similarity.ensemble.weights import PRESETS, checked
from ndsm.similarity.fusion import FUSIONS, FusionModel
from ndsm.similarity.metrics import metric
from ndsm.similarity.model import Model
from ndsm.similarity.network import NetworkModel
from ndsm.similarity.vector import VectorModel
from ndsm_loader.errors import InputError, check_choice
from ndsm_loader.io.files import read_toml
from ndsm_loader.io.tables import is_number

NETWORK_OPTIONS = ("layer", "scheme", "size", "metric", "w_act", "w_sim", "head")


@dataclass(frozen=True)
class Options:
    """The keywords that choose a model. Each is also a command-line option and a key of a model file."""

    model: str | PathLike | None = None
    layer: str | None = None
    scheme: str | None = None
    size: int | None = None
    metric: str | None = None
    w_act: float | None = None
    w_sim: float | None = None
    head: str | None = None
    composition: str | None = None
    regression: str | None = None
    fusion: str | None = None
    alpha: float | None = None
    beta: float | None = None
    wordnet: str | PathLike | None = None

    @classmethod
    def of(cls, given: dict[str, Any], where: str = "the options") -> "Options":
        """Options from names and values, each checked against its type here."""
        types: dict[str, Any] = {item.name: item.type for item in fields(cls)}
        given = {name.replace("-", "_"): value for name, value in given.items()}
        for name, value in given.items():
            if name not in types:
                raise InputError(
                    f"There is no setting {name!r}, in {where}. Choose from: {', '.join(types)}."
                )
            value = value.item() if hasattr(value, "item") else value
            given[name] = value = (
                float(value) if type(value) is int and isinstance(0.5, types[name]) else value
            )
            if not isinstance(value, types[name]) or isinstance(value, bool):
                raise InputError(f"{name} cannot be {value!r}, in {where}.")
        return cls(**given)

    @classmethod
    def parse(cls, spelled: Any) -> "Options":
        """Options from a dict, a model's name or file, or text such as `layer=context,metric=Q`."""
        if isinstance(spelled, dict):
            return cls.of(spelled)
        if "=" not in str(spelled) or Path(spelled).exists():
            return cls.of({"model": spelled})
        pairs = (entry.partition("=") for entry in spelled.split(","))
        return cls.of({name.strip(): _value(value.strip()) for name, _, value in pairs}, repr(spelled))

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def allow(self, what: str, *names: str) -> None:
        """Refuse an option that would have no effect."""
        if extra := [f"--{name.replace('_', '-')}" for name in self.given() if name not in names]:
            raise InputError(f"{', '.join(extra)} cannot be used with {what}.")

    def only(self, *names: str) -> dict[str, Any]:
        return {name: value for name, value in self.given().items() if name in names}


def _value(text: str) -> Any:
    return int(text) if text.isdecimal() else float(text) if is_number(text) else text


def choose_activator(graph: Graph, options: Options) -> Activator:
    return Activator(graph, graph.layer(options.layer), **options.only("scheme", "size", "w_act"))


def choose_model(graph: Graph, options: Options) -> Model:
    name = options.model if options.given() else "fused"
    if isinstance(name, str) and name in PRESETS:
        options.allow(f"--model {name}", "model")
        return preset_model(graph, name)
    if isinstance(name, str) and name in BASELINES:
        options.allow(f"--model {name}", "model", "wordnet")
        return BASELINES[name](graph, name, options.wordnet)
    if name is not None:
        if not Path(name).is_file():
            raise InputError(
                f"There is no model {str(name)!r}. Give a model file, or one of: {', '.join([*PRESETS, *BASELINES])}."
            )
        table = read_toml(Path(name))
        if not set(table).isdisjoint(LENGTHS):
            options.allow("a fitted model", "model")
            return FusedModel(graph, Path(name).name, checked(table, graph, str(name)))
        stored = Options.of(table, str(name))
        options = Options(**(stored.given() | replace(options, model=None).given()))
        if stored.model in (*PRESETS, *BASELINES):
            return choose_model(graph, options)
    if options.fusion:
        return _fusion(graph, options)
    if options.composition:
        options.allow("--composition", "composition", "layer", "regression", "head")
        return VectorModel(graph, options.composition, options.layer, **options.only("regression", "head"))
    options.allow("a network model", *NETWORK_OPTIONS)
    return _network(graph, options)


def _fusion(graph: Graph, options: Options) -> Model:
    """The other model is by default the thesis's: most-similar with Q, on the association layer."""
    check_choice("fusion", str(options.fusion), FUSIONS)
    own = ("fusion", "regression", "alpha", "beta", "head")
    options.allow(
        f"--fusion {options.fusion}", *own, *(["layer"] if options.fusion == "additive" else NETWORK_OPTIONS)
    )
    function = VectorModel(graph, "lexical-function", **options.only("regression", "head"))
    other: Model
    if options.fusion == "additive":
        other = VectorModel(graph, "additive", options.layer)
    else:
        other = _network(
            graph, replace(Options(layer="association", scheme="most-similar", metric="Q"), **options.given())
        )
    return FusionModel(
        graph, function, other, options.fusion == "calibrated", **options.only("alpha", "beta")
    )


def _network(graph: Graph, options: Options) -> Model:
    activator = choose_activator(graph, options)
    return NetworkModel(graph, activator, metric(options.metric or "cosine"), **options.only("w_sim", "head"))
