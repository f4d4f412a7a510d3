"""The methods that chapter 2 of the thesis surveys, and APSyn, each a model by name. Nothing else uses them."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from ndsm.graph.graph import Graph
from ndsm.similarity.model import Model

FAMILIES = {
    "taxonomy": "path wu-palmer leacock-chodorow resnik lin jiang-conrath lesk hirst-st-onge sussna",
    "distributions": "context-cosine manhattan euclid kullback-leibler jensen-shannon information-radius "
    "apsyn google-distance esa",
    "products": "tensor-product circular-convolution dual-space matrix-vector",
}


def _make(family: str, graph: Graph, name: str, wordnet: Any) -> Model:
    """A family's module loads only when one of its models is asked for."""
    return import_module(f"{__name__}.{family}").make(graph, name, wordnet)


BASELINES: dict[str, Callable[[Graph, str, Any], Model]] = {
    name: partial(_make, family) for family, names in FAMILIES.items() for name in names.split()
}
