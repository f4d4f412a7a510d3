"""An open network: the one object that Python users work with."""

import os
from contextlib import closing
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
from ndsm.core.errors import InputError
from ndsm.core.server import lifecycle
from ndsm.core.server.home import home_of
from ndsm.core.store import folder
from ndsm.graph.connection import Connection, Source, folder_of, is_address
from ndsm_loader.upgrade import upgrade_folder, upgrade_server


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


def open(network: Source | None = None) -> Network:
    """Open a network. A folder's private server is started if it is not running, and an earlier format is upgraded.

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
    return Network(network)


def upgrade(network: Source) -> bool:
    """Upgrade a network that an earlier release built. A folder needs no asking: it is upgraded when it is opened.

    On a server this needs a login that may write. If it is interrupted, the network cannot be opened until it has
    been run again.

    Parameters
    ----------
    network
        A `bolt://` or `neo4j+s://` address, a `neo4j.Driver`, or a folder.

    Returns
    -------
    bool
        False if the network was up to date.

    Examples
    --------
    >>> ndsm.upgrade(wiki.info().network)
    False
    """
    if path := folder_of(network):
        return upgrade_folder(path)
    with closing(Connection(network)) as connection:
        return upgrade_server(connection)


def stop(network: str | os.PathLike | None = None) -> list[str]:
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
    ndsm.core.errors.InputError: ndsm stops only the servers that it starts...
    """
    if is_address(network):
        raise InputError("ndsm stops only the servers that it starts. Give a network's folder.")
    homes = lifecycle.homes()
    if network:
        path = Path(network).expanduser()
        homes = [home_of(store) for store in folder.stores(path) or [folder.current_store(path)]]
    running = [(lifecycle.recorded(home), home) for home in homes]
    served = [(Path(state.store).parent, home) for state, home in running if state and not state.owner]
    return [str(path) for path, home in served if lifecycle.stop(home)]
