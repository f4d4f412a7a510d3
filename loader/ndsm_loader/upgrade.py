"""Upgrades a network of an earlier format: a folder all or nothing, or a server in steps that can be taken up again."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from ndsm.core.errors import InputError, NdsmError
from ndsm.core.io.files import cache_folder
from ndsm.core.io.scratch import scratch_folder
from ndsm.core.messages import notice
from ndsm.core.progress import stage
from ndsm.core.server import lifecycle
from ndsm.core.server.diagnosis import check_store, naming_full_disk
from ndsm.core.store import folder as folders
from ndsm.core.store.cache import Cache
from ndsm.core.store.schema import FORMAT
from ndsm.core.threads import paused, working
from ndsm.graph.connection import Connection
from ndsm.graph.records import network_node
from ndsm.graph.updates import add_indexes, delete_records, write_manifest
from ndsm_loader.building import remove_outdated

SCRATCH = ".upgrade-"
NEW_LABELS, NEW_TYPES = "Form|Term|Abbreviation|PosCue", "BASE_FORM|DEVIATION|PATTERN|TOP_CONTEXT"
CLASHES = f"RETURN EXISTS {{ (:{NEW_LABELS}) }} OR EXISTS {{ (:Word|Sense)-[:{NEW_TYPES}]->() }}"
MARK = "MATCH (network:Network {id: $id}) SET network.format = $format, network.upgrading = $version"
CLEARING = (
    f"MATCH (node:{NEW_LABELS}) CALL (node) {{ DETACH DELETE node }} IN TRANSACTIONS OF 20000 ROWS",
    f"""MATCH (start:Word|Sense)-[edge:SENSE|{NEW_TYPES}]->() WHERE NOT edge:SENSE OR start.id < $words
    CALL (edge) {{ DELETE edge }} IN TRANSACTIONS OF 20000 ROWS""",
)
"""These delete the edges to senses, which are made anew, and whatever an interrupted upgrade had added."""


def upgrade_folder(folder: Path) -> bool:
    """Upgrade a copy of the folder's store, which then takes its place. Says whether there was anything to do."""
    if not folders.is_outdated(folder):
        return False
    with paused(), FileLock(cache_folder() / "upgrade.lock"), working():
        if not folders.is_outdated(folder):  # Another process had the lock, and has done the work.
            return False
        check_store(old := folders.current_store(folder))
        notice(
            f"Upgrading the network {folder} to format {FORMAT}. This happens once, and may take a few minutes. "
            "Earlier releases of ndsm cannot open it afterwards."
        )
        for remains in folder.glob(f"{SCRATCH}*"):
            shutil.rmtree(remains, ignore_errors=True)
        try:
            with (
                naming_full_disk("A copy of it could not be made", folder),
                scratch_folder(folder, SCRATCH) as scratch,
            ):
                store = scratch / f"store-{scratch.name.removeprefix(SCRATCH)}"
                with lifecycle.paused(old):
                    shutil.copytree(old, store)
                with lifecycle.writable(store) as driver:
                    _upgrade(Connection(driver, "neo4j"), Cache.of_build(store))
                folders.seal(store, folder)
        except NdsmError as error:
            raise type(error)(f"Could not upgrade {folder}, which is unchanged. {error}") from error
        remove_outdated(folder, spare_served=False)
    return True


def upgrade_server(connection: Connection) -> bool:
    """Upgrade a network in place. No release opens it until that is finished. Says whether there was work to do."""
    connection.check_version()
    with TemporaryDirectory() as scratch:
        return _upgrade(connection, Cache.of_build(Path(scratch)))


def _upgrade(connection: Connection, cache: Cache) -> bool:
    from ndsm_loader.old_formats import OLD_RECORDS, move_into_graph, old_manifest

    properties = network_node(connection)
    version = properties.get("upgrading", properties["format"])
    if version < FORMAT:
        manifest = old_manifest(connection, properties, version)
        if "upgrading" not in properties and connection.one(CLASHES)[0]:
            raise InputError(
                f"Nothing was changed, since the database already uses a name that format {FORMAT} needs: one of "
                f"the labels {NEW_LABELS}, or of the types {NEW_TYPES}. Rename yours first."
            )
        with stage("Moving the network's records into its graph"):
            connection.write(MARK, id=properties["id"], format=FORMAT, version=version)
            for clearing in CLEARING:
                connection.write(clearing, words=manifest["words"])
            move_into_graph(connection, manifest, version, cache)
            add_indexes(connection)
            write_manifest(connection, manifest)
    delete_records(connection, OLD_RECORDS)  # This is all that is left to do if the last attempt ended here.
    return version < FORMAT
