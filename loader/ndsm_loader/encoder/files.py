"""Finds an encoder's files, and holds them to the hashes that a network stores. No folder is ever stored."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import cast

from ndsm_loader.encoder.hub import (
    HUB_NAME,
    ONNX_FILES,
    QUANTISED_FILE,
    TOKENIZER_FILE,
    WEIGHTS_SUFFIX,
    downloads,
    fetch,
    fetch_quantised,
)
from ndsm_loader.errors import InputError, NdsmError
from ndsm_loader.io.files import cache_folder, sha256, write_whole
from ndsm_loader.store.manifest import Source

ENGLISH: Source = {
    "kind": "encoder",
    "name": "Xenova/all-MiniLM-L6-v2",
    "revision": "751bff37182d3f1213fa05d7196b954e230abad9",
    "bytes": 90_387_606,
    "sha256": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "hashes": {TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"},
}
ENGLISH_QUANTISED = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISIONS = {MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"}
SETTLED_SECONDS = 2
"""A file that changed more lately than this could change again, and keep its times."""


def shown_name(source: Source) -> str:
    """A source's name, without the folders that a network of format 1 may hold.

    >>> shown_name({"name": "/home/ann/models/e5"}), shown_name({"name": "intfloat/e5-small-v2"})
    ('e5', 'intfloat/e5-small-v2')
    """
    name = source["name"]
    return PureWindowsPath(name).name if PureWindowsPath(name).root else name


def onnx_file(folder: Path) -> Path | None:
    """A folder's ONNX file, if it has one and a tokenizer too."""
    found = (folder / name for name in ONNX_FILES if (folder / name).is_file())
    return next(found, None) if (folder / TOKENIZER_FILE).is_file() else None


def describe_model(model: str | os.PathLike) -> tuple[Path, Source]:
    """The folder of a model, given as one or by its name on Hugging Face; and what a network records of it."""
    folder = Path(model).expanduser().resolve()
    name = folder.name
    if not folder.is_dir():
        if model == ENGLISH["name"]:
            return _describe_english()
        if not (named := HUB_NAME.fullmatch(str(model))):
            raise InputError(f"The encoder {model} is neither a folder nor a name such as {ENGLISH['name']}.")
        name = named[1]
        folder = fetch(name, named[2] or REVISIONS.get(name))
    onnx = onnx_file(folder)
    if onnx is None:
        raise InputError(f"The encoder's folder {model} must hold {TOKENIZER_FILE} and model.onnx.")
    others = [folder / TOKENIZER_FILE, *sorted(onnx.parent.glob(onnx.name + WEIGHTS_SUFFIX))]
    source: Source = {
        "kind": "encoder",
        "name": name,
        "bytes": onnx.stat().st_size,
        "sha256": _hash(onnx),
        "hashes": {path.name: _hash(path) for path in others},
    }
    if name != folder.name:
        source["revision"] = folder.name.rpartition("@")[2]
    _remember(source, folder)
    return folder, source


def _describe_english() -> tuple[Path, Source]:
    """A network that is built where the quantised file cannot be had records none, and runs the full model."""
    folder = find_model(ENGLISH)
    source: Source = {**ENGLISH, "quantised": ENGLISH_QUANTISED}
    try:
        find_quantised(folder, source)
    except NdsmError:
        return folder, ENGLISH
    return folder, source


def find_quantised(folder: Path, source: Source) -> Path:
    """The quantised file that a network was calibrated with: beside its model, or else fetched."""
    need = f"This network needs {QUANTISED_FILE} of the encoder {shown_name(source)}."
    path = cast(Path, onnx_file(folder)).with_name(QUANTISED_FILE)
    try:
        found = path if path.is_file() else fetch_quantised(source["name"], source["revision"])
    except NdsmError as error:
        raise type(error)(f"{need} {error} Or put that file at {path}.") from error
    if _hash(found) != source["quantised"]:
        raise InputError(
            f"{need} {found} has changed, or is another model's. Delete it, and it is fetched again."
        )
    return found


def find_model(source: Source) -> Path:
    """A folder that holds the very files that a network was built with."""
    if (source["name"], source["sha256"]) == (ENGLISH["name"], ENGLISH["sha256"]):
        source = ENGLISH  # It has the tokenizer's hash, which format 1 lacks.
    need = f"This network needs the encoder {shown_name(source)}, with the SHA-256 {source['sha256'][:12]}."
    remedy = "Set NDSM_ENCODER to a folder that holds that model."
    problems = {}
    try:
        for folder in _candidates(source):
            problems[folder] = _mismatch(source, folder)
            if not problems[folder]:
                _remember(source, folder)
                return folder
    except NdsmError as error:
        raise type(error)(" ".join([need, *problems.values(), str(error), remedy])) from error
    raise InputError(" ".join([need, *problems.values(), remedy]))


def _candidates(source: Source) -> Iterator[Path]:
    """Where a model may be, with a download last."""
    name = source["name"]
    if given := os.environ.get("NDSM_ENCODER"):
        yield Path(given).expanduser().resolve()
    # Format 1 has an absolute path, or a download with no revision in its folder's name.
    earlier = [_recall(_identity(source)), cache_folder() / "encoders" / name]
    yield from filter(onnx_file, map(Path, filter(None, earlier)))
    if HUB_NAME.fullmatch(name):
        yield from downloads(name)
        yield fetch(name, source.get("revision", "main"))


def _mismatch(source: Source, folder: Path) -> str:
    """Why a folder does not hold a network's model. Empty if it does."""
    onnx = onnx_file(folder)
    if onnx is None:
        return f"{folder} lacks {TOKENIZER_FILE} or model.onnx."
    for name, digest in ({onnx.name: source["sha256"]} | source.get("hashes", {})).items():
        path = (folder if name == TOKENIZER_FILE else onnx.parent) / name
        if not path.is_file() or _hash(path) != digest:
            fetched = (
                " Delete that folder, and it is fetched again."
                if folder.is_relative_to(cache_folder())
                else ""
            )
            return f"In {folder}, {name} has changed, or is another model's.{fetched}"
    return ""


def _hash(path: Path) -> str:
    """A file's SHA-256. It is read again only when its size, its times or its place on the disk change."""
    status = path.stat()
    key = f"{path} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    if not (digest := _recall(key)):
        settled = time.time() - status.st_ctime > SETTLED_SECONDS
        digest = sha256(path)
        if settled:
            _note(key, digest)
    return digest


def _identity(source: Source) -> str:
    return " ".join([source["sha256"], *sorted(source.get("hashes", {}).values())])


def _remember(source: Source, folder: Path) -> None:
    """Note, on this machine alone, where a model was found."""
    if _recall(_identity(source)) != str(folder):
        _note(_identity(source), str(folder))


def _note_file(key: str) -> Path:
    return cache_folder() / "encoders" / ".notes" / hashlib.sha256(os.fsencode(key)).hexdigest()


def _recall(key: str) -> str | None:
    with suppress(OSError):
        return _note_file(key).read_text(encoding="utf-8")
    return None


def _note(key: str, value: str) -> None:
    with suppress(OSError, InputError):  # A cache that is read-only costs only time.
        _note_file(key).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_note_file(key), value)
