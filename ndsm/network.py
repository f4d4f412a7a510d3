"""An open network: the one object that Python users work with."""

import os
from pathlib import Path

from ndsm.api.activation import ActivationMethods
from ndsm.api.evaluation import EvaluationMethods
from ndsm.api.fluency import FluencyMethods
from ndsm.api.lists import ListMethods
from ndsm.api.relations import RelationMethods
from ndsm.api.senses import SenseMethods
from ndsm.api.sharing import SharingMethods
from ndsm.api.spreading import SpreadingMethods
from ndsm.api.stimuli import StimulusMethods
from ndsm.api.thesaurus import ThesaurusMethods
from ndsm.graph.connection import is_address
from ndsm_loader.errors import InputError
from ndsm_loader.server import lifecycle
from ndsm_loader.server.home import home_of
from ndsm_loader.store import folder


class Network(
    ListMethods,
    EvaluationMethods,
    ActivationMethods,
    SenseMethods,
    FluencyMethods,
    SpreadingMethods,
    RelationMethods,
    StimulusMethods,
    ThesaurusMethods,
    SharingMethods,
):
    """A semantic network, opened with `ndsm.open`.

    One may be shared between threads, used after a fork, and passed to `multiprocessing` or joblib. It
    pickles as its folder or its address, never with a password: a worker takes the login from its environment.

    Examples
    --------
    >>> import pickle
    >>> pickle.loads(pickle.dumps(wiki)).read("dogs").words
    ('dog',)
    """


def stop(network: str | os.PathLike | None = None) -> list[str]:
    """Stop a network's private server, or all of this user's. Returns the folders that were being served."""
    if is_address(network):
        raise InputError("ndsm stops only the servers that it starts. Give a network's folder.")
    homes = lifecycle.homes()
    if network:
        path = Path(network).expanduser()
        homes = [home_of(store) for store in folder.stores(path) or [folder.current_store(path)]]
    running = [(lifecycle.recorded(home), home) for home in homes]
    served = [(Path(state.store).parent, home) for state, home in running if state and not state.owner]
    return [str(path) for path, home in served if lifecycle.stop(home)]
