"""Commands that make, extend, describe, upgrade and stop networks."""

import os
from inspect import signature
from typing import Any

import ndsm
from ndsm.cli.adapter import Session, command
from ndsm.core.errors import InputError
from ndsm_loader.config import SETTINGS, Recipe


@command(Recipe, omit=["network"], folder="The folder to make.")
def build(session: Session, folder: str, **recipe: Any) -> None:
    """Build a network from a corpus, word vectors, a graph, an ontology, a wordnet or an encoder."""
    if recipe["window"].isdecimal():
        recipe["window"] = int(recipe["window"])
    built = ndsm.build(folder, **recipe)
    session.show(built, built.summary())


@command(
    Recipe,
    omit=["network", *(SETTINGS.keys() - signature(ndsm.add).parameters)],
    folder="The network's folder.",
)
def add(session: Session, folder: str, **sources: Any) -> None:
    """Add a corpus, edges, an ontology or a wordnet to a network. An edge of weight 0 removes a wrong one."""
    built = ndsm.add(folder, **sources)
    session.show(built, built.summary())


@command()
def info(session: Session) -> None:
    """Show a network's size, layers, sources and settings."""
    session.show(session.net.info())


@command(network="The server's address, such as bolt://localhost:7687.")
def upgrade(session: Session) -> None:
    """Upgrade a network that an earlier release built, on a server of your own."""
    if not (network := session.network or os.environ.get("NDSM_NETWORK")):
        raise InputError("Name the network to upgrade, with --network.")
    upgraded = ndsm.upgrade(network)
    session.show({"upgraded": upgraded}, f"{network} {'has been upgraded' if upgraded else 'is up to date'}.")


@command(network="Stop only this network's.")
def stop(session: Session) -> None:
    """Stop the Neo4j servers that ndsm has started for you."""
    stopped = ndsm.stop(session.network)
    lines = "\n".join(f"Stopped the server of {folder}." for folder in stopped)
    session.show({"stopped": stopped}, lines or "No server was running.")
