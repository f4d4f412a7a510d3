"""A fused model's weights: the shipped presets, and model files that `ndsm fit` writes."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from ndsm.graph.graph import Graph
from ndsm.senses.inventory import has_senses, need_senses
from ndsm.similarity.ensemble.features import WHOLE_TEXT, features_of
from ndsm.similarity.ensemble.pairs import LENGTHS
from ndsm.similarity.ensemble.penalties import PENALTIES, penalties_of
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import read_toml
from ndsm_loader.messages import command

PresetName = Literal["fused", "network", "similarity", "relatedness"]
PRESETS: tuple[str, ...] = get_args(PresetName)
NEED_SENSES = ("similarity", "relatedness")
SHIPPED = Path(__file__).with_name("presets.toml")
Weights = dict[str, dict[str, float]]
"""For each kind of length: each feature's weight, and the share of a score that each penalty takes."""


@cache
def _shipped() -> dict[str, Any]:
    return read_toml(SHIPPED)


def sources_name(corpus: bool, encoder: bool, senses: bool) -> str:
    """The table of presets.toml for a network's sources."""
    names = ["corpus"] * corpus + ["encoder"] * encoder or ["vectors"]
    return "-".join(names + ["senses"] * senses)


def preset(graph: Graph, name: str) -> Weights:
    """A preset's weights for a network's layers. Given vectors, or responses alone, weigh as the context layer does."""
    if name in NEED_SENSES:
        need_senses(graph, f"The model {name}")
    corpus, encoder, vectors = (layer in graph.layers for layer in ("association", "encoder", "vectors"))
    presets = _shipped()[sources_name(corpus or (vectors and encoder), encoder, has_senses(graph))]
    table = presets.get(name, presets["fused"])
    usable = {*features_of(graph), *penalties_of(graph)}
    weights = {}
    for length in LENGTHS:
        named = (
            (key.replace("context.", f"{layer}."), weight)
            for layer in ("context", "vectors", "response")
            for key, weight in table[length].items()
        )
        weights[length] = {key: weight for key, weight in named if key in usable}
    return weights


def checked(table: Mapping[str, Any], graph: Graph, where: str) -> Weights:
    """The weights of a model file, if this network can serve them."""
    features = features_of(graph)
    if set(table) != set(LENGTHS) or not all(isinstance(weights, dict) for weights in table.values()):
        raise InputError(
            f"{where} must have just the tables {', '.join(LENGTHS)}, as {command('fit')} writes them."
        )
    for kind, length in enumerate(LENGTHS):
        usable = [
            *(name for name in features if kind in features[name].lengths),
            *penalties_of(graph),
        ]
        for name, weight in table[length].items():
            if name not in usable:
                raise InputError(
                    f"{where} weighs {name} for {length}, and this network offers only: {', '.join(usable)}."
                )
            if (
                not isinstance(weight, int | float)
                or not 0 <= weight <= (1 if name in PENALTIES else 1e6)
                or math.isnan(weight)
            ):
                raise InputError(
                    f"{where}: {name} cannot weigh {weight!r}. A weight is 0 or more, and a penalty 1 at most."
                )
        if not any(weight for name, weight in table[length].items() if name in features):
            raise InputError(f"{where} gives no feature a weight for {length}.")
    return dict(table)


def runs_encoder(weights: Weights) -> bool:
    return any(table.get(WHOLE_TEXT) for table in weights.values())


def without_encoder(weights: Weights) -> Weights:
    return {length: table | {WHOLE_TEXT: 0} for length, table in weights.items()}
