"""A fused model's weights: the shipped presets, and model files that `ndsm fit` writes."""

import math
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from ndsm.graph.graph import Graph
from ndsm.similarity.ensemble.features import WHOLE_TEXT, features_of
from ndsm.similarity.ensemble.pairs import LENGTHS
from ndsm.similarity.ensemble.penalties import PENALTIES, penalties_of
from ndsm_loader.errors import InputError

PRESETS = ("fused", "network")
Weights = dict[str, dict[str, float]]
"""For each kind of length: each feature's weight, and the share of a score that each penalty takes."""


@cache
def _shipped() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("presets.toml").read_text())


def preset_name(corpus: bool, encoder: bool, whole_text: bool) -> str:
    """The table of presets.toml for a network's sources."""
    return "-".join(["corpus"] * corpus + ["encoder"] * encoder + ["text"] * whole_text) or "vectors"


def preset(graph: Graph, name: str) -> Weights:
    """A preset's weights for a network's layers. Given vectors weigh as the context layer does."""
    corpus, encoder, vectors = (layer in graph.layers for layer in ("association", "encoder", "vectors"))
    table = _shipped()[preset_name(corpus or (vectors and encoder), encoder, encoder and name == "fused")]
    usable = {*features_of(graph), *penalties_of(corpus)}
    weights = {}
    for length in LENGTHS:
        given = {key.replace("context.", "vectors."): weight for key, weight in table[length].items()}
        weights[length] = {key: weight for key, weight in (table[length] | given).items() if key in usable}
    return weights


def checked(table: Mapping[str, Any], graph: Graph, where: str) -> Weights:
    """The weights of a model file, if this network can serve them."""
    features = features_of(graph)
    if set(table) != set(LENGTHS) or not all(isinstance(weights, dict) for weights in table.values()):
        raise InputError(
            f"{where} must have just the tables {', '.join(LENGTHS)}, as `ndsm fit` writes them."
        )
    for kind, length in enumerate(LENGTHS):
        usable = [
            *(name for name in features if kind in features[name].lengths),
            *penalties_of(bool(graph.manifest["corpus"])),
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


def as_toml(weights: Weights, prefix: str = "") -> str:
    blocks = (
        f"[{prefix}{length}]\n"
        + "".join(f'"{name}" = {weight:.3f}\n' for name, weight in weights[length].items())
        for length in LENGTHS
    )
    return "\n".join(blocks)


def runs_encoder(weights: Weights) -> bool:
    return any(table.get(WHOLE_TEXT) for table in weights.values())
