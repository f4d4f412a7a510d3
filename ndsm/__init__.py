"""Network-based distributional semantic models: how alike two texts are, and why.

`open` gives a `Network`, whose methods answer every question, and `build` makes one.
Each name is imported on its first use, so that `import ndsm` is quick.
"""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING

from ndsm_loader.errors import InputError, NdsmError, ServerError

if TYPE_CHECKING:
    # isort: off
    from ndsm.activation.custom import Cue as Cue
    from ndsm.evaluation.similarity import Evaluation as Evaluation
    from ndsm.evaluation.sweep import Sweep as Sweep
    from ndsm.evaluation.training import Trained as Trained
    from ndsm.stimuli.design import Stimuli as Stimuli
    from ndsm.activation.paths import Paths as Paths
    from ndsm.api.building import build as build
    from ndsm.browser.cypher import Cypher as Cypher
    from ndsm.browser.guide import Login as Login
    from ndsm.graph.connection import Source
    from ndsm.network import Network as Network
    from ndsm.results.comparison import (
        Comparison as Comparison,
        Match as Match,
        Part as Part,
        WordContribution as WordContribution,
    )
    from ndsm.results.info import Info as Info
    from ndsm.results.neighbourhood import Neighbour as Neighbour, Neighbourhood as Neighbourhood
    from ndsm.results.relation import Quotation as Quotation, Relation as Relation
    from ndsm.results.report import Report as Report
    from ndsm.results.fluency import Fluency as Fluency
    from ndsm.results.matrix import Matrix as Matrix
    from ndsm.results.spreading import Flow as Flow, Route as Route, Spread as Spread
    from ndsm.activation.spreading import SpreadOptions as SpreadOptions
    from ndsm.results.senses import ChosenSense as ChosenSense, Link as Link, Sense as Sense
    from ndsm.similarity.metrics import ActivatedText as ActivatedText
    from ndsm.similarity.options import (
        ActivationOptions as ActivationOptions,
        ModelOptions as ModelOptions,
        QueryOptions as QueryOptions,
        model_of as model_of,
    )
    from ndsm.similarity.specs import (
        Baseline as Baseline,
        Fitted as Fitted,
        Fusion as Fusion,
        ModelSpec as ModelSpec,
        NetworkModel as NetworkModel,
        Preset as Preset,
        VectorModel as VectorModel,
    )
    from ndsm_loader.io.inputs import ListLike as ListLike, TableLike as TableLike
    from ndsm_loader.text.lexicon import Reading as Reading

__version__: str
_EXPORTS = {
    "ndsm.api.building": "build",
    "ndsm.network": "Network",
    "ndsm.similarity.specs": "ModelSpec Preset Fitted Baseline NetworkModel VectorModel Fusion",
    "ndsm.similarity.options": "model_of ModelOptions ActivationOptions QueryOptions",
    "ndsm.similarity.metrics": "ActivatedText",
    "ndsm.activation.custom": "Cue",
    "ndsm.results.comparison": "Comparison Part Match WordContribution",
    "ndsm.results.neighbourhood": "Neighbourhood Neighbour",
    "ndsm.results.relation": "Relation Quotation",
    "ndsm.results.senses": "Sense ChosenSense Link",
    "ndsm.results.spreading": "Spread Route Flow",
    "ndsm.activation.spreading": "SpreadOptions",
    "ndsm.results.fluency": "Fluency",
    "ndsm.results.matrix": "Matrix",
    "ndsm.results.report": "Report",
    "ndsm.results.info": "Info",
    "ndsm.evaluation.similarity": "Evaluation",
    "ndsm.evaluation.sweep": "Sweep",
    "ndsm.evaluation.training": "Trained",
    "ndsm.stimuli.design": "Stimuli",
    "ndsm.activation.paths": "Paths",
    "ndsm.browser.cypher": "Cypher",
    "ndsm.browser.guide": "Login",
    "ndsm_loader.text.lexicon": "Reading",
    "ndsm_loader.io.inputs": "TableLike ListLike",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = ["open", "stop", "NdsmError", "InputError", "ServerError"]  # noqa: RUF022
__all__ += _MODULES


def open(network: "Source | None" = None) -> "Network":
    """Open a network. A folder's private server is started if it is not running.

    Parameters
    ----------
    network
        A folder, a `bolt://` or `neo4j+s://` address, or a `neo4j.Driver`. Without one, NDSM_NETWORK
        is used, or else the starter network, which the first use builds.

    Returns
    -------
    Network
        It is closed at the end of a `with` block.

    Examples
    --------
    >>> with ndsm.open("wiki") as network:
    ...     network.read("wild horses").words
    ('wild', 'horse')
    """
    from ndsm.network import Network

    return Network(network)


def stop(network: str | PathLike | None = None) -> list[str]:
    """Stop a network's private server. It starts again at the next query.

    Parameters
    ----------
    network
        The network's folder. Without one, every server that ndsm has started for this user is stopped.

    Returns
    -------
    list of str
        The folders that were being served.

    Examples
    --------
    >>> ndsm.stop("bolt://localhost:7687")
    Traceback (most recent call last):
    ndsm_loader.errors.InputError: ndsm stops only the servers that it starts...
    """
    from ndsm.network import stop

    return stop(network)


if not TYPE_CHECKING:  # A type checker would take any misspelt name for an export.

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("ndsm")
        if name not in _MODULES:
            raise AttributeError(f"module 'ndsm' has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__"])
