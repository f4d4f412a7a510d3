"""Fetches files from a Maven repository by their coordinates, once, against their SHA-256."""

import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from ndsm.core.errors import ServerError
from ndsm.core.io.files import cache_folder, sha256
from ndsm.core.progress import stage

if TYPE_CHECKING:
    from jgo.maven import Artifact

MIRROR = "NDSM_MAVEN_MIRROR"
MAX_ATTEMPTS = 3
TIMEOUT_SECONDS = 30


def artefact(coordinates: str, digest: str, title: str) -> Path:
    """The cached file of `group:artifact:version[:classifier[:packaging]]`. `title` names it to the user."""
    return artefacts({coordinates: digest}, title, cache_folder() / "maven")[0]


def artefacts(hashes: Mapping[str, str], title: str, folder: Path) -> list[Path]:
    """The files of some coordinates in a folder, fetched if need be. Only a checked file gets its name."""
    paths = {name: folder / _file_name(name, digest) for name, digest in hashes.items()}
    if not all(path.exists() for path in paths.values()):
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "fetch.lock"):
            missing = [name for name, path in paths.items() if not path.exists()]
            with stage(f"Fetching {title}, once", len(missing)) as advance, ThreadPoolExecutor(8) as pool:
                for _ in pool.map(lambda name: _fetch(name, hashes[name], paths[name]), missing):
                    advance(1)
    return list(paths.values())


def _file_name(coordinates: str, digest: str) -> str:
    _group, name, _version, *variant = coordinates.split(":")
    return f"{name}-{digest[:8]}.{variant[1] if len(variant) > 1 else 'jar'}"


def _fetch(coordinates: str, digest: str, target: Path) -> None:
    """The libraries' own errors quote the mirror's address, with any password, so none is passed on."""
    from jgo.maven import MavenContext
    from requests import RequestException

    group, name, version, *variant = coordinates.split(":")
    mirror = os.environ.get(MIRROR)
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    for _attempt in range(MAX_ATTEMPTS):
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            maven = MavenContext(repo_cache=Path(scratch), remote_repos=remotes, timeout=TIMEOUT_SECONDS)
            wanted = maven.project(group, name).at_version(version).artifact(*variant)
            try:
                fault = _download(wanted, digest, target)
            except (RequestException, ValueError) as error:
                fault = f"it could not be reached ({type(error).__name__})"
            if not fault:
                return
    raise ServerError(
        f"Could not fetch {coordinates} from {f'the mirror in {MIRROR}' if mirror else 'Maven Central'}: "
        f"{fault}. Try again, or set {MIRROR} to a Maven repository that this machine can use."
    )


def _download(wanted: "Artifact", digest: str, target: Path) -> str:
    """Fetch and check one file. Returns the cause of a failure, or an empty string."""
    import requests

    try:
        file = wanted.resolve()
    except RuntimeError:  # jgo calls every refusal "not found", so ask what it was.
        repository = next(iter(wanted.context.remote_repos.values()))
        address = f"{repository}/{wanted.component.path_prefix.as_posix()}/{wanted.filename}"
        with requests.get(address, stream=True, timeout=TIMEOUT_SECONDS) as answer:
            causes = {401: "it refused the login", 403: "it refused access", 404: "it has no such file"}
            return f"{causes.get(answer.status_code, 'the download failed')} (HTTP {answer.status_code})"
    if sha256(file) != digest:
        return "the file does not have the expected SHA-256"
    file.replace(target)
    return ""
