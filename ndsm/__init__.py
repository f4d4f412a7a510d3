"""Network-based distributional semantic models: how alike two texts are, and why.

with ndsm.open("wiki") as net:
    print(net.compare("capital market", "stock exchange"))
"""

from os import PathLike
from typing import TYPE_CHECKING, Any

from ndsm_loader.errors import InputError, NdsmError, ServerError

if TYPE_CHECKING:
    from ndsm.graph.connection import Source
    from ndsm.network import Network
    from ndsm.results.info import Info

__all__ = ["InputError", "NdsmError", "Network", "ServerError", "build", "open", "stop"]


def open(network: "Source | None" = None) -> "Network":
    """Open a network: a folder, a `bolt://` or `neo4j+s://` address, or a `neo4j.Driver`.

    Without one, NDSM_NETWORK is used, or else the starter network, which the first use builds.
    """
    from ndsm.network import Network

    return Network(network)


def build(folder: str | PathLike, *, replace: bool = False, **recipe: Any) -> "Info":
    """Build a network in a new folder, from a `corpus`, a file of `vectors`, an `encoder=True`, or several.

    The other keywords are the options of `ndsm build`: see `ndsm_loader.recipe.Recipe`.
    """
    from ndsm.building import build
    from ndsm_loader.config import Recipe

    return build(str(folder), Recipe(**recipe), replace)


def stop(network: str | PathLike | None = None) -> list[str]:
    """Stop a network's private server, or all of this user's. Returns the folders that were being served."""
    from ndsm.network import stop

    return stop(network)


def __getattr__(name: str) -> Any:
    if name == "Network":  # Loaded late, so that `import ndsm` is quick.
        from ndsm.network import Network

        return Network
    raise AttributeError(f"module 'ndsm' has no attribute {name!r}")
