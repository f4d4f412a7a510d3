"""A fused model's weights: the shipped presets, and model files that `ndsm fit` writes."""

from collections.abc import Mapping
from functools import cache
from operator import add
from pathlib import Path
from typing import Any, Literal, get_args

from ndsm.core.errors import InputError
from ndsm.core.io.files import read_toml
from ndsm.core.messages import command, notice
from ndsm.core.store.schema import GIVEN_LAYERS
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import has_senses, is_translated, need_senses
from ndsm.similarity.fused.features import WHOLE_TEXT, features_of
from ndsm.similarity.fused.pairs import LENGTHS
from ndsm.similarity.fused.penalties import PENALTIES

PresetName = Literal["fused", "network", "similarity", "relatedness"]
PRESETS: tuple[str, ...] = get_args(PresetName)
NEED_SENSES = ("similarity", "relatedness")
WITHOUT_SENSES = "without-senses"
SUCCESSORS = {
    "composition": "alignment",
    "coverage": "alignment",
    "modifiers": "alignment",
    "closest": "category",
    "entry": "glosses",
    "usage": "neighbourhood",
    "contrast": "opposites",
    "function-words": "added",
    "head": "roles",
    "other-kind": "replaced",
}
"""The measures and penalties that release 0.2.0 had, each with the nearest of today's."""
STAND_INS = {"context": ("vectors", *GIVEN_LAYERS), "encoder": ("wordnet",)}
"""The layers that take the weights of one that the presets were fitted on."""
MIN_WEIGHT = 0.02
"""A feature or a penalty that would weigh less than this is not measured."""
SHIPPED = Path(__file__).with_name("presets.toml")
Weights = dict[str, dict[str, float]]
"""For each kind of length: each feature's weight, and the share of a score that each penalty takes."""


@cache
def _shipped() -> dict[str, Any]:
    return read_toml(SHIPPED)


def preset(graph: Graph, name: str, run_encoder: bool = True) -> Weights:
    """A preset's weights for the features and penalties that a network offers.

    `network` is `fused` without the encoder's reading of whole texts. A language's wordnet lacks many of a word's
    senses, and so of its links. There `similarity` weighs the features of two words as `fused` does.
    """
    if name in NEED_SENSES:
        need_senses(graph, f"The model {name}")
    tables = _shipped()[name.replace("network", "fused") if has_senses(graph) else WITHOUT_SENSES]
    if name == "similarity" and is_translated(graph):
        penalties = {penalty: share for penalty, share in tables["words"].items() if penalty in PENALTIES}
        tables = tables | {"words": _shipped()["fused"]["words"] | penalties}
    usable = {*features_of(graph), *PENALTIES}
    if name == "network" or not run_encoder:
        usable.discard(WHOLE_TEXT)
    return {length: usable_weights(tables[length], usable) for length in LENGTHS}


def usable_weights(table: dict[str, float], usable: set[str]) -> dict[str, float]:
    weights = {
        renamed: weight
        for name, weight in table.items()
        for fitted, layers in STAND_INS.items()
        for layer in (fitted, *layers)
        if (renamed := name.replace(f"{fitted}.", f"{layer}.")) in usable
    }
    total = sum(weight for name, weight in weights.items() if name not in PENALTIES)
    scaled = {
        name: weight if name in PENALTIES else round(weight / total, 3) for name, weight in weights.items()
    }
    return {name: weight for name, weight in scaled.items() if weight >= MIN_WEIGHT}


def current_name(feature: str) -> str:
    """The feature that now does the work of one that a stored model file or calibration names."""
    source, dot, measure = feature.rpartition(".")
    return source + dot + SUCCESSORS.get(measure, measure)


def checked(tables: Mapping[str, Any], graph: Graph, where: str) -> Weights:
    """The weights of a model file, if this network can serve them."""
    if set(tables) != set(LENGTHS) or not all(isinstance(table, dict) for table in tables.values()):
        raise InputError(
            f"{where} must have just the tables {', '.join(LENGTHS)}, as {command('fit')} writes them."
        )
    weights: Weights = {}
    for index, length in enumerate(LENGTHS):
        features = [name for name, feature in features_of(graph).items() if index in feature.lengths]
        usable, table = [*features, *PENALTIES], weights.setdefault(length, {})
        for given, weight in tables[length].items():
            name = current_name(given)
            if name not in usable:
                raise InputError(
                    f"{where} weighs {given} for {length}, and this network offers only: {', '.join(usable)}."
                )
            if not (isinstance(weight, int | float) and 0 <= weight <= (1 if name in PENALTIES else 1e6)):
                raise InputError(
                    f"{where}: {given} cannot weigh {weight!r}. A weight is 0 or more, and a penalty 1 at most."
                )
            table[name] = (max if name in PENALTIES else add)(table.get(name, 0), weight)
        if not any(map(table.get, features)):
            raise InputError(f"{where} gives no feature a weight for {length}.")
    if pruned := sorted({name for table in tables.values() for name in table if current_name(name) != name}):
        notice(
            f"{where} weighs features that are gone, and the nearest take their weights: {', '.join(pruned)}."
        )
    return weights


def runs_encoder(weights: Weights) -> bool:
    return any(table.get(WHOLE_TEXT) for table in weights.values())
